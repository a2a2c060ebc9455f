// Colours, fixed or from the player's theme.

import type { views } from "../contract.ts";

/** `#rgb`, `#rrggbb` or `#rrggbbaa`, or a colour of the player's light or dark theme. */
export type Color = `#${string}` | views.ThemeColor;

/** A line along an edge. */
export interface Stroke {
  width: number;
  color: Color;
}

const THEME: Record<views.ThemeColor, 0> = { text: 0, muted: 0, surface: 0, raised: 0, accent: 0, good: 0, bad: 0 };
/** Reading a colour costs much fuel, and a view has the same few again and again. */
const known = new Map<Color, views.Color>();

export function toColor(color: Color): views.Color {
  let read = known.get(color);
  if (!read) {
    read = Object.hasOwn(THEME, color) ? { tag: "theme", val: color as views.ThemeColor } : readHex(color);
    if (known.size >= 1024) known.clear();
    known.set(color, read);
  }
  return read;
}

function readHex(color: string): views.Color {
  if (!/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(color)) {
    throw new TypeError(`"${color}" is no colour. Write #rrggbb, or one of ${Object.keys(THEME).join(", ")}.`);
  }
  const digits = color.length > 5 ? color.slice(1) : color.slice(1).replace(/./g, "$&$&");
  // The engine hands a u32 over as a signed number, and would cut one from 2^31 up down to the largest of those.
  return { tag: "rgba", val: Number.parseInt(digits.padEnd(8, "f"), 16) | 0 };
}

export const toFill = (color: Color | undefined) => (color ? toColor(color) : null);

export const toStroke = (stroke: Stroke | undefined): views.Stroke | null =>
  stroke ? { width: stroke.width, color: toColor(stroke.color) } : null;

const hex = (rgba: number): Color => `#${(rgba >>> 0).toString(16).padStart(8, "0")}`;
const clamp = (share: number) => Math.max(0, Math.min(1, share));

/** The colour `share` of the way from one to the other. Theme colours do not blend: the nearer one is taken. */
export function mix(from: Color, to: Color, share: number): Color {
  const [a, b, part] = [toColor(from), toColor(to), clamp(share)];
  if (a.tag === "theme" || b.tag === "theme") return share < 0.5 ? from : to;
  const channel = (shift: number) =>
    Math.round(((a.val >>> shift) & 255) * (1 - part) + ((b.val >>> shift) & 255) * part) << shift;
  return hex(channel(24) | channel(16) | channel(8) | channel(0));
}

/** A colour with its opacity multiplied by `factor`, from 0 to 1. A theme colour stays as it is. */
export function alpha(color: Color, factor: number): Color {
  const read = toColor(color);
  return read.tag === "theme" ? color : hex((read.val & ~255) | Math.round((read.val & 255) * clamp(factor)));
}
