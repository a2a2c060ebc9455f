"""Makes an uncaught exception the reported cause of the trap that follows it."""

import functools
import traceback
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from componentize_py_types import Err
from wit_world.imports import log

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def reported(export: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Python would print the exception, but a module has nowhere to print to."""

    @functools.wraps(export)
    def reporting(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        try:
            return export(*args, **kwargs)
        except Err:
            raise
        except Exception as error:
            *_, (frame, line) = traceback.walk_tb(error.__traceback__)
            log.write(log.Level.ERROR, f"{error!r} at {frame.f_code.co_filename}:{line}")
            raise

    return reporting
