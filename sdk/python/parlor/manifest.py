"""What a game says about itself."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Field:
    """A room's option or a player's setting. What it `takes` is `bool`, `str`, `list` (of words), a `range` of whole
    numbers, or choices as a mapping from value to label, of which the first is the default."""

    key: str
    label: str
    takes: type[bool] | type[str] | type[list[str]] | range | Mapping[str, str]
    _: KW_ONLY
    #: For a `bool` or a `range`.
    default: int | None = None
    help: str = ""
    #: Only the referee learns the value.
    secret: bool = False
    #: Any value but the default makes the match unrated.
    unrates: bool = False


@dataclass(frozen=True)
class Control:
    """Something that a player does with a key. Keys have their `KeyboardEvent.code` names: `KeyZ`, `Space`."""

    id: str
    label: str
    keys: Sequence[str]


@dataclass(frozen=True)
class Manifest:
    #: Lower-case letters, digits and hyphens. All versions of a game share it.
    id: str
    version: str
    title: str
    _: KW_ONLY
    summary: str = ""
    how_to_play: str = ""
    #: The fewest and the most.
    seats: tuple[int, int] = (2, 2)
    #: Otherwise a match starts when the room is full.
    started_by_owner: bool = False
    late_join: bool = False
    #: Whether a match that the host has recovered waits for its players before the clock runs again.
    real_time: bool = False
    #: How long the seat of an absent player is kept, in seconds.
    hold: int = 60
    #: How far before the present the host accepts a stamp, in milliseconds.
    rewind: int = 400
    #: Whether anyone may have the seed and all events of a finished match.
    reveals: bool = False
    never_rated: bool = False
    #: Allows rooms with days for a move. The referee must then answer `awaiting`.
    correspondence: bool = False
    options: Sequence[Field] = ()
    settings: Sequence[Field] = ()
    controls: Sequence[Control] = ()
    #: The names of the bot's strengths, weakest first.
    bot_levels: Sequence[str] = ()
