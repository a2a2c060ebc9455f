"""A game for Parlor: a manifest, a referee, a screen and perhaps a bot. `app.py` names them as `game = Game(...)`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .manifest import Control, Field, Manifest
from .referee import Json, Outcome, Referee, RefusalError, Step
from .view import View
from .viewers import Bot, Player, Screen, Table

__all__ = [
    "Bot",
    "Control",
    "Field",
    "Game",
    "Json",
    "Manifest",
    "Outcome",
    "Player",
    "Referee",
    "RefusalError",
    "Screen",
    "Step",
    "Table",
]


@dataclass(frozen=True)
class Game:
    manifest: Manifest
    referee: type[Referee]
    screen: type[Screen]
    #: It needs the manifest's `bot_levels`.
    bot: type[Bot] | None = None
    #: The picture on the game's card, best 320 by 180.
    cover: View | None = None
    #: PNG files, by the names that views give them.
    images: Mapping[str, bytes] = field(default_factory=dict)
    #: WAV files, by the names that `Screen.play` takes.
    sounds: Mapping[str, bytes] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (self.bot is None) == bool(self.manifest.bot_levels):
            raise ValueError("a game with a bot names its `bot_levels` in the manifest, and one without names none")
