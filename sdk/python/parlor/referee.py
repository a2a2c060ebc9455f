"""The only authority over a match. It runs on the host."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

#: A JSON object. An action or a message has a string under `type`.
Json = dict[str, Any]


class RefusalError(Exception):
    """Why an action or a room's options are not allowed, in words for the player. Raise it before changing anything."""


@dataclass(frozen=True)
class Outcome:
    #: From first to last, each with the seats that share it.
    places: Sequence[Sequence[int]]
    #: By seat.
    scores: Sequence[int] = ()
    #: Why it ended so, in a few words.
    reason: str | None = None

    @classmethod
    def by_score(cls, scores: Sequence[int], reason: str | None = None) -> Self:
        ranked = sorted(set(scores), reverse=True)
        return cls([[seat for seat, own in enumerate(scores) if own == score] for score in ranked], scores, reason)

    @classmethod
    def winner(cls, seat: int, seats: int, reason: str | None = None) -> Self:
        return cls([[seat], [other for other in range(seats) if other != seat]], reason=reason)


@dataclass
class Step:
    """What the referee knows of one event, and all that it does about it."""

    #: Milliseconds since the match started.
    now: int
    #: How many seats have been taken, counting those that were left.
    seats: int
    #: When `wake` is to be called. It stays until it is changed or has come.
    wake_at: int | None = None
    #: Setting it ends the match.
    outcome: Outcome | None = None
    messages: list[tuple[Json, Sequence[int] | None]] = field(default_factory=list)

    def send(self, message: Json, to: Sequence[int] | None = None) -> None:
        """To these seats alone, or else to everyone, spectators too. It is read when the event's method returns."""
        self.messages.append((message, to))


class Referee(ABC):
    """Its attributes are the state of the match. They must come back from JSON the same, unless `save` and `load` see
    to that."""

    @abstractmethod
    def __init__(self, step: Step, options: Json) -> None:
        """Begins a match."""

    @abstractmethod
    def act(self, step: Step, seat: int, action: Json, at: int) -> None:
        """The action can be any object with a `type`. `at` is when the player made it."""

    @abstractmethod
    def catch_up(self, viewer: int | None, now: int) -> list[Json]:
        """The messages that bring a seat, or a spectator, to the present. It must change nothing."""

    def awaiting(self) -> Iterable[int] | None:
        """The seats whose move it is, in a game of turns."""
        return None

    def wake(self, step: Step) -> None:
        """The time in `wake_at` has come."""

    def joined(self, step: Step, seat: int) -> None:
        """In a game with `late_join`."""

    def away(self, step: Step, seat: int) -> None:
        """The player has lost their connection, and their seat is held."""

    def back(self, step: Step, seat: int) -> None:
        """They have it again."""

    def left(self, step: Step, seat: int) -> None:
        """The player is gone for good. By default the match ends, and they lose."""
        others = [other for other in range(step.seats) if other != seat]
        step.outcome = Outcome([others, [seat]], reason="Forfeit")

    @classmethod
    def check_options(cls, options: Json) -> None:
        """Refuses options that do not go together."""

    def save(self) -> Json:
        return vars(self)

    @classmethod
    def load(cls, saved: Json) -> Self:
        """It may be from another version of the game, so this is the place to fill in what that lacked."""
        referee = cls.__new__(cls)
        vars(referee).update(saved)
        return referee
