"""Tells from a file's text whether it defines a player, so that scripts and drafts are not run."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from arena_files import NoPlayer, PlayerFile, is_library, read_source


def require(file: PlayerFile, function: str, base_class: str | None = None) -> None:
    """Raises `NoPlayer` unless the file has this function, or a subclass of `base_class`."""
    if Scan(function, base_class).finds_player(file.path, file.tree):
        return
    reason = f"it has no function {function}"
    if base_class:
        reason += f" and no subclass of {base_class}"
    for node in top_level(file.tree):
        if isinstance(node, ast.FunctionDef) and node.name.lower().strip("_s") == function.strip(
            "s"
        ):
            reason += f"; {node.name} may be misspelt"
    raise NoPlayer(reason)


def mentions(file: PlayerFile, name: str) -> bool:
    """Whether the code uses this name, alone or after a dot."""
    nodes = ast.walk(file.tree)
    return any(name in (last_name(node), getattr(node, "name", None)) for node in nodes)


class Scan:
    """A search through one file, and through the author's modules that it builds on."""

    def __init__(self, function: str, base_class: str | None) -> None:
        self.function = function
        self.base_class = base_class
        self.seen: set[Path] = set()

    def finds_player(self, path: Path, tree: ast.AST) -> bool:
        self.seen.add(path)
        nodes = list(top_level(tree))
        if any(bound_name(node) == self.function for node in nodes):
            return True
        classes = [node for node in nodes if isinstance(node, ast.ClassDef) and self.base_class]
        if any(self.is_player_class(node) for node in classes):
            return True
        # A player may also come with `import *`, or be the subclass of an imported one.
        bases = (base for node in classes for base in node.bases)
        wanted = {"*"} | {last_name(part) for base in bases for part in ast.walk(base)}
        return any(self.holds_player(module) for module in imported_files(path, nodes, wanted))

    def is_player_class(self, node: ast.ClassDef) -> bool:
        has_method = any(bound_name(member) == self.function for member in node.body)
        return any(has_method or last_name(base) == self.base_class for base in node.bases)

    def holds_player(self, module: Path) -> bool:
        if module in self.seen:
            return False
        try:
            return self.finds_player(module, ast.parse(read_source(module)))
        except (SyntaxError, ValueError, OSError):
            # Running the file will show its author the error.
            return True


def top_level(node: ast.AST) -> Iterator[ast.AST]:
    """All that is outside functions and classes, and those themselves."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.For)):
            yield from top_level(child)


def bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.FunctionDef):
        return node.name
    if isinstance(node, ast.alias):
        return node.asname or node.name
    if isinstance(node, ast.Assign) and not isinstance(node.value, ast.Constant):
        return last_name(node.targets[0])
    return None


def last_name(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def imported_files(path: Path, nodes: list[ast.AST], wanted: set[str | None]) -> Iterator[Path]:
    """The author's own modules from which one of the `wanted` names may come."""
    roots = [path.parent, *(Path(entry) for entry in sys.path if not is_library(f"{entry}/"))]
    for node in nodes:
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        package = getattr(node, "module", None) or ""
        for alias in node.names:
            if (alias.asname or alias.name.rpartition(".")[2]) not in wanted:
                continue
            for module in (package, f"{package}.{alias.name}"):
                file = module.strip(".").replace(".", "/") + ".py"
                yield from (root / file for root in roots if (root / file).is_file())
