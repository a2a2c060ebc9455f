// What the room's owner chooses, what players send, and what the referee tells them.

import { type ActionOf, actions, fields, is, type ValuesOf } from "parlor";
import { COLORS, type Drawing, type Edit, LINE_POINTS, MARGIN, PAPER, WIDTHS } from "./drawing.ts";
import type { Remark } from "./feed.ts";
import { CHOICES, type Turn } from "./rules.ts";

export const GUESS_CHARS = 40;

export const options = fields({
  rounds: { kind: "integer", label: "Rounds", help: "Everyone draws once in a round.", min: 1, max: 6, default: 2 },
  seconds: { kind: "integer", label: "Seconds to draw", min: 30, max: 180, default: 80 },
  words: {
    kind: "text",
    label: "Your own words",
    help: "Put commas between them, or paste a list. When they run out, the game's follow.",
    secret: true,
  },
  mix: { kind: "choice", label: "Offer your words", choices: { first: "First", mixed: "One in each choice" } },
});

const points = is.array(is.integer(-MARGIN, PAPER + MARGIN), 2 * LINE_POINTS);

export const readAction = actions({
  choose: { index: is.integer(0, CHOICES - 1) },
  // A character can have a length of 2.
  say: { text: is.string(2 * GUESS_CHARS) },
  line: {
    color: is.integer(0, COLORS.length - 1),
    width: is.integer(0, WIDTHS.length - 1),
    joined: is.boolean,
    points,
  },
  extend: { points },
  undo: {},
  clear: {},
});

export type Action = ActionOf<typeof readAction>;

/** What everyone may know of the match. */
export interface Table {
  round: number;
  /** Those who have not left. `gained` is in this turn. */
  players: { seat: number; score: number; gained: number }[];
  phase:
    | ({ name: "choosing" } & Turn)
    | ({ name: "drawing"; hint: string[] } & Turn)
    | ({ name: "showing"; word: string } & Turn)
    | { name: "waiting" | "over" };
}

export type Message =
  /** `secret` has the drawer's choices, or the word for those who know it. */
  | { type: "table"; table: Table; secret: string[] }
  | { type: "paper"; drawing: Drawing; feed: Remark[] }
  | { type: "remark"; remark: Remark }
  | Edit;

export interface DrawAndGuess {
  action: Action;
  message: Message;
  options: ValuesOf<typeof options>;
}
