"""What a game gets in place of an operating system, where each call to the real one would be a bare trap."""

import contextlib
import importlib.machinery
import io
import logging
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from typing import NoReturn

from wit_world.imports import log

FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rename"}
NO_FILES = "a module has no files. Read them at the top of a file, where they become part of the module"

#: The match time of the present call, in milliseconds.
now = 0
is_built = False


def write(level: log.Level, text: str) -> None:
    """While the game is being built there is no log yet, but a terminal."""
    if is_built:
        log.write(level, text.encode(errors="backslashreplace").decode())
    else:
        print(text, file=sys.__stderr__, flush=True)


class Lines(io.TextIOBase):
    """Takes the place of a standard stream."""

    def __init__(self, level: log.Level) -> None:
        self.level = level
        self.unfinished = ""

    def write(self, text: str) -> int:
        *lines, self.unfinished = (self.unfinished + text).split("\n")
        for line in lines:
            write(self.level, line)
        return len(text)

    def flush(self) -> None:
        if self.unfinished:
            self.write("\n")


class Records(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        rank = sum(record.levelno >= level for level in (logging.INFO, logging.WARNING, logging.ERROR))
        write(log.Level(rank), self.format(record))


class LateImports:
    """Takes the place of the finder that looks for files."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> NoReturn:
        raise ImportError(f"`{name}` was not imported when the game was built. Import it at the top of a file")


STREAMS = Lines(log.Level.INFO), Lines(log.Level.WARN)


def refuse(module: object, name: str, kind: type[Exception], why: str) -> None:
    """The function works while the game is being built, and a name that was bound to it then stops working too."""
    plain: Callable[..., object] = getattr(module, name)

    def refusing(*arguments: object, **named: object) -> object:
        if is_built:
            raise kind(why)
        return plain(*arguments, **named)

    setattr(module, name, refusing)


def audit(event: str, arguments: tuple[object, ...]) -> None:
    if event in FILE_EVENTS:
        raise OSError(NO_FILES)
    if event.startswith("socket."):
        raise OSError("a module has no network. Its referee, screens and bots talk by actions and messages")


@contextlib.contextmanager
def importing() -> Iterator[None]:
    """The game may bind these names as it is imported, so they are replaced before."""
    global is_built
    sys.stdout, sys.stderr = STREAMS
    logging.basicConfig(level=logging.DEBUG, format="%(message)s", handlers=[Records()])
    for clock in ("time", "monotonic", "perf_counter", "process_time"):
        setattr(time, clock, lambda: now / 1000)
        setattr(time, f"{clock}_ns", lambda: now * 1_000_000)
    for calendar in ("gmtime", "localtime"):
        plain = getattr(time, calendar)
        setattr(time, calendar, lambda seconds=None, plain=plain: plain(now // 1000 if seconds is None else seconds))
    # The `datetime` that is written in C would ask the system's clock.
    sys.modules["_datetime"] = None  # type: ignore[assignment]
    refuse(time, "sleep", RuntimeError, "a module cannot wait. Ask to be woken, with `wake_at`")
    for module, name in ((os, "urandom"), (random, "_urandom")):
        refuse(module, name, RuntimeError, "a match must run again the same. Use `random`, which the match seeds")
    for name in ("stat", "lstat"):
        refuse(os, name, OSError, NO_FILES)
    yield
    sys.meta_path[sys.meta_path.index(importlib.machinery.PathFinder)] = LateImports
    flush()
    sys.addaudithook(audit)
    is_built = True


def flush() -> None:
    for stream in STREAMS:
        stream.flush()
