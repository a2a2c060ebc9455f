"""Four in a Row with a referee that only rolls dice, in each way that Python has to roll them unseeded."""

import json
import random

import four_in_a_row
from wit_world.exports import referee

About = four_in_a_row.About
Screen = four_in_a_row.Screen
Bot = four_in_a_row.Bot

OWN = random.Random()
SAVED: dict[str, object] = {}


def roll() -> referee.Step:
    rolls = [random.random(), random.gauss(0, 1), OWN.random(), random.Random().random()]
    message = referee.AddressedMessage(four_in_a_row.EVERYONE, json.dumps({"type": "rolled", "rolls": rolls}))
    return referee.Step([message], None, None, None)


class Referee(four_in_a_row.Referee):
    def start(self, setup: referee.Setup) -> referee.Step:
        return roll()

    def handle(self, now: int, event: referee.Event) -> referee.Step:
        return roll()

    def restore(self, snapshot: bytes) -> int | None:
        SAVED.update(json.loads(snapshot))
        return None

    def snapshot(self) -> bytes:
        return json.dumps(SAVED, separators=(",", ":")).encode()

    def catch_up(self, viewer: int | None, now: int) -> list[str]:
        return [roll().messages[0].body]
