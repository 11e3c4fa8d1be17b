"""A player's file: a script or a notebook, with its own folder to import from."""

from __future__ import annotations

import ast
import importlib.util
import json
import linecache
import os
import sys
import traceback
from pathlib import Path
from types import CodeType, ModuleType

INSTALLED = ("site-packages", "dist-packages")
LIBRARY_FOLDERS = tuple(
    os.path.join(folder, "")
    for folder in [os.path.dirname(os.__file__), *(p for p in sys.path if p.endswith(INSTALLED))]
)
# The file that each of our players' modules came from.
run_as: dict[str, str] = {}


def is_library(file: object) -> bool:
    """Whether a file is part of the standard library or of an installed package."""
    return isinstance(file, str) and file.startswith(LIBRARY_FOLDERS)


def without_dots(path: Path) -> Path:
    """An absolute path with no `..`. After a link, `..` leads above the place that it points to."""
    plain = Path()
    for part in path.parts:
        if part != "..":
            plain /= part
        elif plain.is_symlink():
            plain = Path(os.path.realpath(plain)).parent
        else:
            plain = plain.parent
    return plain


class NoPlayer(Exception):
    """The file loads, but holds nothing that plays this game."""


class BadSetting(Exception):
    """The player does not take one of the settings after its file's name."""


class PlayerFile:
    """A file that is read and compiled once, and run afresh for each game."""

    def __init__(self, path: str, settings: dict[str, str] | None = None) -> None:
        # What follows the file's name, as in `me.py:depth=3`.
        self.settings = settings or {}
        # The default of each parameter that could be set there, once the player is found.
        self.defaults: dict[str, object] = {}
        self.path = without_dots(Path(path).absolute())
        path = str(self.path)
        self.source = read_source(self.path)
        try:
            self.tree = ast.parse(self.source, path)
            self.code: CodeType = compile(self.tree, path, "exec", dont_inherit=True)
        except SyntaxError as error:
            # Python quotes the file on disk, which for a notebook is JSON.
            if error.lineno:
                error.text = "".join(self.source.split("\n")[error.lineno - 1 : error.lineno])
            raise
        linecache.cache[path] = (len(self.source), None, self.source.splitlines(True), path)

    def enter(self) -> None:
        """Moves into its folder, and lets it import from there and from the two folders above.

        They come after the standard library, since a player may well be called `random.py`, and
        before installed packages, since a sibling may be called `utils.py`. If the path goes
        through a link, the same folders of the real file come last.
        """
        os.chdir(self.path.parent)
        own, *above = [str(folder) for folder in list(self.path.parents)[:3]]
        installed = (at for at, entry in enumerate(sys.path) if entry.endswith(INSTALLED))
        at = next(installed, len(sys.path))
        sys.path[at:at] = [own, *above[:1]]
        sys.path.extend(above[1:])
        real_folders = [str(folder) for folder in list(self.path.resolve().parents)[:3]]
        sys.path.extend(folder for folder in real_folders if folder not in sys.path)
        sys.argv[:] = [str(self.path)]

    def run(self, name: str = "player") -> ModuleType:
        """Runs it as a new module of this name."""
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self.path)
        run_as[name] = str(self.path)
        if is_notebook(self.path):
            import arena_notebooks

            arena_notebooks.add_jupyter_names(module.__dict__)
        exec(self.code, module.__dict__)  # noqa: S102
        return module


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def read_source(path: Path) -> str:
    data = path.read_bytes()
    if is_notebook(path):
        import arena_notebooks

        return arena_notebooks.notebook_source(json.loads(data))
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16").replace("\r\n", "\n")
    try:
        return importlib.util.decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        # Saved by an older Windows editor, with no line that declares the encoding.
        return data.decode("cp1252", "replace").replace("\r\n", "\n")


def describe(error: BaseException) -> str:
    """The traceback as the player's author needs it: from their own code onwards."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(("[arena]", "arena_boot")):
        frames = frames.tb_next
    if isinstance(error, SyntaxError):
        frames = None
    text = "".join(traceback.format_exception(type(error), error, frames, limit=-30)).rstrip()
    if isinstance(error, ModuleNotFoundError):
        text += f"\nInstall {error.name} for {sys.executable}, or choose another with --python."
    return text[-8000:].encode(errors="replace").decode()
