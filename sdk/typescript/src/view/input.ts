// What a player does to a view.

import type { staging, views } from "../contract.ts";

/** A cell of a grid, counted from the top left. */
export type Cell = views.Cell;

/** Something that the player did. `id` is that of a node, or for `pressed` and `released` of a manifest's control. */
export type Input = { id: string } & (
  | { type: "pressed" | "released" }
  | { type: "clicked" }
  | { type: "cell-clicked"; column: number; row: number }
  | { type: "toggled"; on: boolean }
  | { type: "slid"; value: number }
  | { type: "edited" | "submitted"; text: string }
  /** Places are from the node's top left corner. */
  | { type: "pointer-down" | "pointer-up"; x: number; y: number; button: views.PointerButton }
  | { type: "pointer-move"; x: number; y: number }
  /** `by` is how far the content should move. */
  | { type: "wheel"; x: number; y: number; by: views.Point }
  /** Cells are given for a grid that goes `byCell`. */
  | { type: "picked-up" | "hovered"; cell: Cell | null }
  | { type: "dropped"; target: string; from: Cell | null; to: Cell | null }
  | { type: "drag-cancelled" | "unhovered" }
);

export function readInput({ id, gesture }: views.Input | staging.Input): Input {
  switch (gesture.tag) {
    case "cell-clicked":
      return { type: gesture.tag, id, ...gesture.val };
    case "toggled":
      return { type: gesture.tag, id, on: gesture.val };
    case "slid":
      return { type: gesture.tag, id, value: gesture.val };
    case "edited":
    case "submitted":
      return { type: gesture.tag, id, text: gesture.val };
    case "pointer":
      return readPointer(id, gesture.val);
    case "picked-up":
    case "hovered":
      return { type: gesture.tag, id, cell: gesture.val };
    case "dropped-on":
      return { type: "dropped", id, target: gesture.val, from: null, to: null };
    case "cell-dropped":
      return { type: "dropped", id, ...gesture.val };
    default:
      return { type: gesture.tag, id };
  }
}

function readPointer(id: string, { at: { x, y }, change }: views.Pointer): Input {
  if (change.tag === "move") return { type: "pointer-move", id, x, y };
  if (change.tag === "wheel") return { type: "wheel", id, x, y, by: change.val };
  return { type: change.tag === "press" ? "pointer-down" : "pointer-up", id, x, y, button: change.val };
}
