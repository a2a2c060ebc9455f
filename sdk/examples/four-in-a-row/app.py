"""Four in a Row, written straight on the WIT contract. Each `exports` class is one of its interfaces.

componentize-py makes a new object for every call, so state is kept on the classes. That is safe, because each referee,
screen and bot runs in an instance of the module of its own.
"""

import contextlib
import random
from dataclasses import replace
from typing import ClassVar

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports import about, bot, referee, screen
from wit_world.imports import types, views

import picture
from rules import Board, RefusedError, drop

EVERYONE = referee.Audience(seats=0b11, spectators=True)
BOT_PAUSE_MILLIS = 700


class About(exports.About):
    def describe(self) -> about.Manifest:
        return about.Manifest(
            id="four-in-a-row",
            version="1.0.0",
            title="Four in a Row",
            summary="Drop discs until four of yours line up.",
            how_to_play="Choose a column to drop a disc into it. Four in a line win, in any direction.",
            min_seats=2,
            max_seats=2,
            start=about.StartRule.WHEN_FULL,
            late_join=False,
            real_time=False,
            hold=120,
            rewind=400,
            reveals=False,  # With True, a replay holds the seed and every event, and so any secret.
            options=[],
            settings=[],
            controls=[],
            bot_levels=["Casual"],
        )

    def assets(self) -> list[about.Asset]:
        return []

    def cover(self) -> views.View | None:
        return None


class Referee(exports.Referee):
    board: ClassVar[Board]

    def check_options(self, options: str) -> None:
        pass

    def start(self, setup: referee.Setup) -> referee.Step:
        return self.change_to(Board(mover=random.randrange(2)))

    def handle(self, now: int, event: referee.Event) -> referee.Step:
        match event:
            case referee.Event_Action(action):
                try:
                    return self.change_to(self.board.after(action.seat, action.body))
                except RefusedError as refusal:
                    return referee.Step([], str(refusal), None, None)
            case referee.Event_Left(seat):
                return self.change_to(replace(self.board, winner=1 - seat))
        return referee.Step([], None, None, None)

    def snapshot(self) -> bytes:
        return self.board.to_json().encode()

    def restore(self, snapshot: bytes) -> int | None:
        try:
            Referee.board = Board.from_json(snapshot)
        except (ValueError, KeyError, TypeError) as error:
            raise Err(f"cannot read the snapshot: {error!r}") from error
        return None

    def catch_up(self, viewer: int | None, now: int) -> list[str]:
        return [self.board.to_json()]

    def change_to(self, board: Board) -> referee.Step:
        Referee.board = board
        places = [[0, 1]] if board.winner is None else [[board.winner], [1 - board.winner]]
        outcome = referee.Outcome_Ranking(places) if board.is_over() else None
        return referee.Step([referee.AddressedMessage(EVERYONE, board.to_json())], None, None, outcome)


class Knowledge:
    """The last board that a viewer was sent, and their actions that it does not account for."""

    def __init__(self, seat: int | None, table: types.Table) -> None:
        self.seat = seat
        self.confirmed = Board()
        self.last_seq = table.seq + len(table.pending)
        self.pending = {seq: action.body for seq, action in enumerate(table.pending, table.seq + 1)}

    def hear(self, news: types.News) -> None:
        if isinstance(news, types.News_Message):
            self.confirmed = Board.from_json(news.value.body)
        settled = news.value if isinstance(news, types.News_Acknowledged) else news.value.seq
        self.pending = {seq: action for seq, action in self.pending.items() if seq > settled}

    def board(self) -> Board:
        """With the viewer's own move in it, so that it shows before the referee has heard of it."""
        board = self.confirmed
        if self.seat is not None:
            for action in self.pending.values():
                with contextlib.suppress(RefusedError):
                    board = board.after(self.seat, action)
        return board

    def is_to_move(self) -> bool:
        return self.board().awaits(self.seat)

    def act(self, now: int, column: int) -> types.StampedAction:
        self.last_seq += 1
        self.pending[self.last_seq] = drop(column)
        return types.StampedAction(now, drop(column))


class Screen(exports.Screen):
    known: ClassVar[Knowledge]
    players: ClassVar[list[screen.Player]]

    def open(self, viewer: int | None, table: types.Table, surroundings: screen.Surroundings) -> None:
        Screen.known = Knowledge(viewer, table)
        Screen.players = surroundings.players

    def update(self, now: int, shown_at: int, events: list[screen.Event]) -> screen.Reaction:
        known, actions = self.known, []
        was_to_move = known.is_to_move()
        for event in events:
            match event:
                case screen.Event_News(news):
                    known.hear(news)
                case screen.Event_Surroundings(surroundings):
                    Screen.players = surroundings.players
                case screen.Event_Input(views.Input(gesture=views.Gesture_CellClicked(cell))):
                    if known.is_to_move() and cell.column in known.board().open_columns():
                        actions.append(known.act(now, cell.column))
        return screen.Reaction(actions, [], None, attention=known.is_to_move() and not was_to_move)

    def draw(self, aspect: float) -> screen.Frame:
        board = self.known.board()
        if board.winner is not None:
            heading = f"{self.players[board.winner].nick} wins"
        elif board.is_over():
            heading = "It's a tie"
        else:
            heading = "Your move" if self.known.is_to_move() else f"Waiting for {self.players[board.mover].nick}"
        return screen.Frame(picture.view(board, heading, self.known.is_to_move()), None)


class Bot(exports.Bot):
    """Wins if it can, blocks if it must, and otherwise drops anywhere."""

    known: ClassVar[Knowledge]
    moves_at: ClassVar[int | None] = None

    def open(self, seat: int, level: int, seed: bytes, table: types.Table) -> None:
        Bot.known = Knowledge(seat, table)

    def update(self, now: int, news: list[types.News]) -> bot.Reaction:
        for item in news:
            self.known.hear(item)
        if not self.known.is_to_move():
            Bot.moves_at = None
        elif self.moves_at is None:
            Bot.moves_at = now + BOT_PAUSE_MILLIS
        elif self.moves_at <= now:
            Bot.moves_at = None
            return bot.Reaction([self.known.act(now, self.choose(self.known.board()))], None)
        return bot.Reaction([], self.moves_at)

    def choose(self, board: Board) -> int:
        def worth(column: int) -> tuple[bool, bool, float]:
            return board.would_win(board.mover, column), board.would_win(1 - board.mover, column), random.random()

        return max(board.open_columns(), key=worth)
