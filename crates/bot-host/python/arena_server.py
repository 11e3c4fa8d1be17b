"""Speaks arena's protocol for a Python player.

Where the system can fork, this process only prepares: each game is played by a child, which starts
with the libraries already imported and the player's own modules not yet run.
"""

from __future__ import annotations

import contextlib
import gc
import importlib
import json
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn, Protocol

import arena_seeds
from arena_files import NoPlayer, PlayerFile, describe

Json = dict[str, Any]
# The exit status of a child that played to the end. A player that exits by itself gives another.
FINISHED = 113


class Player(Protocol):
    """What an adapter's `load(file)` returns.

    It may also have `found`, which is sent with the answer to `hello`, and `thought`, which is sent
    with each action when somebody is watching.
    """

    def start(self, message: Json) -> None: ...

    def turn(self, view: Json) -> Any: ...

    def end(self, view: Json) -> None: ...


class Channel:
    """The protocol's two pipes, moved out of the player's way.

    What the player prints goes to standard error, and its standard input is empty.
    """

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # One stream keeps the order of what is printed, and flushing by line loses none of it.
        sys.stderr = sys.stdout = self.printed = open(  # noqa: SIM115
            1, "w", buffering=1, encoding="utf-8", errors="backslashreplace", closefd=False
        )
        self.encode = json.JSONEncoder(separators=(",", ":"), default=plain, allow_nan=False).encode
        self.decode = json.JSONDecoder().raw_decode

    def receive(self) -> Json:
        line = self.requests.readline()
        if not line:
            os._exit(0)
        message: Json = self.decode(line.decode())[0]
        return message

    def answer(self, request: Json, work: Callable[[Json], Json]) -> None:
        try:
            line = self.encode({"id": request["id"], **work(request)})
        except NoPlayer as error:
            line = self.encode({"id": request["id"], "error": str(error), "found": False})
        except BaseException as error:  # noqa: BLE001 - a player's sys.exit() is a crash too.
            line = self.encode({"id": request["id"], "error": describe(error)})
        with contextlib.suppress(ValueError):
            self.printed.flush()
        self.replies.write(f"{line}\n".encode())
        self.replies.flush()


def plain(value: Any) -> Any:
    """A numpy value as a plain one. Anything else goes as its text, for arena to refuse."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


class Game:
    """One game, from `hello` to `end`."""

    player: Player

    def __init__(self, load: Callable[[], Player], again: bool) -> None:
        self.load, self.again, self.explains = load, again, False

    def play(self, channel: Channel, request: Json, before_end: Callable[[], None]) -> None:
        while request["type"] != "end":
            channel.answer(request, getattr(self, request["type"]))
            request = channel.receive()
        before_end()
        channel.answer(request, self.end)

    def hello(self, request: Json) -> Json:
        arena_seeds.reseed(request["seed"])
        self.player = self.load()
        # Importing a library may draw numbers, and only the first game has to import any.
        arena_seeds.reseed(request["seed"] ^ 1)
        found = getattr(self.player, "found", None)
        return {"again": self.again, "pid": os.getpid(), "found": found}

    def start(self, request: Json) -> Json:
        self.explains = request["explain"]
        self.player.start(request)
        return {}

    def turn(self, request: Json) -> Json:
        reply = {"action": self.player.turn(request["view"])}
        if self.explains:
            reply["thought"] = getattr(self.player, "thought", None)
        return reply

    def end(self, request: Json) -> Json:
        self.player.end(request["view"])
        return {}


def libraries(known: set[str]) -> list[str]:
    """The modules beyond those `known` that came from the standard library or were installed."""
    standard = os.path.dirname(os.__file__)
    files = ((name, vars(module).get("__file__")) for name, module in list(sys.modules.items())
             if name not in known and hasattr(module, "__dict__"))  # fmt: skip
    return [
        name
        for name, file in files
        if isinstance(file, str) and (file.startswith(standard) or "-packages" in file)
    ]


def serve_forked(channel: Channel, game: Game) -> NoReturn:
    child = 0

    def end_child(*_: Any) -> None:
        with contextlib.suppress(OSError):
            if child:
                os.killpg(child, signal.SIGKILL)

    def leave(*_: Any) -> NoReturn:
        end_child()
        os._exit(1)

    signal.signal(signal.SIGTERM, leave)
    # Only the first game reports the libraries that it imported.
    wanted, report = os.pipe()
    os.set_blocking(wanted, False)
    known: set[str] | None = set(sys.modules)

    def report_libraries() -> None:
        if known is not None:
            os.write(report, " ".join(libraries(known)).encode()[:16_000])

    while True:
        request = channel.receive()
        # The collector would touch every object, and so copy the pages that a child shares.
        gc.freeze()
        child = os.fork()
        if not child:
            try:
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                os.setpgid(0, 0)
                game.play(channel, request, report_libraries)
                os._exit(FINISHED)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        end_child()
        child = 0
        if status < 0:
            print(f"killed by {signal.Signals(-status).name}")
        if status != FINISHED:
            os._exit(status if status >= 0 else 128 - status)
        if known is not None:
            known = None
            with contextlib.suppress(BlockingIOError):
                import_quietly(os.read(wanted, 16_000).decode().split())


def import_quietly(names: list[str]) -> None:
    for name in names:
        # What fails here is imported by each game instead.
        with contextlib.suppress(BaseException):
            importlib.import_module(name)


def main(arguments: Json) -> None:
    channel = Channel()
    arena_seeds.install()
    adapter = importlib.import_module("arena_adapter")
    try:
        file = PlayerFile(arguments["file"])
        file.enter()
    except Exception as error:  # noqa: BLE001 - whatever it is, arena is to show it.
        cause = describe(error)
        channel.answer(channel.receive(), lambda _: {"error": cause})
        return

    # On macOS, system libraries that numpy loads do not survive a fork.
    can_fork = sys.platform not in ("win32", "darwin") and not os.environ.get("ARENA_NO_FORK")
    game = Game(lambda: adapter.load(file), again=can_fork)
    if can_fork:
        serve_forked(channel, game)
    game.play(channel, channel.receive(), lambda: None)
    os._exit(0)
