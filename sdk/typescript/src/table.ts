// What screens and bots share: the options, the time and their own actions.

import type { Random } from "./random.ts";

/** A place in a match, from 0 to 63 in order of joining. */
export type Seat = number;

/** Milliseconds since the match started. It stands still while the match is paused or the host is down. */
export type MatchTime = number;

/** Names the JSON that a game's parts exchange: `interface Race { action: Action; message: Message }`. */
export interface GameTypes {
  /** What a player does. */
  action: { type: string };
  /** What the referee says. */
  message: { type: string };
  /** The values of the manifest's `options`. Screens and bots do not get the secret ones. */
  options?: object;
  /** The values of the manifest's `settings`. */
  settings?: object;
}

/** One of the viewer's own actions that the referee's messages do not account for yet. */
export interface Pending<Action> {
  readonly at: MatchTime;
  readonly action: Action;
}

/** What a screen or a bot knows of its match, and its way to act. */
export interface Table<G extends GameTypes> {
  /** The present, as well as this machine knows it. It never decreases. */
  readonly now: MatchTime;
  /** The room's options, without the secret ones. */
  readonly options: G["options"];
  /** The days for a move, in a correspondence room. */
  readonly daysPerMove: number | undefined;
  /** How far before the present the host accepts a stamp, in milliseconds. */
  readonly rewind: number;
  /** Whether the message being handled is part of the catch-up, and so not worth a sound or an animation. */
  readonly catchingUp: boolean;
  /** The actions that the messages so far, the one being handled included, do not account for, oldest first. */
  readonly pending: readonly Pending<G["action"]>[];
  /** Sends an action, stamped with the present or with the time at which the player made it. */
  act(action: G["action"], at?: MatchTime): void;
}

/** What a screen and a bot both do. Either can be thrown away and opened again, with the catch-up as its first news. */
export interface Listener<G extends GameTypes> {
  /** Takes a message from the referee. */
  message(message: G["message"]): void;
  /** One of its own actions was refused, and is no longer pending. */
  refused?(action: G["action"], reason: string): void;
  /** Moves on to the present. It is called after each batch of messages and input, and at `wakeAt`. */
  advance?(): void;
  /** When `advance` must run even if nothing happens. Ask for the present to slice long work. */
  wakeAt?(): MatchTime | null | undefined;
}

/** A player that runs on the host and knows only what its seat is told. */
export interface Bot<G extends GameTypes> extends Listener<G> {
  /** Thinks and acts, when a whole batch of messages is in and at `wakeAt`. */
  advance(): void;
}

export interface BotContext<G extends GameTypes> extends Table<G> {
  readonly seat: Seat;
  /** An index into the manifest's `botLevels`. */
  readonly level: number;
  /** The bot's own randomness, unrelated to the referee's. `Math.random` draws from it too. */
  readonly random: Random;
  /** The fuel that its last call used, and that one call may use. There is none in the first call. */
  readonly lastCost: { readonly used: number; readonly limit: number } | undefined;
}
