// What nodes and shapes share: text, images and grids.

import type { views } from "../contract.ts";
import { type Color, type Stroke, toColor, toFill, toStroke } from "./color.ts";

export interface TextStyle {
  /** The height of the font. The default is 16. */
  size?: number;
  font?: views.Font;
  /** The default is the theme's `text`. */
  color?: Color;
  /** Of the lines of a node; on a canvas, about the text's position. */
  align?: views.Align;
}

/** How a cell of a grid is drawn. An empty one draws nothing. */
export interface Look {
  fill?: Color;
  border?: Stroke;
  radius?: number;
  /** Lights and shades the edges like a block's, from 0 (flat) to 1. */
  bevel?: number;
  /** Text in the middle of the cell, in the `textStyle`. */
  text?: string;
  textStyle?: TextStyle;
  /** An image asset that fills the cell. */
  image?: string;
  tint?: Color;
}

/** Square cells, which stay crisp and even at any scale. */
export interface GridProps {
  columns: number;
  /** From one cell to the next. */
  pitch: number;
  /** How much of the pitch is left free between cells. */
  gap?: number;
  /** At most 256. */
  looks: readonly Look[];
  /** Indices into `looks`, row by row from the top. */
  cells: ArrayLike<number>;
}

/**
 * Takes the sum of some numbers, which is finite only if all are. The engine would trap without a word at an
 * `undefined`, and the host could not say where a NaN came from.
 */
export function expectNumbers(sum: number, what: string): void {
  if (!Number.isFinite(sum)) throw new TypeError(`${what} must be finite numbers.`);
}

export function toText(content: string, style: TextStyle): views.Text {
  const { size = 16, font = "regular", color = "text", align = "start" } = style;
  return { content: content.toWellFormed(), size, font, color: toColor(color), align };
}

export function toImage(asset: string, tint: Color | undefined): views.Image {
  if (typeof asset !== "string") throw new TypeError(`An image needs the name of an asset, and has ${asset}.`);
  return { asset, tint: toFill(tint) };
}

function toLook({ fill, border, radius = 0, bevel = 0, text, textStyle = {}, image, tint }: Look): views.CellLook {
  return {
    fill: toFill(fill),
    border: toStroke(border),
    radius,
    bevel,
    text: text ? toText(text, textStyle) : null,
    image: image ? toImage(image, tint) : null,
  };
}

export function toGrid({ columns, pitch, gap = 0, looks, cells }: GridProps): views.Grid {
  if (looks.length > 256) throw new RangeError(`A grid has at most 256 looks, and this one has ${looks.length}.`);
  if (columns >>> 0 !== columns) throw new RangeError(`A grid cannot have ${columns} columns.`);
  expectNumbers(pitch + gap, "A grid's pitch and gap");
  return { columns, pitch, gap, looks: looks.map(toLook), cells: new Uint8Array(cells) };
}
