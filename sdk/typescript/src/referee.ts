// The part of a game that holds its rules.

import type { Outcome } from "./outcome.ts";
import type { Random } from "./random.ts";
import type { GameTypes, MatchTime, Seat } from "./table.ts";

/** Why something is not allowed, in words for the player, or nothing if it is. */
// biome-ignore lint/suspicious/noConfusingVoidType: A function that never refuses returns nothing.
export type Refusal = string | undefined | void;

/** Who gets a message. `except` is everyone else, spectators included. */
export type Audience =
  | Seat
  | readonly Seat[]
  | "everyone"
  | "seats"
  | "spectators"
  | { readonly except: Seat | readonly Seat[] }
  | { readonly seats: readonly Seat[]; readonly spectators: boolean };

/** How a match begins. */
export interface Setup<G extends GameTypes> {
  /** How many seats are taken. */
  readonly seats: number;
  /** The room's options, secret ones included. */
  readonly options: G["options"];
  /** How far before the present a stamp can be, in milliseconds. */
  readonly rewind: number;
  /** The days for a move in a correspondence room. The platform keeps that time, so leave the game's clocks off. */
  readonly daysPerMove: number | undefined;
}

/** Collects what one event causes. */
export interface Step<G extends GameTypes> {
  /** The present. It never decreases. */
  readonly now: MatchTime;
  /** When the player made the action, within the rewind window before `now`. For other events it is `now`. */
  readonly at: MatchTime;
  /** The match's randomness, which the SDK keeps in the snapshot. `Math.random` draws from it too. */
  readonly random: Random;
  /** Sends a message as it is now: later changes to it do not matter. */
  send(to: Audience, message: G["message"]): void;
  /** Sends a message to every seat and the spectators. */
  broadcast(message: G["message"]): void;
  /** Ends the match after this event. */
  finish(outcome: Outcome): void;
}

/**
 * The only authority over a match: a deterministic state machine that runs on the host. Its functions change `State`
 * in place. That is all it may remember, and is plain JSON, since it is the snapshot. A secret stays one by not being
 * sent.
 */
export interface Referee<G extends GameTypes, State> {
  /** Raise this from 1 when the state changes its shape, and convert the old one in `migrate`. */
  stateVersion?: number;
  /** Converts a state of this version to the next one's. If it throws, the match finishes on the old module. */
  // biome-ignore lint/suspicious/noExplicitAny: The old state's type is gone from the source.
  migrate?(state: any, version: number): unknown;
  /** Says what is wrong with a room's options, beyond what the manifest lets the platform check. */
  checkOptions?(options: G["options"]): Refusal;
  /** Makes an action of what a player sent, which can be any object, or refuses it. `actions` makes this function. */
  readAction(sent: { type: string; [field: string]: unknown }): G["action"] | string;
  /** Begins a match at time 0. */
  start(setup: Setup<G>, step: Step<G>): State;
  /** Handles an action, or returns why not. A refusal undoes nothing, so check before you change. */
  act(state: State, seat: Seat, action: G["action"], step: Step<G>): Refusal;
  /** When to call `wake`. It is asked after every event. To a deadline, add the rewind window. */
  wakeAt?(state: State): MatchTime | null | undefined;
  /** The time from `wakeAt` has come, or passed. */
  wake?(state: State, step: Step<G>): void;
  /** A new seat was taken in a game with `lateJoin`. Its player gets the catch-up. */
  joined?(state: State, seat: Seat, step: Step<G>): void;
  /** The player lost their connection. The seat is held. */
  away?(state: State, seat: Seat, step: Step<G>): void;
  /** The player who was away has returned. */
  back?(state: State, seat: Seat, step: Step<G>): void;
  /** The player is gone for good. */
  left(state: State, seat: Seat, step: Step<G>): void;
  /** Whose move it is. It is asked after every event. */
  awaiting?(state: State): readonly Seat[] | null | undefined;
  /** The seats that the game's strongest bot plays once their player has left. Whoever left is ranked last. */
  botSeats?(state: State): readonly Seat[];
  /** The messages that bring a fresh viewer, who is `null` for a spectator, to the present. It must change nothing. */
  catchUp(state: State, viewer: Seat | null, now: MatchTime): readonly G["message"][];
}
