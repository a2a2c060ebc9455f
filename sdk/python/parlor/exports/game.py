"""The author's game, and the JSON that its parts exchange."""

import importlib
import json

from .. import Game

game: Game = importlib.import_module("app").game
encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, allow_nan=False).encode
