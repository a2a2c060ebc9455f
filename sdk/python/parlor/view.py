"""What a screen shows: a tree of nodes, laid out as by CSS flexbox, in units that the client scales to fit."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypedDict, Unpack

#: `#RRGGBB`, `#RRGGBBAA`, or one of the theme's: text, muted, surface, raised, accent, good or bad.
Color = str
#: A width and a colour.
Stroke = tuple[float, Color]
Point = tuple[float, float]
#: Left, top, width and height.
Area = tuple[float, float, float, float]
Align = Literal["start", "center", "end", "stretch"]


class Props(TypedDict, total=False):
    """What any node can have."""

    width: float
    height: float
    #: Its share of its parent's spare room.
    grow: float
    padding: float | Point
    gap: float
    #: Places the children across the main axis.
    align: Align
    justify: Literal["start", "center", "end", "space_between"]
    offset: Point
    fill: Color
    border: Stroke
    radius: float
    opacity: float
    #: Makes it take input. It then needs a `label`, which is what a screen reader calls it.
    id: str
    label: str
    tooltip: str
    #: By default a node with an `id` takes clicks.
    gestures: Sequence[Literal["click", "drag", "drop", "pointer"]]
    enabled: bool
    selected: bool
    #: The client animates the node from where the one with this key was in the view before.
    key: str
    #: Only its own controls take input.
    modal: bool
    #: A `scroll` stays at its end as it grows.
    follows_end: bool


@dataclass(frozen=True)
class Text:
    content: str
    size: float = 16
    color: Color = "text"
    font: Literal["regular", "bold", "monospace"] = "regular"
    align: Align = "start"


@dataclass(frozen=True)
class Look:
    """How some cells of a grid look."""

    _: KW_ONLY
    fill: Color | None = None
    border: Stroke | None = None
    radius: float = 0
    bevel: float = 0
    text: Text | None = None
    image: str | None = None


@dataclass(frozen=True)
class Rectangle:
    area: Area
    fill: Color | None = None
    stroke: Stroke | None = None
    radius: float = 0


@dataclass(frozen=True)
class Ellipse:
    area: Area
    fill: Color | None = None
    stroke: Stroke | None = None


@dataclass(frozen=True)
class Path:
    points: Sequence[Point]
    stroke: Stroke | None = None
    #: Only a convex path is filled correctly.
    fill: Color | None = None
    closed: bool = False


@dataclass(frozen=True)
class PlacedText:
    at: Point
    text: Text
    angle: float = 0


@dataclass(frozen=True)
class PlacedImage:
    area: Area
    image: str
    angle: float = 0


Shape = Rectangle | Ellipse | Path | PlacedText | PlacedImage


@dataclass(frozen=True)
class Node:
    widget: str
    props: Props
    #: What the widget shows.
    values: tuple[object, ...] = ()
    #: None stands for nothing, so that a child can be conditional.
    children: Sequence["Node | None"] = ()

    def __post_init__(self) -> None:
        if unknown := self.props.keys() - Props.__optional_keys__:
            raise TypeError(f"a node has no `{min(unknown)}`")
        for child in self.children:
            if not isinstance(child, Node | None):
                raise TypeError(f"a child must be a node, such as `text(...)`, and not a {type(child).__name__}")


@dataclass(frozen=True)
class View:
    width: float
    height: float
    root: Node
    _: KW_ONLY
    background: Color | None = None
    #: When the picture next changes by itself. Any time up to the present means on every frame.
    redraw_at: int | None = None


def row(*children: Node | None, **props: Unpack[Props]) -> Node:
    return Node("row", props, children=children)


def column(*children: Node | None, **props: Unpack[Props]) -> Node:
    return Node("column", props, children=children)


def wrap(*children: Node | None, **props: Unpack[Props]) -> Node:
    """A row that continues on further lines."""
    return Node("wrap", props, children=children)


def overlay(*children: Node | None, **props: Unpack[Props]) -> Node:
    """Children on top of each other, the last in front."""
    return Node("overlay", props, children=children)


def scroll(*children: Node | None, **props: Unpack[Props]) -> Node:
    """A column that scrolls when its children are too tall."""
    return Node("scroll", props, children=children)


def text(
    content: object, size: float = 16, color: Color = "text", *, bold: bool = False, **props: Unpack[Props]
) -> Node:
    """Its `align` places its lines."""
    font: Literal["regular", "bold"] = "bold" if bold else "regular"
    return Node("text", props, (Text(str(content), size, color, font, props.get("align", "start")),))


def button(*children: Node | None, **props: Unpack[Props]) -> Node:
    """Without children it shows its `label`."""
    return Node("button", props, children=children)


def toggle(on: bool, **props: Unpack[Props]) -> Node:
    return Node("toggle", props, (on,))


def slider(value: float, least: float, most: float, step: float = 0, **props: Unpack[Props]) -> Node:
    return Node("slider", props, (value, least, most, step))


def text_input(value: str = "", placeholder: str = "", max_chars: int = 200, **props: Unpack[Props]) -> Node:
    """The client keeps what is typed until a view has another `value` than the one before."""
    return Node("text_input", props, (value, placeholder, max_chars))


def grid(rows: Sequence[Sequence[int]], looks: Sequence[Look], pitch: float, **props: Unpack[Props]) -> Node:
    """Square cells, from the top, each an index into `looks`. The `pitch` includes the `gap`."""
    return Node("grid", props, (rows, looks, pitch, props.get("gap", 0)))


def image(name: str, **props: Unpack[Props]) -> Node:
    return Node("image", props, (name,))


def meter(fraction: float, color: Color = "accent", **props: Unpack[Props]) -> Node:
    return Node("meter", props, (fraction, color))


def countdown(since: float, until: float, color: Color = "accent", **props: Unpack[Props]) -> Node:
    """The client animates it, so the screen need not redraw."""
    return Node("countdown", props, (round(since), round(until), color))


def canvas(*shapes: Shape, **props: Unpack[Props]) -> Node:
    """Shapes from back to front."""
    return Node("canvas", props, shapes)
