// The kinds of node. Each is a function of its props and its children, and a JSX element of the same name.

import type { staging, views } from "../contract.ts";
import type { MatchTime } from "../table.ts";
import { type Color, toColor } from "./color.ts";
import { type Child, type Node, node, type Props, toTime, type WidgetProps } from "./node.ts";
import { expectNumbers, type GridProps, type TextStyle, toGrid, toImage, toText } from "./parts.ts";
import type { Shape } from "./shapes.ts";

type Control = Props & { id: string; label: string };
type Sized = Props & { width: number; height: number };
/** The children of a `text`, which are joined. */
export type Words = string | number | boolean | null | undefined | readonly Words[];
/** The children of a `canvas`. */
export type Shapes = Shape | false | null | undefined | readonly Shapes[];

const isShown = (child: unknown) => child !== null && child !== undefined && typeof child !== "boolean";
const shown = (children: readonly unknown[]) => children.flat(64).filter(isShown);

function toNode(child: unknown): Node {
  if (typeof child !== "object") return text({}, child as string);
  if ((child as Node).widget) return child as Node;
  throw new TypeError("A child must be a node or text. A shape belongs in a `canvas`.");
}

function container<More = unknown>(tag: "row" | "column" | "wrap" | "overlay" | "scroll" | "button") {
  const widget = { tag };
  return (props: Props & More, ...children: Child[]): Node =>
    node(widget, props as Props & WidgetProps, shown(children).map(toNode));
}

/** Children from left to right. */
export const row = container("row");

/** Children from top to bottom. */
export const column = container("column");

/** A row that continues on further lines. */
export const wrap = container("wrap");

/** Children on top of each other, the last in front. Those without a size fill it, unless it has an `align`. */
export const overlay = container("overlay");

/** A column that scrolls. With `followsEnd` it stays at its end as it grows, unless the player has scrolled away. */
export const scroll = container<{ followsEnd?: boolean }>("scroll");

/** A button, which gives `clicked`. It shows its label unless it has children. */
export const button = container<Control>("button");

/** Something with two sides, such as a card: its last child is its back. With `motion` it flips when `side` changes. */
export const twoSided = container<{ side: staging.Side }>("overlay");

/** A modal panel in the middle of a veil. Put it last in an `overlay`, over what it should cover. */
export function dialog(props: Props, ...children: Child[]): Node {
  const panel = column({ gap: 12, padding: 16, align: "center", fill: "surface", radius: 12, ...props }, children);
  return column({ centered: true, fill: "#00000080", modal: true }, panel);
}

/** Nothing, which takes up the spare room of its row or column. */
export function space(props: Props = {}): Node {
  return row({ grow: 1, ...props });
}

/** Text that wraps. With `countsDownTo` it shows the time left in its place, as `4:59`, and the client animates it. */
export function text(props: Props & TextStyle & { countsDownTo?: MatchTime }, ...words: Words[]): Node {
  const content = words.length === 1 && typeof words[0] === "string" ? words[0] : shown(words).join("");
  return node({ tag: "text", val: toText(content, props) }, props);
}

/** A switch with its label, which gives `toggled`. */
export function toggle(props: Control & { on: boolean }): Node {
  return node({ tag: "toggle", val: !!props.on }, props);
}

/** A slider, which gives `slid`. */
export function slider(props: Control & { value: number; min: number; max: number; step?: number }): Node {
  const { value, min, max, step = 0 } = props;
  expectNumbers(value + min + max + step, "A slider's value, range and step");
  return node({ tag: "slider", val: { value, min, max, step } }, props);
}

/** A line to type in, which gives `edited` and `submitted`. What is typed stays until `value` changes between views. */
export function textInput(props: Control & Partial<views.TextInput>): Node {
  const { value = "", placeholder = props.label, maxChars = 100 } = props;
  return node({ tag: "text-input", val: { value: value.toWellFormed(), placeholder, maxChars } }, props);
}

/** A board. With `byCell`, dragging, dropping and hovering go by cell, and a cell with an image or a text can be held. */
export function grid(props: Props & GridProps & { byCell?: boolean }): Node {
  return node({ tag: "grid", val: toGrid(props) }, props);
}

/** An image asset, scaled to the given size. `tint` multiplies its colours. */
export function image(props: Sized & { asset: string; tint?: Color }): Node {
  return node({ tag: "image", val: toImage(props.asset, props.tint) }, props);
}

/** A bar that is filled to `fraction`, from 0 to 1. */
export function meter(props: Props & { fraction: number; color?: Color }): Node {
  expectNumbers(props.fraction, "The fractions of meters");
  return node({ tag: "meter", val: { fraction: props.fraction, color: toColor(props.color ?? "accent") } }, props);
}

/** The time left as a number and a bar. The client animates it, so the screen need not redraw. */
export function countdown(props: Props & { from: MatchTime; until: MatchTime; color?: Color }): Node {
  const val = { from: toTime(props.from), until: toTime(props.until), color: toColor(props.color ?? "accent") };
  return node({ tag: "countdown", val }, props);
}

/** Shapes from back to front, placed from the canvas's top left corner and clipped to its size. */
export function canvas(props: Sized, ...shapes: Shapes[]): Node {
  return node({ tag: "canvas", val: shown(shapes) as Shape[] }, props);
}
