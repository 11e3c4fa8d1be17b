"""Under `--debug`, the player's standard streams are the user's, by way of arena.

A bot's process is not the terminal's foreground job, so it cannot read the keyboard itself.
"""

from __future__ import annotations

import io
import json
import sys
from typing import IO, Any

# Well within the longest line of the protocol, however it is escaped.
MOST_CHARACTERS = 10_000


class Console(io.TextIOBase):
    """Sends what is written, and asks for each line that is read."""

    encoding = "utf-8"

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.requests = requests
        self.replies = replies

    def write(self, text: str) -> int:
        printable = text.encode(errors="backslashreplace").decode()
        for start in range(0, len(printable), MOST_CHARACTERS):
            self.send({"write": printable[start : start + MOST_CHARACTERS]})
        return len(text)

    def readline(self, _size: int = -1) -> str:  # type: ignore[override]
        self.send("read_line")
        return str(json.loads(self.requests.readline() or '""'))

    def send(self, use: Any) -> None:
        # No request has the number 0, so this is not taken for an answer.
        self.replies.write(json.dumps({"id": 0, "console": use}).encode() + b"\n")
        self.replies.flush()


def install(requests: IO[bytes], replies: IO[bytes]) -> None:
    console: Any = Console(requests, replies)
    sys.stdin = sys.stdout = sys.stderr = console
