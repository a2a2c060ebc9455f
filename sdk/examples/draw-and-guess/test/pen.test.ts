// What the pen makes of a pointer's positions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, BLANK, check, type Drawing, type Edit, MARGIN, PAPER } from "../src/drawing.ts";
import { Pen, type Point } from "../src/pen.ts";

/** Draws a stroke, with a batch for every five positions. The referee must accept each edit. */
function stroke(positions: Point[], width = 0, before = BLANK): Drawing {
  const pen = new Pen(positions[0] as Point, { color: 0, width }, before.ink);
  const edits = positions.flatMap((at, index): Edit[] => {
    pen.move(at);
    return index % 5 === 4 ? pen.take() : [];
  });
  return [...edits, ...pen.lift()].reduce((drawing, edit) => {
    assert.equal(check(drawing, edit), undefined);
    return apply(drawing, edit);
  }, before);
}

function circling(count: number, turns = 1): Point[] {
  const angles = Array.from({ length: count + 1 }, (_, index) => (2 * Math.PI * turns * index) / count);
  return angles.map((angle) => ({ x: 1000 + 500 * Math.cos(angle), y: 1000 + 500 * Math.sin(angle) }));
}

const zigzag = (count: number) => Array.from({ length: count }, (_, at) => ({ x: 100 + (at % 2) * 900, y: at % 2000 }));
const pointsOf = (drawing: Drawing) => drawing.lines.flatMap((line) => line.points).length / 2;

test("a slow circle is thinned, a quick one is rounded, and both stay on course", () => {
  for (const [positions, leeway] of [
    [200, 2],
    [16, 12],
  ] as const) {
    const drawing = stroke(circling(positions));
    assert.ok(pointsOf(drawing) > 30 && pointsOf(drawing) < 90, `${pointsOf(drawing)} points of ${positions}`);
    for (const { points } of drawing.lines) {
      for (let at = 0; at < points.length; at += 2) {
        const radius = Math.hypot((points[at] ?? 0) - 1000, (points[at + 1] ?? 0) - 1000);
        assert.ok(Math.abs(radius - 500) <= leeway, `a radius of ${radius}`);
      }
    }
  }
});

test("a tap is a dot, and a stroke that leaves the paper stays out of sight", () => {
  assert.deepEqual(stroke([{ x: 5.2, y: 7 }]).lines[0]?.points, [5, 7]);
  const leaving = stroke([0, 9000].map((step) => ({ x: 50 + step, y: 50 - step })));
  assert.deepEqual(leaving.lines[0]?.points.slice(-2), [PAPER + MARGIN, -MARGIN]);
});

test("one undo takes a whole stroke, however many lines it has, and gives its ink back", () => {
  const first = stroke(circling(20));
  for (const second of [stroke(circling(400, 6), 0, first), stroke(zigzag(9), 2, first)]) {
    assert.ok(second.lines.length > first.lines.length + 3);
    assert.deepEqual(apply(second, { type: "undo" }), first);
  }
});

test("the pen stops when the ink is used up", () => {
  for (const width of [0, 2]) assert.ok(stroke(zigzag(9000), width).ink < 20);
});
