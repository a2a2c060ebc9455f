"""A dice game: roll as often as you dare, but a one loses the pot."""

import random

from parlor import Bot, Game, Json, Manifest, Outcome, Referee, RefusalError, Screen, Step
from parlor.input import Clicked, Input
from parlor.view import Node, View, button, column, meter, row, text

GOAL = 50
BOT_PAUSE_MILLIS = 700


class Pig(Referee):
    def __init__(self, step: Step, options: Json) -> None:
        self.scores = [0] * step.seats
        self.mover = 0
        #: What the mover has rolled and not yet banked.
        self.pot = 0
        self.die: int | None = None
        step.send(self.message())

    def act(self, step: Step, seat: int, action: Json, at: int) -> None:
        if seat != self.mover:
            raise RefusalError("It is not your move.")
        if action["type"] == "roll":
            self.die = random.randint(1, 6)
            self.pot = 0 if self.die == 1 else self.pot + self.die
        elif action["type"] == "bank" and self.pot > 0:
            self.scores[seat] += self.pot
            self.pot = 0
        else:
            raise RefusalError("Roll before you bank.")
        if self.scores[seat] >= GOAL:
            step.outcome = Outcome.by_score(self.scores)
        elif self.pot == 0:
            self.mover = (seat + 1) % step.seats
        step.send(self.message())

    def awaiting(self) -> list[int]:
        return [self.mover]

    def catch_up(self, viewer: int | None, now: int) -> list[Json]:
        return [self.message()]

    def message(self) -> Json:
        """This game has no secrets, so everyone is told everything."""
        return {"type": "state", **vars(self)}


class Board(Screen):
    state: Json

    def hear(self, message: Json) -> None:
        self.state = message

    def is_my_move(self) -> bool:
        return bool(self.state["mover"] == self.table.seat and max(self.state["scores"]) < GOAL)

    def input(self, input: Input) -> None:
        if isinstance(input, Clicked):
            self.table.act({"type": input.id})

    def draw(self, aspect: float) -> View:
        state, can_move = self.state, self.is_my_move() and not self.table.pending
        face = text(state["die"] or "?", 56, bold=True)
        page = column(
            text(self.status(), 26, bold=True),
            column(face, width=96, height=96, align="center", justify="center", fill="raised", radius=16),
            text(f"Pot: {state['pot']}"),
            row(
                button(id="roll", label="Roll", enabled=can_move, width=140, height=60),
                button(id="bank", label="Bank", enabled=can_move and state["pot"] > 0, width=140, height=60),
                gap=12,
            ),
            *(self.score_line(seat, score) for seat, score in enumerate(state["scores"])),
            gap=12,
            align="center",
            justify="center",
        )
        return View(480, 440, page)

    def status(self) -> str:
        nick = self.table.players[self.state["mover"]].nick
        if max(self.state["scores"]) >= GOAL:
            return f"{nick} wins"
        return "Your move" if self.is_my_move() else f"Waiting for {nick}"

    def score_line(self, seat: int, score: int) -> Node:
        bar = meter(score / GOAL, "accent" if seat == self.state["mover"] else "muted", width=200)
        nick = text(self.table.players[seat].nick, width=120)
        return row(nick, bar, text(score, width=40, align="end"), align="center")


class Steady(Bot):
    """Banks twenty, or what wins."""

    state: Json

    def hear(self, message: Json) -> None:
        self.state = message
        self.table.wake_at = self.table.now + BOT_PAUSE_MILLIS

    def update(self) -> None:
        mover, pot = self.state["mover"], self.state["pot"]
        if mover == self.table.seat and self.table.wake_at is None and not self.table.pending:
            self.table.act({"type": "bank" if pot >= min(20, GOAL - self.state["scores"][mover]) else "roll"})


manifest = Manifest(
    "pig",
    "0.1.0",
    "Pig",
    summary="Roll as often as you dare.",
    how_to_play="Each roll adds to the pot, but a one empties it and ends your turn. Bank 50 points to win.",
    seats=(2, 4),
    started_by_owner=True,
    correspondence=True,
    bot_levels=["Steady"],
)
game = Game(manifest, Pig, Board, Steady)
