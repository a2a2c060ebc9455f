"""The WIT's interfaces, for the `game` in app.py. Only these modules use the bindings, which a build makes."""

from wit_world import exports

if not all(hasattr(exports, name) for name in ("Extras", "Standing", "Staging")):
    raise RuntimeError('pyproject.toml needs `extensions = ["extras", "standing", "staging"]` under `[tool.parlor]`')

from .about import About, Extras
from .referee import Referee, Standing
from .viewers import Bot, Screen, Staging

__all__ = ["About", "Bot", "Extras", "Referee", "Screen", "Staging", "Standing"]
