"""The WIT's interfaces, for the `game` in app.py. Only this folder uses the bindings, which a build makes.

It has no `__init__.py`, since `unittest` would import that while it looks for tests.
"""

from wit_world import exports

if not all(hasattr(exports, name) for name in ("Extras", "Standing", "Staging")):
    raise RuntimeError('pyproject.toml needs `extensions = ["extras", "standing", "staging"]` under `[tool.parlor]`')

from .about import About, Extras
from .referee import Referee, Standing
from .viewers import Bot, Screen, Staging

__all__ = ["About", "Bot", "Extras", "Referee", "Screen", "Staging", "Standing"]
