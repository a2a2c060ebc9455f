"""Ties `random` to the seeds that the platform gives.

A module has no source of randomness, so left alone every instance would begin with the generator that the build had.
"""

import contextlib
import random
import struct
from collections.abc import Iterator
from typing import Any

#: Begins a snapshot. The count of generators and their states follow, and then the game's own snapshot.
MARK = b"\0parlor-random\0"
COUNT = struct.Struct("<I")
#: The Mersenne Twister's words and position, whether `gauss` has a value in hand, and which.
STATE = struct.Struct("<625I?d")

shared: random.Random = vars(random)["_inst"]
plain_seed = random.Random.seed
#: Each generator that importing the game has left unseeded, with the state that it began in.
unseeded = {shared: shared.getstate()}
generators = [shared]
is_importing = True


def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    """Takes the place of `Random.seed`, which would ask the operating system when it is given no seed."""
    plain_seed(self, shared.getrandbits(256) if a is None and not is_importing else a, version)
    if is_importing and a is None:
        unseeded[self] = self.getstate()
    elif is_importing:
        unseeded.pop(self, None)


@contextlib.contextmanager
def importing() -> Iterator[None]:
    """Finds the generators that the game makes while it is imported."""
    global is_importing
    random.Random.seed = seed  # type: ignore[method-assign]
    random.seed = shared.seed
    yield
    is_importing = False
    if any(generator.getstate() != state for generator, state in unseeded.items()):
        raise RuntimeError(
            "the game draws from an unseeded `random` while it is imported, so every match would get the same draws. "
            "Draw in `start`, or use `random.Random(0)` for what may always be the same"
        )
    generators.extend(generator for generator in unseeded if generator is not shared)


def seed_all(secret: bytes) -> None:
    for index, generator in enumerate(generators):
        plain_seed(generator, secret + COUNT.pack(index))


def saved(generator: random.Random) -> bytes:
    _, words, spare = generator.getstate()
    return STATE.pack(*words, spare is not None, spare or 0.0)


def save_all() -> bytes:
    return b"".join([MARK, COUNT.pack(len(generators)), *map(saved, generators)])


def load_all(snapshot: bytes) -> bytes:
    """Returns the game's own part of the snapshot."""
    if not snapshot.startswith(MARK):
        # The module that wrote it was built without this file, so only the state tells its match from another.
        seed_all(snapshot)
        return snapshot
    first = len(MARK) + COUNT.size
    end = first + COUNT.unpack_from(snapshot, len(MARK))[0] * STATE.size
    states = snapshot[first:end]
    # Another version of the game may have more generators.
    if len(states) < len(generators) * STATE.size:
        seed_all(states)
    for generator, (*words, has_spare, spare) in zip(generators, STATE.iter_unpack(states), strict=False):
        generator.setstate((random.Random.VERSION, tuple(words), spare if has_spare else None))
    return snapshot[end:]


@contextlib.contextmanager
def draws_undone() -> Iterator[None]:
    """For the calls that a replay does not make, which must not change what is drawn next."""
    states = [generator.getstate() for generator in generators]
    yield
    for generator, state in zip(generators, states, strict=True):
        generator.setstate(state)
