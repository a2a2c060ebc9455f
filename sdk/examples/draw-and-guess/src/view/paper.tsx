// Paints the drawing.

import { circle, type Point, path, type Shape } from "parlor";
import { COLORS, type Drawing, type Line, PAPER, WIDTHS } from "../drawing.ts";
import { type Part, placed } from "./scene.ts";

/** Making a line's shapes costs more than handing them over, so they are kept while the paper keeps its size. */
let kept = { side: 0, shapes: new WeakMap<Line, Shape[]>() };

export function Paper({ scene: { context, table, isDrawer }, box, drawing }: Part & { drawing: Drawing }) {
  if (kept.side !== box.width) kept = { side: box.width, shapes: new WeakMap() };
  const shapes = drawing.lines.map((line) => {
    const known = kept.shapes.get(line);
    if (known) return known;
    const made = shapesOf(line, box.width / PAPER);
    kept.shapes.set(line, made);
    return made;
  });
  const label = isDrawer || !("drawer" in table.phase) ? "Paper" : `Drawing by ${context.nick(table.phase.drawer)}`;
  return (
    <canvas
      {...placed(box)}
      fill="#ffffff"
      border={{ width: 1, color: "muted" }}
      label={label}
      id={isDrawer ? "paper" : undefined}
      pointer
    >
      {shapes}
    </canvas>
  );
}

/** A path's ends are square, so each gets a dot. A joined line begins under that of the line before. */
export function shapesOf(line: Line, scale: number): Shape[] {
  const color = (COLORS[line.color] ?? COLORS[0]).value;
  const width = (WIDTHS[line.width] ?? WIDTHS[0]).value * scale;
  const numbers = line.points;
  const points: Point[] = [];
  for (let at = 0; at < numbers.length; at += 2) {
    points.push({ x: (numbers[at] as number) * scale, y: (numbers[at + 1] as number) * scale });
  }
  const dot = ({ x, y }: Point) => circle({ x, y, radius: width / 2, fill: color });
  const shapes = [dot(points.at(-1) as Point)];
  if (points.length > 1) shapes.push(path({ points, stroke: { width, color } }));
  if (points.length > 1 && !line.joined) shapes.push(dot(points[0] as Point));
  return shapes;
}
