// A game's rules as the referee, the screen and the bot all use them, with the author's types set aside.

import { actions, type Check } from "../actions.ts";
import { toJson } from "../glue/text.ts";
import type { Outcome } from "../outcome.ts";
import type { Random } from "../random.ts";
import type { MatchTime, Seat } from "../table.ts";
import type { Clocks, TimeControl } from "./clocks.ts";
import type { Aside, Requests } from "./requests.ts";
import type { MoveRule, Turn, TurnRules } from "./rules.ts";

export type Move = { type: string };
type Takes = Record<string, Check<unknown>>;
export type Rules = TurnRules<unknown, Record<string, Takes>, unknown, object, object, unknown>;

/** A line of the game log. */
export interface LogLine {
  /** Whose nick goes before the text. */
  seat?: Seat;
  text: string;
}

/** A line as the referee keeps it, with what its own seat reads in place of the text. */
export type Entry = LogLine & { secret?: string };

/** The one message of a turn game, which is sent after every change and as the catch-up. */
export interface Update<Seen = unknown> {
  type: "state";
  state: Seen;
  outcome: Outcome | null;
  seats: number;
  awaiting: readonly Seat[];
  clocks?: Clocks;
  requests?: Requests;
  /** The new lines. A catch-up has the last hundred. */
  log?: LogLine[];
}

export interface Wire {
  action: Move | Aside;
  message: Update;
  options: object;
}

/** How many lines of the log a viewer who comes late is given. */
export const KEPT_LINES = 100;

/** A state is never changed once it has been written: the rules always get a copy. */
let written: { state: unknown; json: string } | undefined;

/** Writing JSON is most of what a move costs, so the text of the latest state is kept. */
export function jsonOf(state: unknown): string {
  if (!written || written.state !== state) written = { state, json: toJson(state, "The state") };
  return written.json;
}

/** It shares nothing and has only what a snapshot would, so a restart changes nothing for the rules. */
export const copy = (state: unknown): unknown => JSON.parse(jsonOf(state));

export const readBy = ({ seat, text, secret }: Entry, viewer: Seat | null): LogLine => ({
  seat,
  text: seat === viewer ? (secret ?? text) : text,
});

/** A turn that holds back what the rules did with it, since the move may yet be refused. */
export class Tentative implements Turn {
  readonly lines: Entry[] = [];
  control: TimeControl | undefined;

  constructor(
    readonly seat: Seat,
    readonly seats: number,
    readonly now: MatchTime,
    readonly random: Random,
  ) {}

  log = (seat: Seat | null, text: string, secret?: string) => {
    this.lines.push({ seat: seat ?? undefined, text, secret });
  };

  startClocks = (control: TimeControl) => {
    this.control = control;
  };
}

export class Rulebook {
  /** Makes a move of what a player sent, with its fields in one order, or says why it is none. */
  readonly read: (sent: Move) => Move | string;
  readonly hasMovesOutOfTurn: boolean;
  readonly #moves = new Map<string, Exclude<MoveRule<unknown, Takes>, (...all: never) => unknown>>();

  constructor(readonly rules: Rules) {
    for (const [type, rule] of Object.entries(rules.moves)) {
      this.#moves.set(type, typeof rule === "function" ? { play: rule } : rule);
    }
    this.read = actions(Object.fromEntries([...this.#moves].map(([type, rule]) => [type, rule.takes ?? {}])));
    this.hasMovesOutOfTurn = [...this.#moves.values()].some((rule) => rule.outOfTurn);
  }

  awaited(state: unknown): readonly Seat[] {
    const seats = this.rules.awaits(state);
    return typeof seats === "number" ? [seats] : seats;
  }

  isOutOfTurn(move: Move): boolean {
    return this.#moves.get(move.type)?.outOfTurn ?? false;
  }

  /** Makes a move in place, whoever's turn it is. Returns the refusal, after which the state is of no use. */
  play(state: unknown, move: Move, turn: Turn): string | undefined {
    const rule = this.#moves.get(move.type);
    const refusal = rule ? rule.play(state, turn, move) : `There is no move "${move.type}".`;
    return typeof refusal === "string" ? refusal : undefined;
  }

  /** The state after a move, or its refusal. The referee and the screen both go through here. */
  after(state: unknown, move: Move, turn: Turn): { state: unknown } | string {
    if (!this.isOutOfTurn(move) && !this.awaited(state).includes(turn.seat)) return "It is not your move.";
    const next = copy(state);
    return this.play(next, move, turn) ?? { state: next };
  }
}
