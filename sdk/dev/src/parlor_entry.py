"""What componentize-py builds: the game's `app`, with `random` tied to the seeds that the platform gives.

A module has no source of randomness, so left alone every instance would begin with the generator that the build had.
"""

import contextlib
import importlib
import random
import struct
from collections.abc import Iterator
from typing import Any

from wit_world import exports
from wit_world.exports import bot, referee
from wit_world.imports import types

#: Begins a snapshot. The count of generators and their states follow, and then the game's own snapshot.
MARK = b"\0parlor-random\0"
COUNT = struct.Struct("<I")
#: The Mersenne Twister's words and position, whether `gauss` has a value in hand, and which.
STATE = struct.Struct("<625I?d")

shared: random.Random = vars(random)["_inst"]
plain_seed = random.Random.seed
#: Each generator that importing the game has left unseeded, with the state that it began in.
unseeded = {shared: shared.getstate()}
is_importing = True


def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    """Takes the place of `Random.seed`, which would ask the operating system when it is given no seed."""
    plain_seed(self, shared.getrandbits(256) if a is None and not is_importing else a, version)
    if is_importing and a is None:
        unseeded[self] = self.getstate()
    elif is_importing:
        unseeded.pop(self, None)


random.Random.seed = seed  # type: ignore[method-assign]
random.seed = shared.seed
app = importlib.import_module("app")
is_importing = False
if any(generator.getstate() != state for generator, state in unseeded.items()):
    raise RuntimeError(
        "the game draws from an unseeded `random` while it is imported, so every match would get the same draws. "
        "Draw in `start`, or use `random.Random(0)` for what may always be the same"
    )
generators = [shared, *(generator for generator in unseeded if generator is not shared)]


def seed_all(secret: bytes) -> None:
    for index, generator in enumerate(generators):
        plain_seed(generator, secret + COUNT.pack(index))


def saved(generator: random.Random) -> bytes:
    _, words, spare = generator.getstate()
    return STATE.pack(*words, spare is not None, spare or 0.0)


def load_all(states: bytes) -> None:
    # Another version of the game may have more generators.
    if len(states) < len(generators) * STATE.size:
        seed_all(states)
    for generator, (*words, has_spare, spare) in zip(generators, STATE.iter_unpack(states), strict=False):
        generator.setstate((random.Random.VERSION, tuple(words), spare if has_spare else None))


@contextlib.contextmanager
def draws_undone() -> Iterator[None]:
    """For the calls that a replay does not make, which must not change what is drawn next."""
    states = [generator.getstate() for generator in generators]
    yield
    for generator, state in zip(generators, states, strict=True):
        generator.setstate(state)


About = app.About
Screen = app.Screen
# The bindings have only the extensions that pyproject.toml names.
for extension in ("Extras", "Standing", "Staging", "Pacing"):
    if hasattr(exports, extension):
        if not hasattr(app, extension):
            raise RuntimeError(f"pyproject.toml names `{extension.lower()}`, so app.py needs a class `{extension}`")
        globals()[extension] = getattr(app, extension)


class Referee(exports.Referee):
    def __init__(self) -> None:
        self.game: exports.Referee = app.Referee()

    def check_options(self, options: str) -> None:
        self.game.check_options(options)

    def start(self, setup: referee.Setup) -> referee.Step:
        seed_all(setup.seed)
        return self.game.start(setup)

    def handle(self, now: int, event: referee.Event) -> referee.Step:
        return self.game.handle(now, event)

    def snapshot(self) -> bytes:
        with draws_undone():
            return b"".join([MARK, COUNT.pack(len(generators)), *map(saved, generators), self.game.snapshot()])

    def restore(self, snapshot: bytes) -> int | None:
        if not snapshot.startswith(MARK):
            # The module that wrote it was built without this file, so only the state tells its match from another.
            seed_all(snapshot)
            return self.game.restore(snapshot)
        first = len(MARK) + COUNT.size
        end = first + COUNT.unpack_from(snapshot, len(MARK))[0] * STATE.size
        load_all(snapshot[first:end])
        with draws_undone():
            return self.game.restore(snapshot[end:])

    def catch_up(self, viewer: int | None, now: int) -> list[str]:
        with draws_undone():
            return self.game.catch_up(viewer, now)


class Bot(exports.Bot):
    def __init__(self) -> None:
        self.game: exports.Bot = app.Bot()

    def open(self, seat: int, level: int, seed: bytes, table: types.Table) -> None:
        seed_all(seed)
        self.game.open(seat, level, seed, table)

    def update(self, now: int, news: list[types.News]) -> bot.Reaction:
        return self.game.update(now, news)
