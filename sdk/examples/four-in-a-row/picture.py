"""The view of a board."""

from wit_world.imports import views

from rules import COLUMNS, ROWS, Board

PITCH = 56.0
DISC_COLORS = [views.Color_Rgba(0xE5484DFF), views.Color_Rgba(0xF5C542FF)]
TEXT_COLOR = views.Color_Theme(views.ThemeColor.TEXT)


def view(board: Board, heading: str, can_move: bool) -> views.View:
    """A view is a flat list of nodes, and the first is its root."""
    page = node(views.Widget_Column())
    page.children = [1, 2]
    page.style.gap = 16.0

    title = node(views.Widget_Text(views.Text(heading, 24.0, views.Font.BOLD, TEXT_COLOR, views.Align.CENTER)))

    fills: list[views.Color] = [*DISC_COLORS, views.Color_Theme(views.ThemeColor.RAISED)]
    looks = [views.CellLook(fill, None, PITCH / 2, 0.0, None, None) for fill in fills]
    discs = [board.disc(column, row) for row in reversed(range(ROWS)) for column in range(COLUMNS)]
    cells = bytes(len(DISC_COLORS) if disc is None else disc for disc in discs)
    grid = node(views.Widget_Grid(views.Grid(COLUMNS, PITCH, 6.0, looks, cells)))
    grid.label = "Board"
    grid.control = views.Control("board", can_move, False, views.Gestures.CLICK)

    return views.View(480.0, 440.0, None, [page, title, grid])


def node(widget: views.Widget) -> views.Node:
    style = views.Style(
        width=None,
        height=None,
        grow=0.0,
        padding_x=0.0,
        padding_y=0.0,
        gap=0.0,
        align=views.Align.CENTER,
        justify=views.Justify.CENTER,
        offset=views.Point(0.0, 0.0),
        fill=None,
        border=None,
        radius=0.0,
        opacity=1.0,
    )
    return views.Node(widget, style, children=[], label=None, tooltip=None, control=None)
