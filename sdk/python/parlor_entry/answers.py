"""Says what is wrong with an answer that does not have the type that the WIT gives it."""

import dataclasses
import enum
import functools
import operator
import typing
from collections.abc import Callable
from typing import Any

#: Gives the path to the part that is wrong and what is wrong with it, or None.
Check = Callable[[Any], str | None]

#: The fields whose whole numbers may be negative.
SIGNED = {"min", "max", "default", "score"}


def wrong(value: object, wanted: str) -> str:
    return f" is {repr(value)[:80]}, and must be {wanted}"


def of_kinds(kinds: tuple[type, ...], wanted: str) -> Check:
    return lambda value: None if isinstance(value, kinds) else wrong(value, wanted)


def unsigned(value: object) -> str | None:
    return None if isinstance(value, int) and value >= 0 else wrong(value, "a whole number from 0 up")


def of_list(item: Check) -> Check:
    def check(values: object) -> str | None:
        if not isinstance(values, list):
            return wrong(values, "a list")
        for index, problem in enumerate(map(item, values)):
            if problem:
                return f"[{index}]{problem}"
        return None

    return check


def plain_kinds(hint: Any) -> tuple[type, ...] | None:
    """The types that are all there is to check, if there are such."""
    if typing.get_origin(hint) is typing.Union:
        cases = [plain_kinds(case) for case in typing.get_args(hint)]
        return None if None in cases else tuple(kind for case in cases for kind in case or ())
    if hint is float:
        return int, float
    return (hint,) if hint in (str, bytes, bool, type(None)) or isinstance(hint, enum.EnumType) else None


def of_record(record: type) -> Check:
    hints = typing.get_type_hints(record)
    fields = [(name, checker(hint, name in SIGNED)) for name, hint in hints.items()]
    plain = {name: found for name, hint in hints.items() if (found := plain_kinds(hint))}
    others = [(name, field) for name, field in fields if name not in plain]
    # The last names make it give a tuple however few the fields are.
    read_plain, kinds = operator.attrgetter(*plain, "__class__", "__class__"), list(plain.values())

    def check(value: object) -> str | None:
        try:
            # A view has thousands of fields, and a call of Python's own for each would double its fuel.
            for name, field in others if all(map(isinstance, read_plain(value), kinds)) else fields:
                if problem := field(getattr(value, name)):
                    return f".{name}{problem}"
        except AttributeError:
            return wrong(value, f"a {record.__name__}")
        return None

    return check


def of_union(cases: tuple[Any, ...], is_signed: bool) -> Check:
    present = [case for case in cases if case is not type(None)]
    if len(present) < len(cases):
        inner = checker(present[0], is_signed) if len(present) == 1 else of_union(tuple(present), is_signed)
        return lambda value: None if value is None else inner(value)
    by_type = {case: checker(case) for case in cases}
    other = of_kinds((), f"one of {', '.join(case.__name__ for case in cases)}")
    return lambda value: by_type.get(type(value), other)(value)


@functools.cache
def checker(hint: Any, is_signed: bool = False) -> Check:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is list:
        return of_list(checker(parts[0]))
    if origin is tuple:
        return of_kinds((tuple,), "a tuple")
    if origin is not None:
        return of_union(parts, is_signed)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return of_record(hint)
    if hint is int and not is_signed:
        return unsigned
    if hint is float:
        return of_kinds((int, float), "a number")
    if hint in (int, str, bytes) or issubclass(hint, enum.Enum):
        return of_kinds((hint,), f"of type {hint.__name__}")
    return lambda _: None
