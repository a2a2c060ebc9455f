"""What a player does. Each has the `id` of a node, or for a key that of one of the manifest's controls."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Input:
    id: str


class Pressed(Input):
    """A key went down. The system's key repeat is not passed on."""


class Released(Input):
    """A key came up, or the window lost the focus."""


class Clicked(Input):
    """By the pointer, a finger or the keyboard."""


@dataclass(frozen=True)
class CellClicked(Input):
    column: int
    row: int


@dataclass(frozen=True)
class Toggled(Input):
    on: bool


@dataclass(frozen=True)
class Slid(Input):
    value: float


@dataclass(frozen=True)
class Edited(Input):
    text: str


@dataclass(frozen=True)
class Submitted(Input):
    text: str


@dataclass(frozen=True)
class Dropped(Input):
    target: str


@dataclass(frozen=True)
class Pointer(Input):
    """Its place is from the node's top left corner."""

    change: Literal["press", "move", "release", "wheel"]
    x: float
    y: float
    button: Literal["primary", "secondary", "middle"] | None = None
    #: By how much the content should move, across and down.
    wheel: tuple[float, float] = (0, 0)
