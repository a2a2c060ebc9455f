"""What the dice game does not use of the package, run natively against the bindings that its build has written."""

import runpy
import sys
import unittest
from pathlib import Path

from parlor import Field
from parlor import input as inputs
from parlor import view as v
from parlor.testing import Match


class PackageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        Match()
        sys.path.append("target/bindings")
        cls.checker = staticmethod(runpy.run_path(next(Path("target").rglob("answers.py")))["checker"])

    def test_every_node_and_shape_has_the_type_of_the_contract(self):
        from parlor.exports.views import WIDGETS, flatten, staging, views

        area, words = (0, 0, 9, 9), v.Text("A")
        shapes = [v.Rectangle(area, "#102030"), v.Ellipse(area, stroke=(1, "good")), v.Path([(0, 0), (1, 1)])]
        root = v.column(
            v.row(v.wrap(v.text(5)), None, v.overlay(v.image("logo"), modal=True), padding=(1, 2)),
            v.scroll(v.meter(0.5), v.countdown(0, 99.5), key="log"),
            v.button(id="b", label="B"),
            v.toggle(True, id="t", label="T"),
            v.slider(1, 0, 9, id="s", label="S"),
            v.text_input(id="i", label="I"),
            v.grid([[0, 1], [1, 0]], [v.Look(text=words), v.Look(image="logo")], 20, id="g", gestures=["drag", "drop"]),
            v.canvas(*shapes, v.PlacedText((1, 1), words), v.PlacedImage(area, "logo")),
        )
        flat, notes = flatten(v.View(9, 9, root, background="#10203040"))
        self.assertEqual((self.checker(views.View)(flat), self.checker(list[staging.Note])(notes)), (None, None))
        self.assertEqual(len({type(node.widget) for node in flat.nodes}), len(WIDGETS))
        self.assertEqual(flat.background, views.Color_Rgba(0x10203040))
        self.assertEqual([node.control.gestures.value for node in flat.nodes if node.control], [1, 0, 0, 0, 6])
        self.assertEqual([(note.node, note.traits.value, bool(note.motion)) for note in notes], [(4, 1, 0), (6, 0, 1)])

    def test_fields_and_input_are_converted(self):
        from parlor.exports.about import about, field
        from parlor.exports.input import read_input, views

        kinds = [field(Field("k", "K", takes)).kind for takes in (bool, str, list, range(1, 4), {"a": "A"})]
        self.assertEqual((len(set(map(type, kinds))), kinds[3].value), (5, about.IntegerField(1, 3, None)))
        release = views.Pointer(views.Point(1, 2), views.PointerChange_Release(views.PointerButton.MIDDLE))
        for gesture, read in [
            (views.Gesture_CellClicked(views.Cell(1, 2)), inputs.CellClicked("n", 1, 2)),
            (views.Gesture_Pointer(release), inputs.Pointer("n", "release", 1, 2, "middle")),
            (views.Gesture_Released(), inputs.Released("n")),
        ]:
            self.assertEqual(read_input(views.Input("n", gesture)), read)

    def test_mistakes_in_a_view_are_named(self):
        self.assertRaisesRegex(TypeError, "no `colour`", lambda: v.row(colour="red"))
        self.assertRaisesRegex(TypeError, "not a str", lambda: v.row("Hello"))
