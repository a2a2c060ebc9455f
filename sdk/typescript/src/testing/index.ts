// Plays a game's built module in a test, in the host's sandbox, on the host's engine and in simulated time.
//
// Whatever a host would hold against the game throws here: an exception, a limit, or an answer that is invalid.

/// <reference types="node" />

import type { Game } from "../game.ts";
import type { GameTypes } from "../table.ts";
import { Driver } from "./driver.ts";
import { Player, type Tell, Viewer } from "./viewer.ts";

export { type Player, Refused, type Sight, type Viewer } from "./viewer.ts";

export interface MatchSetup {
  /** Two, if the game allows. */
  seats?: number;
  /** The room's options. Those left out have their defaults. */
  options?: Record<string, unknown>;
  /** The same seed gives the same match. */
  seed?: number;
  /** The level of each seat that a bot plays, as in `{ 1: "Careful" }`. */
  bots?: Record<number, string>;
  /** Makes it a correspondence match with this many days for a move. The harness does not count them down. */
  days?: number;
  /** Milliseconds each way between a person's screen and the host. A refusal then comes too late to throw. */
  lag?: number;
  /** Every player's settings. */
  settings?: Record<string, unknown>;
  /** Gives every player an upright phone in place of a window. */
  phone?: boolean;
  language?: string;
  /** The game's folder or its module. By default it is the one that `npm test` has built. */
  game?: string;
}

/** How a match ended, as the host records it. */
export interface Result {
  /** From first to last, each with the seats that share it. A void match has none. */
  places: number[][];
  /** By seat, or empty. */
  scores: (number | null)[];
  reason: string | null;
}

interface Status {
  now: number;
  seats: number;
  awaiting: number[] | null;
  outcome: { ranking?: number[][]; void?: string } | null;
  results: { seats: { score?: number }[]; reason: string | null } | null;
}

const HOUR = 3_600_000;
let matches = 0;

type Untyped = { type: string; [field: string]: unknown };
// biome-ignore lint/suspicious/noExplicitAny: Any referee's state will do.
type TypesOf<Played> = Played extends Game<infer G extends GameTypes, any> ? G : { action: Untyped; message: Untyped };

/** Starts a match. With `startMatch<typeof game>()`, its actions and messages have the game's types. */
export function startMatch<Played>(setup?: MatchSetup): Match<TypesOf<Played>["action"], TypesOf<Played>["message"]> {
  return new Match(setup);
}

export class Match<Action = Untyped, Message = Untyped> {
  /** What the game has logged, as in `INFO the deck is empty`. */
  readonly log: string[] = [];
  readonly spectator: Viewer<Message>;
  readonly #tell: Tell;

  constructor({ game = process.env.PARLOR_GAME ?? ".", ...setup }: MatchSetup = {}) {
    const [driver, number] = [Driver.of(game), matches++];
    driver.ask({ start: [number, setup] }, this.log);
    this.#tell = (command) => driver.ask({ tell: [number, command] }, this.log) as never;
    this.spectator = new Viewer(this.#tell, null);
  }

  player(seat: number): Player<Action, Message> {
    return new Player(this.#tell, seat);
  }

  /** By seat. Their nicks are Ada, Bao, Chloé, Dmitri, Esi, Farid, Greta, Hiro, and then Player 9 and so on. */
  get players(): Player<Action, Message>[] {
    return Array.from({ length: this.#status().seats }, (_, seat) => this.player(seat));
  }

  /** The match time in milliseconds. */
  get now(): number {
    return this.#status().now;
  }

  /** Whose move it is, or null in a game that does not say. */
  get awaiting(): number[] | null {
    return this.#status().awaiting;
  }

  /** Null while the match runs. */
  get result(): Result | null {
    const { outcome, results } = this.#status();
    const scores = results?.seats.map(({ score }) => score ?? null) ?? [];
    return outcome && { places: outcome.ranking ?? [], scores, reason: outcome.void ?? results?.reason ?? null };
  }

  advance(millis: number): void {
    this.#tell({ advance: millis });
  }

  /** Plays on until a person is awaited or the match is over, for ten minutes at most. */
  letBotsMove(): void {
    this.#tell("let_bots_move");
  }

  /** Lets the bots and the timers end the match. It throws if they do not within this much match time. */
  finish(millis = HOUR): Result {
    this.#tell({ finish: millis });
    return this.result as Result;
  }

  /** Someone takes a new seat, in a game with late joining. */
  join(): Player<Action, Message> {
    return this.player(this.#tell("join"));
  }

  /** The referee's whole state, secrets included. */
  snapshot(): unknown {
    return JSON.parse(this.#tell({ read: "snapshot" }));
  }

  /** The most that the module has used of each limit, as `parlor-dev check` reports it. A test file's matches share it. */
  limits(): Record<string, { used: number; limit: number; share: number }> {
    return this.#tell({ read: "limits" });
  }

  /** Does what a host's restart does: a new referee restores the snapshot, and every screen and bot starts again. */
  restore(): void {
    this.#tell("restore");
  }

  /** Moves the match to another version of the game, given as its folder or its module. */
  swap(game: string): void {
    this.#tell({ swap: game });
  }

  #status(): Status {
    return this.#tell({ read: "status" });
  }
}
