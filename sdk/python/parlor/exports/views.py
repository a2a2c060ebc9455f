"""A view, flattened as the WIT has it."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

from wit_world.exports import staging
from wit_world.imports import views

from .. import view as own

MOTION_MILLIS = 200
HEX_COLOR = re.compile("#([0-9a-fA-F]{6})([0-9a-fA-F]{2})?")
#: Their input is their own, so a click is not added.
FIELDS = {"toggle", "slider", "text_input"}


@functools.lru_cache(256)
def color(name: own.Color) -> views.Color:
    if digits := HEX_COLOR.fullmatch(name):
        return views.Color_Rgba(int(digits[1] + (digits[2] or "ff"), 16))
    if name.upper() in views.ThemeColor.__members__:
        return views.Color_Theme(views.ThemeColor[name.upper()])
    raise ValueError(
        f"{name!r} is no colour. Use #RRGGBB, #RRGGBBAA, or text, muted, surface, raised, accent, good, bad"
    )


def fill(name: own.Color | None) -> views.Color | None:
    return None if name is None else color(name)


def stroke(given: own.Stroke | None) -> views.Stroke | None:
    return None if given is None else views.Stroke(given[0], color(given[1]))


def text(given: own.Text) -> views.Text:
    font, align = views.Font[given.font.upper()], views.Align[given.align.upper()]
    return views.Text(given.content, given.size, font, color(given.color), align)


def look(given: own.Look) -> views.CellLook:
    written = None if given.text is None else text(given.text)
    image = None if given.image is None else views.Image(given.image, None)
    return views.CellLook(fill(given.fill), stroke(given.border), given.radius, given.bevel, written, image)


def grid(rows: Sequence[Sequence[int]], looks: Sequence[own.Look], pitch: float, gap: float) -> views.Widget:
    cells = b"".join(map(bytes, rows))
    return views.Widget_Grid(views.Grid(len(rows[0]), pitch, gap, list(map(look, looks)), cells))


def shape(given: own.Shape) -> views.Shape:
    match given:
        case own.Rectangle(area, filled, outline, radius):
            rectangle = views.Rectangle(views.Area(*area), radius, fill(filled), None, 0, stroke(outline))
            return views.Shape_Rectangle(rectangle)
        case own.Ellipse(area, filled, outline):
            return views.Shape_Ellipse(views.Ellipse(views.Area(*area), fill(filled), stroke(outline)))
        case own.Path(points, outline, filled, closed):
            return views.Shape_Path(
                views.Path([views.Point(*at) for at in points], closed, fill(filled), stroke(outline))
            )
        case own.PlacedText(at, written, angle):
            return views.Shape_Text(views.PlacedText(views.Point(*at), text(written), angle))
        case own.PlacedImage(area, name, angle):
            return views.Shape_Image(views.PlacedImage(views.Area(*area), views.Image(name, None), angle))
    raise TypeError(f"a canvas takes shapes, and not a {type(given).__name__}")


WIDGETS: dict[str, Callable[..., views.Widget]] = {
    "row": views.Widget_Row,
    "column": views.Widget_Column,
    "wrap": views.Widget_Wrap,
    "overlay": views.Widget_Overlay,
    "scroll": views.Widget_Scroll,
    "text": lambda given: views.Widget_Text(text(given)),
    "button": views.Widget_Button,
    "toggle": views.Widget_Toggle,
    "slider": lambda *values: views.Widget_Slider(views.Slider(*values)),
    "text_input": lambda *values: views.Widget_TextInput(views.TextInput(*values)),
    "grid": grid,
    "image": lambda name: views.Widget_Image(views.Image(name, None)),
    "meter": lambda fraction, name: views.Widget_Meter(views.Meter(fraction, color(name))),
    "countdown": lambda since, until, name: views.Widget_Countdown(views.Countdown(since, until, color(name))),
    "canvas": lambda *shapes: views.Widget_Canvas(list(map(shape, shapes))),
}


def style(node: own.Node) -> views.Style:
    props = node.props
    padding = props.get("padding", 0)
    padding_x, padding_y = padding if isinstance(padding, tuple) else (padding, padding)
    return views.Style(
        props.get("width"),
        props.get("height"),
        props.get("grow", 0),
        padding_x,
        padding_y,
        props.get("gap", 0),
        views.Align[props.get("align", "stretch").upper()],
        views.Justify[props.get("justify", "start").upper()],
        views.Point(*props.get("offset", (0, 0))),
        fill(props.get("fill")),
        stroke(props.get("border")),
        props.get("radius", 0),
        props.get("opacity", 1),
    )


def control(node: own.Node) -> views.Control | None:
    props = node.props
    if "id" not in props:
        return None
    gestures = views.Gestures(0)
    for name in props.get("gestures", () if node.widget in FIELDS else ("click",)):
        gestures |= views.Gestures[name.upper()]
    return views.Control(props["id"], props.get("enabled", True), props.get("selected", False), gestures)


def note(index: int, props: own.Props) -> staging.Note:
    given: Any = props
    traits = staging.Traits(0)
    for name in ("modal", "follows_end"):
        traits |= staging.Traits[name.upper()] if given.get(name) else staging.Traits(0)
    motion = staging.Motion(props["key"], MOTION_MILLIS, 0, None) if "key" in props else None
    return staging.Note(index, traits, motion, 0, None, None, None)


def flatten(view: own.View) -> tuple[views.View, list[staging.Note]]:
    nodes: list[views.Node] = []
    notes: list[staging.Note] = []

    def add(node: own.Node) -> int:
        index, props = len(nodes), node.props
        widget = WIDGETS[node.widget](*node.values)
        nodes.append(views.Node(widget, style(node), [], props.get("label"), props.get("tooltip"), control(node)))
        if "key" in props or "modal" in props or "follows_end" in props:
            notes.append(note(index, props))
        nodes[index].children = [add(child) for child in node.children if child is not None]
        return index

    add(view.root)
    return views.View(view.width, view.height, fill(view.background), nodes), notes
