"""Plays the built game in simulated time, on the engine that hosts run. It fails where a host would give a strike."""

import atexit
import functools
import json
import os
import subprocess
from collections.abc import Mapping
from itertools import count
from typing import Any

from .referee import Json

numbers = count()


@functools.cache
def driver(game: str) -> "subprocess.Popen[str]":
    """One `parlor-dev` builds the game and serves all of its matches."""
    command = [os.environ.get("PARLOR_DEV", "parlor-dev"), "drive", game]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(process.communicate)
    return process


class Match:
    """A viewer is a seat, or None for a spectator. What a seat does returns why the referee refused it, if it did."""

    def __init__(
        self,
        *,
        seats: int | None = None,
        options: Json | None = None,
        seed: int = 0,
        bots: Mapping[int, str] | None = None,
        game: str = ".",
    ) -> None:
        """`bots` has the name of a level for each seat that a bot plays. `game` is a folder or a module's file."""
        self.driver, self.number = driver(game), next(numbers)
        self.ask("start", {"seats": seats, "options": options or {}, "seed": seed, "bots": bots or {}})

    def act(self, seat: int, action: Json) -> str | None:
        return self.do({"act": [seat, json.dumps(action)]})

    def click(self, seat: int, node: str) -> str | None:
        """A node by its id or its label. `board@4,6` is the cell in column 4 and row 6 of a grid."""
        return self.do({"do": [seat, {"click": node}]})

    def press(self, seat: int, control: str) -> str | None:
        return self.do({"do": [seat, {"press": control}]})

    def type(self, seat: int, node: str, text: str) -> str | None:
        """Types into a text input, and presses Enter."""
        return self.do({"do": [seat, {"type": [node, text, True]}]})

    def leave(self, seat: int) -> None:
        self.do({"leave": seat})

    def advance(self, millis: int) -> None:
        self.do({"advance": millis})

    def restore(self) -> None:
        """Replaces the referee with one from its snapshot, as a host does after a restart."""
        self.do("restore")

    def finish(self, millis: int = 3_600_000) -> None:
        """Lets bots and wake-ups play on to the outcome."""
        self.do({"finish": millis})

    def messages(self, viewer: int | None) -> list[Json]:
        return [json.loads(message) for message in self.read({"messages": viewer})]

    def texts(self, viewer: int | None) -> list[str]:
        """All that the viewer's screen shows in words."""
        return list(self.read({"view": viewer})["texts"])

    def places(self) -> list[list[int]] | None:
        """From first to last, once the match has a result."""
        places: list[list[int]] | None = (self.read("status")["outcome"] or {}).get("ranking")
        return places

    def do(self, command: object) -> str | None:
        refusal: str | None = self.ask("tell", command)
        return refusal

    def read(self, reading: object) -> Any:
        return self.ask("tell", {"read": reading})

    def ask(self, kind: str, request: object) -> Any:
        print(json.dumps({kind: [self.number, request]}), file=self.driver.stdin, flush=True)
        for line in self.driver.stdout or ():
            if not line.startswith("reply "):
                print(line, end="")
                continue
            reply = json.loads(line.removeprefix("reply "))
            if "error" in reply:
                raise AssertionError(reply["error"])
            return reply["value"]
        raise AssertionError("parlor-dev has ended; its messages are above")
