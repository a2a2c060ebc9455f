// Free drawing: the children of a `canvas`. A shape never changes, so keep one that stays the same between views.

import type { views } from "../contract.ts";
import { type Color, type Stroke, toFill, toStroke } from "./color.ts";
import { expectNumbers, type GridProps, type TextStyle, toGrid, toImage, toText } from "./parts.ts";

export type Shape = views.Shape;
export type Point = views.Point;
/** `x` and `y` are the top left corner. */
export type Area = views.Area;

interface Paint {
  fill?: Color;
  stroke?: Stroke;
}

function toArea(area: Area): Area {
  expectNumbers(area.x + area.y + area.width + area.height, "A shape's place and size");
  return area;
}

function toPoint(point: Point): Point {
  expectNumbers(point.x + point.y, "A shape's x and y");
  return point;
}

/** `fadeTo` blends the fill from top to bottom. `blur` softens its edge over that width, for glows and shadows. */
export function rectangle(props: Area & Paint & { radius?: number; fadeTo?: Color; blur?: number }): Shape {
  const { fill, stroke, radius = 0, fadeTo, blur = 0 } = props;
  const val = {
    area: toArea(props),
    radius,
    fill: toFill(fill),
    fadeTo: toFill(fadeTo),
    blur,
    stroke: toStroke(stroke),
  };
  return { tag: "rectangle", val };
}

/** The ellipse that fills an area. */
export function ellipse(props: Area & Paint): Shape {
  return { tag: "ellipse", val: { area: toArea(props), fill: toFill(props.fill), stroke: toStroke(props.stroke) } };
}

/** A circle around a centre. */
export function circle({ x, y, radius, fill, stroke }: Point & Paint & { radius: number }): Shape {
  return ellipse({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius, fill, stroke });
}

/** Straight lines from point to point. With a `fill` it is `closed` by default. The points are not copied. */
export function path(props: Paint & { points: readonly Point[]; closed?: boolean }): Shape {
  const { points, fill, stroke, closed = fill !== undefined } = props;
  let sum = 0;
  for (const { x, y } of points) sum += x + y;
  expectNumbers(sum, "The x and y of a path's points");
  return { tag: "path", val: { points, closed, fill: toFill(fill), stroke: toStroke(stroke) } };
}

/** An image asset. `angle` turns it clockwise about its centre, in radians. */
export function sprite(props: Area & { asset: string; tint?: Color; angle?: number }): Shape {
  return {
    tag: "image",
    val: { area: toArea(props), image: toImage(props.asset, props.tint), angle: props.angle ?? 0 },
  };
}

/** Text, centred on `y`. It starts at `x`, unless it has an `align`. `angle` turns it about that point. */
export function caption(props: Point & TextStyle & { angle?: number }, content: string): Shape {
  return { tag: "text", val: { at: toPoint(props), text: toText(content, props), angle: props.angle ?? 0 } };
}

/** A grid with its top left corner at the given place. */
export function tiles(props: Point & GridProps): Shape {
  return { tag: "grid", val: { at: toPoint(props), grid: toGrid(props) } };
}
