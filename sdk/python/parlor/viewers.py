"""Screens and bots, which know only what their seat is told."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal

from .input import Input
from .referee import Json
from .view import View


@dataclass(frozen=True)
class Player:
    nick: str
    bot: bool
    presence: Literal["here", "away", "left"]


@dataclass
class Table:
    """What a screen or a bot knows beside its messages, and all that it does."""

    #: None for a spectator.
    seat: int | None
    #: The room's, without the secret ones.
    options: Json
    #: The number of the seat's last action.
    seq: int
    #: The seat's actions that no message accounts for yet, by number.
    pending: dict[int, Json]
    #: Milliseconds since the match started.
    now: int = 0
    #: When `update` is to be called even if nothing happens. It stays until it is changed or has come.
    wake_at: int | None = None
    #: Whether the message that is being heard is part of the catch-up, and so not worth a sound.
    is_catching_up: bool = False
    #: For a bot: an index into the manifest's `bot_levels`.
    level: int = 0
    #: For a screen, by seat.
    players: list[Player] = field(default_factory=list)
    #: For a screen: the player's values for the manifest's `settings`.
    settings: Json = field(default_factory=dict)
    #: For a screen: whether the player uses a finger.
    touch: bool = False
    actions: list[Json] = field(default_factory=list)
    sounds: list[tuple[str, float]] = field(default_factory=list)

    def act(self, action: Json) -> None:
        self.seq += 1
        self.pending[self.seq] = action
        self.actions.append(action)


class Viewer(ABC):
    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def hear(self, message: Json) -> None:
        """The first messages are the catch-up."""

    def refused(self, reason: str) -> None:
        """The referee has refused one of the seat's actions."""

    def update(self) -> None:
        """Called after each batch of messages and input, and at the table's `wake_at`."""


class Screen(Viewer):
    """What one viewer sees and does. It runs on the player's machine."""

    @abstractmethod
    def draw(self, aspect: float) -> View:
        """For an area of this width over height. It must change nothing."""

    def input(self, input: Input) -> None:
        """A press of a key, or something done to a node."""

    def is_my_move(self) -> bool:
        """The client calls for the player's attention when this becomes true."""
        return False

    def play(self, sound: str, volume: float = 1.0) -> None:
        self.table.sounds.append((sound, volume))


class Bot(Viewer):
    """A player that runs on the host. It acts in `update`."""
