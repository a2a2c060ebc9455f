"""The rules, which the referee, the screen and the bot all use."""

import json
from dataclasses import dataclass, replace
from typing import Self

COLUMNS = 7
ROWS = 6
DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


class RefusedError(Exception):
    """Why a move is not allowed, in words for the player."""


@dataclass(frozen=True)
class Board:
    #: The seats whose discs lie in each column, from the bottom up.
    stacks: tuple[tuple[int, ...], ...] = ((),) * COLUMNS
    mover: int = 0
    winner: int | None = None

    def to_json(self) -> str:
        return json.dumps({"type": "board", **vars(self)}, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        fields = json.loads(text)
        return cls(tuple(map(tuple, fields["stacks"])), fields["mover"], fields["winner"])

    def open_columns(self) -> list[int]:
        return [column for column, stack in enumerate(self.stacks) if len(stack) < ROWS]

    def is_over(self) -> bool:
        return self.winner is not None or not self.open_columns()

    def awaits(self, seat: int | None) -> bool:
        return seat == self.mover and not self.is_over()

    def disc(self, column: int, row: int) -> int | None:
        inside = 0 <= column < COLUMNS and 0 <= row < len(self.stacks[column])
        return self.stacks[column][row] if inside else None

    def would_win(self, seat: int, column: int) -> bool:
        row = len(self.stacks[column])

        def run(across: int, up: int) -> int:
            return next(n for n in range(COLUMNS) if self.disc(column + (n + 1) * across, row + (n + 1) * up) != seat)

        return any(run(across, up) + run(-across, -up) >= 3 for across, up in DIRECTIONS)

    def after(self, seat: int, action: str) -> Self:
        """The board after an action, which can be anything that a client cares to send."""
        try:
            fields = json.loads(action)
        except ValueError as error:  # It is JSON, but Python reads no integer of over 4,300 digits.
            raise RefusedError("That action cannot be read.") from error
        column = fields.get("column")
        if not self.awaits(seat):
            raise RefusedError("It is not your move.")
        if fields["type"] != "drop" or type(column) is not int or column not in self.open_columns():
            raise RefusedError(f"Drop a disc in a column from 0 to {COLUMNS - 1} that has room.")
        stacks = tuple((*stack, seat) if index == column else stack for index, stack in enumerate(self.stacks))
        return replace(self, stacks=stacks, mover=1 - seat, winner=seat if self.would_win(seat, column) else None)


def drop(column: int) -> str:
    return json.dumps({"type": "drop", "column": column})
