"""A notebook as plain Python, without the commands that only Jupyter knows."""

from __future__ import annotations

import ast
import builtins
import re
import textwrap
from typing import Any

# These cell magics run their body as Python. That of any other is a script, a file or a text.
RUNS_ITS_BODY = ("%%time", "%%timeit", "%%capture", "%%prun")
# Each kind of line, and the Python that takes its place.
COMMANDS = (
    (r"%time\s+(.+)", r"\1"),
    (r"""%run\s+(?:-\w+\s+)*["']?([^"'\\]+?\.(?:py|ipynb))\b.*""", r"RUN('\1')"),
    (r"([\w\s,.\[\]]+)=\s*!.*", r"\1= []"),
    (r"([\w\s,.\[\]]+)=\s*%.*", r"\1= None"),
    (r"[%!?].*|[\w.*]+\?\??", "pass"),
    (r"(pip|conda|cd|ls|matplotlib|load_ext|autoreload)\s.*", "pass"),
)
FUTURE_IMPORT = re.compile(r"^from __future__ import .*$", re.MULTILINE)


def notebook_source(notebook: dict[str, Any]) -> str:
    """The code cells one after the other."""
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    source = "\n".join(plain_python("".join(cell["source"])) for cell in cells) + "\n"
    # Any cell may begin with these, but a file only with them.
    future = "".join(f"{line}\n" for line in FUTURE_IMPORT.findall(source))
    return future + FUTURE_IMPORT.sub("", source)


def plain_python(cell: str) -> str:
    first_line, _, body = cell.lstrip().partition("\n")
    if first_line.startswith("%%"):
        return plain_python(body) if first_line.split()[0] in RUNS_ITS_BODY else ""
    # Only lines that Python refuses are changed, so a `%` in a string or a sum is safe.
    lines = cell.split("\n") if first_error(cell) is None else textwrap.dedent(cell).split("\n")
    while (number := first_error("\n".join(lines))) and number <= len(lines):
        if not replace_command(lines, number - 1):
            break
    return "\n".join(lines)


def first_error(source: str) -> int | None:
    """The number of the line on which Python finds an error, if it does."""
    try:
        ast.parse(source)
    except SyntaxError as error:
        return error.lineno
    return None


def replace_command(lines: list[str], index: int) -> bool:
    """Replaces one line with Python, if it is a command."""
    line = lines[index]
    indentation = line[: len(line) - len(line.lstrip())]
    for pattern, python in COMMANDS:
        match = re.fullmatch(pattern, line.strip())
        if match:
            statement = match.expand(python.replace("RUN", "get_ipython().run_file"))
            lines[index] = indentation + statement
            while line.endswith("\\") and index + 1 < len(lines):
                line = lines.pop(index + 1)
            return True
    return False


class Shell:
    """What `get_ipython()` gives. Any method but `run_file` does nothing."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.user_ns = variables

    def run_file(self, path: str) -> None:
        """Does `%run`: the file's names become the notebook's."""
        from arena_files import PlayerFile

        exec(PlayerFile(path).code, self.user_ns)  # noqa: S102

    def __getattr__(self, _name: str) -> Any:
        return lambda *_, **__: None


def add_jupyter_names(variables: dict[str, Any]) -> None:
    """The functions that a notebook may call without importing them."""

    def display(*values: object, **_options: object) -> None:
        print(*values, sep="\n")

    # They are the notebook's alone, since libraries take `get_ipython` as a sign of Jupyter.
    names = {"display": display, "get_ipython": lambda: Shell(variables)}
    variables["__builtins__"] = {**vars(builtins), **names}
