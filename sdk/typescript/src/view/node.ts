// A view's nodes and what every one of them can be given. They are kept in the contract's form, to save fuel.

import type { staging, views } from "../contract.ts";
import type { MatchTime } from "../table.ts";
import { type Color, type Stroke, toFill, toStroke } from "./color.ts";
import { expectNumbers } from "./parts.ts";

/** A whole picture, in units of its own. Text of size 16 reads well in one of about 800 by 600. */
export interface View {
  width: number;
  height: number;
  /** Fills the window behind the view. Without it the player's theme shows. */
  background?: Color;
  /** It fills the view. */
  root: Node;
  /** When the picture next changes by itself. Any time up to the present means on every frame. */
  redrawAt?: MatchTime | null;
  /** The manifest's controls that do nothing now. The on-screen pad leaves them out. */
  idleControls?: readonly string[];
}

/** One element of a view. It never changes, so one that is made once can be used in many views and places. */
export interface Node extends views.Node {
  readonly nested: readonly Node[];
  readonly note: Omit<staging.Note, "node"> | undefined;
}

/** A string or a number is shown as text. Booleans, `null` and `undefined` are left out. */
export type Child = Node | string | number | boolean | null | undefined | readonly Child[];

/** When a node's place, size, opacity, angle or side differs from the view before, the client animates the change. */
export interface Motion {
  /** Names the node from one view to the next. It is unique in its view. */
  key: string;
  /** The default is 200. */
  millis?: number;
  delay?: number;
  /** When the key is new, the node sets out from the one with this key. Without it, it fades in. */
  from?: string;
}

/** What any node takes. Layout follows CSS flexbox. */
export interface Props {
  width?: number;
  height?: number;
  /** The node's share of its parent's spare room. */
  grow?: number;
  padding?: number;
  paddingX?: number;
  paddingY?: number;
  /** Between children. */
  gap?: number;
  /** Places the children across the main axis; in an overlay, vertically. The default is `stretch`. */
  align?: views.Align;
  /** Places the children along the main axis; in an overlay, horizontally. */
  justify?: views.Justify;
  /** Puts the children in the middle, both ways. */
  centered?: boolean;
  /** Moves the node and its children after layout, so that nothing else moves. */
  offset?: views.Point;
  /** Turns them clockwise about the centre, in radians, after layout. */
  angle?: number;
  fill?: Color;
  border?: Stroke;
  radius?: number;
  /** From 0 to 1, for the node and its children. */
  opacity?: number;
  /** A key, or a key with more. */
  motion?: string | Motion;

  /** What assistive technology calls the node. One with an `id` needs it. */
  label?: string;
  tooltip?: string;
  /** Makes the node take input, which comes with this id. It is unique in the view. */
  id?: string;
  disabled?: boolean;
  /** Shown and announced as chosen. */
  selected?: boolean;
  /** Gives `clicked`; on a grid, `cell-clicked`. */
  clickable?: boolean;
  /** Can be dragged onto a `dropTarget`, which gives `picked-up`, and then `dropped` or `drag-cancelled`. */
  draggable?: boolean;
  dropTarget?: boolean;
  /** Gives `pointer-down`, `pointer-move`, `pointer-up` and `wheel`. */
  pointer?: boolean;
  /** Gives `hovered` and `unhovered`. A finger cannot hover, so offer another way too. */
  hoverable?: boolean;
  /** Only the controls within this node take input, and the first of them gets the focus. */
  modal?: boolean;
  /** A click on the node also puts this text on the clipboard. */
  copies?: string;
}

/** What only some widgets take. */
export interface WidgetProps {
  followsEnd?: boolean;
  byCell?: boolean;
  side?: staging.Side;
  countsDownTo?: MatchTime;
}

const NONE: readonly never[] = [];
const ORIGIN = { x: 0, y: 0 };

/** A time for the contract, where it is whole and not negative. */
export function toTime(time: MatchTime): bigint {
  if (!Number.isFinite(time)) throw new RangeError(`${time} is no time in milliseconds.`);
  return BigInt(time > 0 ? Math.ceil(time) : 0);
}

export function node(widget: views.Widget, props: Props & WidgetProps, nested: readonly Node[] = NONE): Node {
  const { padding = 0, centered, label, id } = props;
  const style: views.Style = {
    width: props.width ?? null,
    height: props.height ?? null,
    grow: props.grow ?? 0,
    paddingX: props.paddingX ?? padding,
    paddingY: props.paddingY ?? padding,
    gap: props.gap ?? 0,
    align: props.align ?? (centered ? "center" : "stretch"),
    justify: props.justify ?? (centered ? "center" : "start"),
    offset: props.offset ?? ORIGIN,
    fill: toFill(props.fill),
    border: toStroke(props.border),
    radius: props.radius ?? 0,
    opacity: props.opacity ?? 1,
  };
  return {
    widget,
    style,
    children: NONE,
    label: label?.toWellFormed() ?? null,
    tooltip: props.tooltip?.toWellFormed() ?? null,
    control: id === undefined ? null : toControl(id, props, widget.tag === "button"),
    nested,
    note: toNote(props),
  };
}

function toControl(id: string, props: Props, isButton: boolean): views.Control {
  const { clickable = isButton, draggable = false, dropTarget = false, pointer = false } = props;
  const gestures = { click: clickable, drag: draggable, drop: dropTarget, pointer };
  return { id, enabled: !props.disabled, selected: !!props.selected, gestures };
}

function toNote(props: Props & WidgetProps): Node["note"] {
  const { motion, angle, side, countsDownTo, copies, modal, followsEnd, hoverable, byCell } = props;
  if (
    !(motion || angle || side || copies || modal || followsEnd || hoverable || byCell || countsDownTo !== undefined)
  ) {
    return undefined;
  }
  return {
    traits: { modal: !!modal, followsEnd: !!followsEnd, hover: !!hoverable, cells: !!byCell },
    motion: motion ? toMotion(typeof motion === "string" ? { key: motion } : motion) : null,
    angle: angle ?? 0,
    side: side ?? null,
    countsDownTo: countsDownTo === undefined ? null : toTime(countsDownTo),
    copies: copies ?? null,
  };
}

function toMotion({ key, millis = 200, delay = 0, from }: Motion): staging.Motion {
  return { key, millis: Math.max(0, Math.round(millis)), delay: Math.max(0, Math.round(delay)), from: from ?? null };
}

/** Flattens a view's tree, and adds its nodes' notes to `notes`. */
export function toView(view: View, notes: staging.Note[]): views.View {
  if (!view?.root?.widget) throw new TypeError("A view is an object with a width, a height and a node as its root.");
  expectNumbers(view.width + view.height, "A view's width and height");
  const nodes: views.Node[] = [];
  flatten(view.root, nodes, notes);
  return { width: view.width, height: view.height, background: toFill(view.background), nodes };
}

function flatten(node: Node, nodes: views.Node[], notes: staging.Note[]): number {
  const index = nodes.push(node) - 1;
  if (node.note) notes.push({ node: index, ...node.note });
  if (node.nested.length > 0) {
    const { widget, style, label, tooltip, control } = node;
    const children = node.nested.map((child) => flatten(child, nodes, notes));
    nodes[index] = { widget, style, children, label, tooltip, control };
  }
  return index;
}
