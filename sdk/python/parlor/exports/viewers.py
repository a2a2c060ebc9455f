"""The screen and the bot, as the WIT has them."""

import json
from typing import Any, ClassVar

from wit_world import exports
from wit_world.exports import bot, screen, staging
from wit_world.imports import types

from .. import viewers as own
from ..view import View
from .game import encode, game
from .input import read_input
from .views import flatten


def open_table(seat: int | None, table: types.Table) -> own.Table:
    pending = {seq: json.loads(action.body) for seq, action in enumerate(table.pending, table.seq + 1)}
    return own.Table(seat, json.loads(table.options), table.seq + len(pending), pending)


def begin_update(table: own.Table, now: int) -> None:
    table.now = now
    if table.wake_at is not None and table.wake_at <= now:
        table.wake_at = None


def hear(viewer: own.Viewer, news: types.News) -> None:
    table = viewer.table
    settled = news.value if isinstance(news, types.News_Acknowledged) else news.value.seq
    table.pending = {seq: action for seq, action in table.pending.items() if seq > settled}
    match news:
        case types.News_Message(message):
            table.is_catching_up = message.catch_up
            viewer.hear(json.loads(message.body))
        case types.News_Refused(refusal):
            viewer.refused(refusal.reason)


def end_update(viewer: own.Viewer) -> tuple[list[types.StampedAction], int | None]:
    viewer.update()
    table = viewer.table
    actions, table.actions = table.actions, []
    wake_at = None if table.wake_at is None else round(table.wake_at)
    table.wake_at = wake_at
    return [types.StampedAction(table.now, encode(action)) for action in actions], wake_at


def surround(table: own.Table, surroundings: screen.Surroundings) -> None:
    presences: dict[screen.Presence, Any] = {presence: presence.name.lower() for presence in screen.Presence}
    table.players = [own.Player(player.nick, player.bot, presences[player.presence]) for player in surroundings.players]
    table.settings = json.loads(surroundings.settings)


class Screen(exports.Screen):
    state: ClassVar[own.Screen]
    touch: ClassVar[bool] = False
    was_my_move: ClassVar[bool] = False
    notes: ClassVar[list[staging.Note]] = []

    def open(self, viewer: int | None, table: types.Table, surroundings: screen.Surroundings) -> None:
        opened = open_table(viewer, table)
        opened.touch = self.touch
        surround(opened, surroundings)
        Screen.state = game.screen(opened)

    def update(self, now: int, shown_at: int, events: list[screen.Event]) -> screen.Reaction:
        state, table = self.state, self.state.table
        begin_update(table, now)
        table.touch = self.touch
        for event in events:
            match event:
                case screen.Event_News(news):
                    hear(state, news)
                case screen.Event_Input(given):
                    state.input(read_input(given))
                case screen.Event_Surroundings(surroundings):
                    surround(table, surroundings)
        actions, wake_at = end_update(state)
        sounds, table.sounds = table.sounds, []
        was_my_move, Screen.was_my_move = self.was_my_move, state.is_my_move()
        attention = self.was_my_move and not was_my_move
        return screen.Reaction(actions, [screen.Sound(*sound) for sound in sounds], wake_at, attention)

    def draw(self, aspect: float) -> screen.Frame:
        view = self.state.draw(aspect)
        if not isinstance(view, View):
            raise TypeError(f"`draw` must return a View, and not a {type(view).__name__}")
        flat, Screen.notes = flatten(view)
        return screen.Frame(flat, None if view.redraw_at is None else round(view.redraw_at))


class Staging(exports.Staging):
    def set_conditions(self, conditions: staging.Conditions) -> None:
        Screen.touch = conditions.touch

    def add_input(self, input: list[staging.Input]) -> None:
        """A drag's end is all that the package passes on, and that is the core's."""

    def annotate(self) -> staging.Notes:
        return staging.Notes(Screen.notes, [])


class Bot(exports.Bot):
    state: ClassVar[own.Bot]

    def open(self, seat: int, level: int, seed: bytes, table: types.Table) -> None:
        assert game.bot, "only a game with bot levels is asked for a bot"
        opened = open_table(seat, table)
        opened.level = level
        Bot.state = game.bot(opened)

    def update(self, now: int, news: list[types.News]) -> bot.Reaction:
        begin_update(self.state.table, now)
        for item in news:
            hear(self.state, item)
        return bot.Reaction(*end_update(self.state))
