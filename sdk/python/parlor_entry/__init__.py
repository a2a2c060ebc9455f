"""What componentize-py builds: the game's `app`, with seeds, a log, a clock and errors that name their cause."""

import importlib
import traceback
import typing
from collections.abc import Callable
from types import CodeType
from typing import Any

from componentize_py_types import Err
from wit_world import exports
from wit_world.exports import referee
from wit_world.imports import log, types

from . import answers, chance, system

#: Beside these there are the extensions that pyproject.toml names.
CORE = ["About", "Referee", "Screen", "Bot"]
EXTENSIONS = [name for name in ("Extras", "Standing", "Staging", "Pacing") if hasattr(exports, name)]

with system.importing(), chance.importing():
    app = importlib.import_module("app")
    game = app if hasattr(app, "About") or not hasattr(app, "game") else importlib.import_module("parlor.exports.world")
    for part in [*CORE, *EXTENSIONS]:
        if not hasattr(game, part):
            reason = f"pyproject.toml names `{part.lower()}`, so " if part in EXTENSIONS else ""
            raise RuntimeError(f"{reason}app.py needs a class `{part}`, or else a `game = parlor.Game(...)`")

FOLDER = str(app.__file__).removesuffix("app.py")


def is_authors(code: CodeType) -> bool:
    return code.co_filename.startswith(FOLDER) and not code.co_filename.startswith(f"{FOLDER}parlor/")


def explained(error: BaseException) -> str:
    frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [f"{code.co_filename.removeprefix(FOLDER)}:{line}" for code, line in frames if is_authors(code)]
    place = f" at {', from '.join(places[::-1][:4])}" if places else ""
    return f"{type(error).__name__}: {error}{place}"


def guarded(part: str, interface: type, implementation: type, name: str) -> Callable[..., Any]:
    """The last error in the log becomes the cause of the trap that follows it."""
    hints = typing.get_type_hints(getattr(interface, name))
    check = answers.checker(hints.pop("return"))
    now_at = list(hints).index("now") if "now" in hints else None

    def export(_: object, *arguments: Any) -> Any:
        system.now = system.now if now_at is None else arguments[now_at]
        try:
            answer = getattr(implementation(), name)(*arguments)
        except BaseException as error:
            system.flush()
            if not isinstance(error, Err):
                system.write(log.Level.ERROR, explained(error))
            raise
        system.flush()
        if problem := check(answer):
            system.write(log.Level.ERROR, f"`{part}.{name}` returned a wrong value: answer{problem}")
        return answer

    return export


# These are no subclasses of the game's, whose calls of its own methods must not come back here.
class SeededReferee:
    def start(self, setup: referee.Setup) -> Any:
        chance.seed_all(setup.seed)
        return game.Referee().start(setup)

    def snapshot(self) -> Any:
        with chance.draws_undone():
            generators, own = chance.save_all(), game.Referee().snapshot()
        return generators + own if isinstance(own, bytes | bytearray) else own

    def restore(self, snapshot: bytes) -> Any:
        own = chance.load_all(snapshot)
        with chance.draws_undone():
            return game.Referee().restore(own)

    def catch_up(self, viewer: int | None, now: int) -> Any:
        with chance.draws_undone():
            return game.Referee().catch_up(viewer, now)


class SeededBot:
    def open(self, seat: int, level: int, seed: bytes, table: types.Table) -> None:
        chance.seed_all(seed)
        game.Bot().open(seat, level, seed, table)


for part in [*CORE, *EXTENSIONS]:
    interface, seeded = getattr(exports, part), {"Referee": SeededReferee, "Bot": SeededBot}.get(part, object)
    methods = {
        name: guarded(part, interface, seeded if hasattr(seeded, name) else getattr(game, part), name)
        for name in interface.__abstractmethods__
    }
    globals()[part] = type(part, (), methods)
