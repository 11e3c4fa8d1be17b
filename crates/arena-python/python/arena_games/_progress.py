"""Shows how long work goes: as a bar in a notebook, and as a line on a terminal."""

from __future__ import annotations

import sys
import time
import warnings
from typing import Any

# Work that ends sooner shows nothing.
QUIET_SECONDS = 0.5
SECONDS_BETWEEN_UPDATES = 0.2


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


class Listener:
    """The extension module calls these methods while it works. Use it in a `with` statement."""

    def __init__(self) -> None:
        self.next_update = time.monotonic() + QUIET_SECONDS
        self.bar: Any = None
        self.line = ""

    def __enter__(self) -> Listener:  # noqa: PYI034 - `Self` needs Python 3.11.
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar:
            self.bar.update({"text/html": "", "text/plain": ""}, raw=True)
        self.clear_line()

    def notice(self, text: str) -> None:
        self.clear_line()
        print(text, file=sys.stderr)

    def warning(self, text: str) -> None:
        self.clear_line()
        warnings.warn(text, RuntimeWarning, stacklevel=4)

    def progress(self, done: int, total: int, unit: str) -> None:
        if time.monotonic() < self.next_update:
            return
        self.next_update = time.monotonic() + SECONDS_BETWEEN_UPDATES
        text = f"{done:,} of {total:,} {unit}" if total else f"{done:,} {unit}"
        if in_notebook():
            value = f'value="{done}" max="{total}"' if total else ""
            self.draw_bar(
                {"text/html": f"<progress {value}></progress> {text}", "text/plain": text}
            )
        elif sys.stderr and sys.stderr.isatty():
            self.line = text.ljust(len(self.line))
            print(self.line, end="\r", file=sys.stderr, flush=True)

    def draw_bar(self, forms: dict[str, str]) -> None:
        if self.bar:
            self.bar.update(forms, raw=True)
        else:
            self.bar = sys.modules["IPython.display"].display(forms, raw=True, display_id=True)

    def clear_line(self) -> None:
        if self.line:
            print(" " * len(self.line), end="\r", file=sys.stderr, flush=True)
            self.line = ""
