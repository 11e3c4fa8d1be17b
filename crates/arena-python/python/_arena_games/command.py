"""The `arena` command."""

from __future__ import annotations

import os
import signal
import sys
from typing import NoReturn

from . import native

SCRIPT = "arena.exe" if os.name == "nt" else "arena"


def installed_script() -> str | None:
    """The `arena` that pip installed with this package, wherever it put that."""
    from importlib.metadata import files

    scripts = (file for file in files("arena-games") or [] if file.name == SCRIPT)
    return next((os.path.abspath(str(script.locate())) for script in scripts), None)


def main() -> NoReturn:
    # Python's own handler would only note the signal for later.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    is_script = os.path.basename(sys.argv[0]) == SCRIPT
    executable = os.path.abspath(sys.argv[0]) if is_script else installed_script() or SCRIPT
    sys.exit(native.run_command(executable, ["arena", *sys.argv[1:]], sys.executable))
