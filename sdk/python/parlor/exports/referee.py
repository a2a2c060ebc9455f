"""The referee, as the WIT has it. componentize-py makes an object for every call, so the state is on the class."""

import json
from collections.abc import Iterable
from typing import ClassVar

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports import referee, standing

from .. import referee as own
from .game import encode, game

ALL_SEATS = 2**64 - 1


def bits(seats: Iterable[int]) -> int:
    return sum({1 << seat for seat in seats})


class Referee(exports.Referee):
    state: ClassVar[own.Referee]
    step: ClassVar[own.Step]

    def check_options(self, options: str) -> None:
        try:
            game.referee.check_options(json.loads(options))
        except own.RefusalError as refusal:
            raise Err(str(refusal)) from None

    def start(self, setup: referee.Setup) -> referee.Step:
        Referee.step = own.Step(0, setup.seats)
        try:
            Referee.state = game.referee(self.step, json.loads(setup.options))
        except own.RefusalError as refusal:
            raise Err(str(refusal)) from None
        return self.answer()

    def handle(self, now: int, event: referee.Event) -> referee.Step:
        before = self.step
        step = Referee.step = own.Step(now, before.seats, before.wake_at)
        match event:
            case referee.Event_Action(action):
                try:
                    self.state.act(step, action.seat, self.read(action.body), action.at)
                except own.RefusalError as refusal:
                    Referee.step = own.Step(now, before.seats, before.wake_at)
                    return self.answer(str(refusal))
            case referee.Event_Wake():
                step.wake_at = None
                self.state.wake(step)
            case referee.Event_Joined(seat):
                step.seats = seat + 1
                self.state.joined(step, seat)
            case referee.Event_Away(seat):
                self.state.away(step, seat)
            case referee.Event_Back(seat):
                self.state.back(step, seat)
            case referee.Event_Left(seat):
                self.state.left(step, seat)
        return self.answer()

    def snapshot(self) -> bytes:
        return encode({"seats": self.step.seats, "wake_at": self.step.wake_at, "state": self.state.save()}).encode()

    def restore(self, snapshot: bytes) -> int | None:
        try:
            saved = json.loads(snapshot)
            Referee.step, state = own.Step(0, saved["seats"], saved["wake_at"]), saved["state"]
        except (ValueError, KeyError, TypeError):
            raise Err("the snapshot is not one of the `parlor` package's") from None
        try:
            Referee.state = game.referee.load(state)
        except own.RefusalError as refusal:
            raise Err(str(refusal)) from None
        return self.step.wake_at

    def catch_up(self, viewer: int | None, now: int) -> list[str]:
        messages = self.state.catch_up(viewer, now)
        if not isinstance(messages, list):
            raise TypeError(f"`catch_up` must return a list of messages, and not a {type(messages).__name__}")
        return [encode(message) for message in messages]

    def read(self, body: str) -> own.Json:
        try:
            action: own.Json = json.loads(body)
            # JSON can hold what could not be saved again: half of a surrogate pair, or a number that is too large.
            encode(action).encode()
        except ValueError:
            raise own.RefusalError("That action cannot be read.") from None
        return action

    def answer(self, refusal: str | None = None) -> referee.Step:
        step = self.step
        step.wake_at = None if step.wake_at is None else round(step.wake_at)
        messages = [
            referee.AddressedMessage(referee.Audience(ALL_SEATS if to is None else bits(to), to is None), encode(body))
            for body, to in step.messages
        ]
        if step.outcome is None:
            return referee.Step(messages, refusal, step.wake_at, None)
        ranking = referee.Outcome_Ranking([list(place) for place in step.outcome.places if place])
        return referee.Step(messages, refusal, None, ranking)


class Standing(exports.Standing):
    def status(self) -> standing.SeatStatus:
        awaiting = Referee.state.awaiting()
        return standing.SeatStatus(None if awaiting is None else bits(awaiting), 0)

    def describe_results(self) -> standing.Results:
        outcome = Referee.step.outcome or own.Outcome([])
        return standing.Results(
            [standing.SeatResult(score, None, None) for score in outcome.scores], outcome.reason, None
        )
