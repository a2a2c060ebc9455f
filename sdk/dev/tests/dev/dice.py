"""Four in a Row with a referee that only rolls dice, in each way that Python has to roll them unseeded.

An action makes it reach for something that a module lacks, or make a mistake.
"""

import datetime
import json
import logging
import random
import secrets
import time
import uuid

import four_in_a_row
from wit_world.exports import referee

About = four_in_a_row.About
Screen = four_in_a_row.Screen
Bot = four_in_a_row.Bot

LOG = logging.getLogger("dice")
OWN = random.Random()
SAVED: dict[str, object] = {}


def roll() -> referee.Step:
    rolls = [random.random(), random.gauss(0, 1), OWN.random(), random.Random().random()]
    message = referee.AddressedMessage(four_in_a_row.EVERYONE, json.dumps({"type": "rolled", "rolls": rolls}))
    return referee.Step([message], None, None, None)


def attempt(what: str) -> referee.Step:
    match what:
        case "talk":
            print("printed", 1)
            LOG.warning("logged %d", 2)
            try:
                int("one")
            except ValueError:
                LOG.exception("caught")
            print("unfinished", end="")
            times = [time.time(), time.monotonic_ns(), datetime.datetime.now(datetime.UTC).isoformat()]
            return referee.Step([], json.dumps(times), None, None)
        case "raise":
            raise KeyError("planted")
        case "import":
            import colorsys  # noqa: F401
        case "open":
            open("words.txt").close()
        case "sleep":
            time.sleep(1)
        case "secret":
            secrets.token_bytes()
        case "uuid":
            uuid.uuid4()
        case "fraction":
            return referee.Step([], None, 0.5, None)
        case "message":
            return referee.Step([referee.AddressedMessage(four_in_a_row.EVERYONE, {})], None, None, None)
    return None


class Referee(four_in_a_row.Referee):
    def start(self, setup: referee.Setup) -> referee.Step:
        # Its own calls are not the platform's, and leave the generators alone.
        self.restore(b"{}")
        assert self.snapshot() == b"{}"
        return roll()

    def handle(self, now: int, event: referee.Event) -> referee.Step:
        if isinstance(event, referee.Event_Action):
            return attempt(json.loads(event.value.body)["type"])
        return roll()

    def restore(self, snapshot: bytes) -> int | None:
        SAVED.update(json.loads(snapshot))
        return None

    def snapshot(self) -> bytes:
        return json.dumps(SAVED, separators=(",", ":")).encode()

    def catch_up(self, viewer: int | None, now: int) -> list[str]:
        return [roll().messages[0].body]
