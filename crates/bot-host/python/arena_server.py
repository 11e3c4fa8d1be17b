"""Speaks arena's protocol for a Python player."""

from __future__ import annotations

import contextlib
import gc
import importlib
import io
import json
import os
import sys
from collections.abc import Callable
from typing import Any, Protocol

import arena_folders
import arena_seeds
from arena_files import BadSetting, NoPlayer, PlayerFile, describe

Json = dict[str, Any]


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
            line = self.encode_reply(request["id"], work(request))
        except NoPlayer as error:
            line = self.encode({"id": request["id"], "error": str(error), "found": False})
        except BadSetting as error:
            line = self.encode({"id": request["id"], "error": str(error)})
        except BaseException as error:  # noqa: BLE001 - a player's sys.exit() is a crash too.
            if type(error).__name__ == "BdbQuit":
                os.write(2, b"The debugger was quit.\n")
                os._exit(1)
            line = self.encode({"id": request["id"], "error": describe(error)})
        # Unlike `contextlib.suppress`, this costs a turn nothing.
        try:
            self.printed.flush()
        except (ValueError, OSError):
            pass
        self.replies.write(f"{line}\n".encode())
        self.replies.flush()

    def encode_reply(self, number: int, reply: Json) -> str:
        # Most replies are one word, and the encoder takes longer to set up than to write it.
        if len(reply) == 1 and type(reply.get("action")) is str:
            return f'{{"id":{number},"action":{self.encode(reply["action"])}}}'
        return self.encode_with_repr({"id": number, **reply})

    def encode_with_repr(self, reply: Json) -> str:
        """What JSON cannot hold, such as NaN, goes as text. A bad thought spoils no action."""
        for key in ("thought", "action"):
            try:
                return self.encode(reply)
            except (ValueError, TypeError):
                reply[key] = repr(reply.get(key))
        return self.encode(reply)


def plain(value: Any) -> Any:
    """A numpy value as a plain one. Anything else goes as its text, for arena to refuse."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


class Game:
    """One game, from `hello` to `end`."""

    player: Player

    def __init__(self, file: PlayerFile, load: Callable[[PlayerFile], Player], again: bool) -> None:
        self.file = file
        self.load = load
        self.again = again
        self.explains = False

    def play(self, channel: Channel, request: Json) -> None:
        while request["type"] != "end":
            channel.answer(request, getattr(self, request["type"]))
            request = channel.receive()
        channel.answer(request, self.end)

    def hello(self, request: Json) -> Json:
        arena_seeds.reseed(request["seed"])
        self.player = self.load(self.file)
        found = getattr(self.player, "found", None)
        defaults = {name: repr(value) for name, value in self.file.defaults.items()}
        return {"again": self.again, "pid": os.getpid(), "found": found, "defaults": defaults}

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
        try:
            self.player.end(request["view"])
        finally:
            flush_files()
        return {}


def flush_files() -> None:
    """The process ends abruptly, which must not lose what a player wrote to a file left open."""
    for thing in gc.get_objects():
        if type(thing) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(Exception):
                thing.flush()


def main(arguments: Json) -> None:
    channel = Channel()
    arena_seeds.install()
    adapter = importlib.import_module("arena_adapter")
    try:
        file = PlayerFile(arguments["file"], arguments["settings"])
        file.enter()
        if arguments["is_scanned"] and hasattr(adapter, "scan"):
            adapter.scan(file)
        arena_folders.choose(file, arguments["launch_folder"])
    except NoPlayer as error:
        refusal = {"error": str(error), "found": False}
        channel.answer(channel.receive(), lambda _: refusal)
        return
    except Exception as error:  # noqa: BLE001 - whatever it is, arena is to show it.
        cause = describe(error)
        channel.answer(channel.receive(), lambda _: {"error": cause})
        return

    # On macOS, system libraries that numpy loads do not survive a fork.
    can_fork = sys.platform not in ("win32", "darwin") and not os.environ.get("ARENA_NO_FORK")
    game = Game(file, adapter.load, again=can_fork)

    def play(hello: Json) -> None:
        if hello.get("watch_files"):
            import arena_audit

            arena_audit.watch(file.path, channel.replies.fileno())
        if arguments["has_console"]:
            import arena_console

            arena_console.install(channel.requests, channel.replies)
        game.play(channel, hello)

    if can_fork:
        import arena_forks

        arena_forks.serve(channel.receive, play)
    play(channel.receive())
    os._exit(0)
