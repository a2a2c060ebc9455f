"""The manifest and the assets, as the WIT has them."""

from collections.abc import Mapping

from wit_world import exports
from wit_world.exports import about, extras
from wit_world.imports import views

from ..manifest import Field
from .game import game
from .views import flatten

DAYS_OPTION = "parlor:days_per_move"


def field(own: Field) -> about.Field:
    kind: about.FieldKind
    if isinstance(own.takes, range):
        kind = about.FieldKind_Integer(about.IntegerField(own.takes[0], own.takes[-1], own.default))
    elif isinstance(own.takes, Mapping):
        kind = about.FieldKind_Choice([about.Choice(*choice) for choice in own.takes.items()])
    elif own.takes is bool:
        kind = about.FieldKind_Toggle(bool(own.default))
    elif own.takes in (str, list):
        kind = about.FieldKind_Text() if own.takes is str else about.FieldKind_Words()
    else:
        raise TypeError(f"the field `{own.key}` must take `bool`, `str`, `list`, a range or a mapping of choices")
    return about.Field(own.key, own.label, own.help, kind)


class About(exports.About):
    def describe(self) -> about.Manifest:
        own = game.manifest
        return about.Manifest(
            id=own.id,
            version=own.version,
            title=own.title,
            summary=own.summary,
            how_to_play=own.how_to_play,
            min_seats=own.seats[0],
            max_seats=own.seats[1],
            start=about.StartRule.BY_OWNER if own.started_by_owner else about.StartRule.WHEN_FULL,
            late_join=own.late_join,
            real_time=own.real_time,
            hold=own.hold,
            rewind=own.rewind,
            reveals=own.reveals,
            options=[about.RoomOption(field(option), option.secret, option.unrates) for option in own.options],
            settings=[field(setting) for setting in own.settings],
            controls=[about.Control(control.id, control.label, list(control.keys)) for control in own.controls],
            bot_levels=list(own.bot_levels),
        )

    def assets(self) -> list[about.Asset]:
        kinds = {about.AssetKind.IMAGE: game.images, about.AssetKind.SOUND: game.sounds}
        return [about.Asset(name, kind, file) for kind, files in kinds.items() for name, file in files.items()]

    def cover(self) -> views.View | None:
        return None if game.cover is None else flatten(game.cover)[0]


class Extras(exports.Extras):
    def describe(self) -> extras.Manifest:
        days_option = DAYS_OPTION if game.manifest.correspondence else None
        return extras.Manifest(game.manifest.never_rated, days_option, [], None, [])

    def assets(self) -> extras.Images:
        return extras.Images([], [])
