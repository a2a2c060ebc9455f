// What the author of a turn game writes. docs/authors/typescript-turns.md is the manual.

import type { Checked } from "../actions.ts";
import type { Asset } from "../assets.ts";
import type { Manifest, ValuesOf } from "../manifest.ts";
import type { Outcome } from "../outcome.ts";
import type { Random } from "../random.ts";
import type { Refusal } from "../referee.ts";
import type { MatchTime, Seat } from "../table.ts";
import type { Input } from "../view/input.ts";
import type { View } from "../view/node.ts";
import type { TimeControl } from "./clocks.ts";
import type { Request } from "./requests.ts";
import type { Scene } from "./scene.ts";

/** What the rules may use beside the state. Its functions can be taken out of it: `(state, { seat, log }) => …`. */
export interface Turn {
  /** Who makes the move, joins or leaves. At the start and at a deadline it is 0. */
  readonly seat: Seat;
  /** How many seats have been taken. */
  readonly seats: number;
  readonly now: MatchTime;
  /** The match's chance. A move that uses it is not shown until the referee has made it. */
  readonly random: Random;
  /** Adds a line to the game log, after the nick of `seat`. That seat alone is sent `secret` in place of `text`. */
  log(seat: Seat | null, text: string, secret?: string): void;
  /** Gives every seat a clock, which runs while it is awaited. A correspondence match has none. */
  startClocks(control: TimeControl): void;
}

/** One type of move. It changes the state in place, or returns why it is refused, and then nothing has changed. */
export type MoveRule<State, Takes> =
  | ((state: State, turn: Turn) => Refusal)
  | {
      /** A check for each of its fields, such as `is.integer(0, 8)`. A move that fails one never reaches `play`. */
      takes?: Takes;
      /** A seat may make it while it is not awaited, as to call a bluff. */
      outOfTurn?: boolean;
      play(state: State, turn: Turn, fields: Checked<Takes>): Refusal;
    };

/** The union of a game's moves, such as `{ type: "mark"; cell: number } | { type: "pass" }`. */
export type MoveOf<Moves> = {
  [Type in keyof Moves & string]: Plain<{ type: Type } & Checked<Moves[Type]>>;
}[keyof Moves & string];

type Plain<T> = { [K in keyof T]: T[K] };
type Maybe<T> = T | null | undefined | false;

/** What a player's leaving means: the match ends, goes on without that seat, or goes on with the strongest bot in it. */
export type Departure = "forfeit" | "play-on" | "bot";

/** A tree search that plays the match out this many times, or a function that chooses a move at once. */
export type BotLevel<Seen, Move> = { playouts: number } | ((state: Seen, bot: Thinker) => Maybe<Move>);

export interface Thinker {
  readonly seat: Seat;
  readonly random: Random;
}

/**
 * A turn game. `State` is plain JSON, and `Seen` is what a viewer is sent of it. All types are inferred from the top
 * down, so write `start`, `moves`, `conceal` and `draft` before the functions that depend on them.
 */
export interface TurnRules<State, Moves, Seen = State, Options = object, Settings = object, Draft = undefined> {
  /** Correspondence is allowed unless it says otherwise. Its bot levels are the keys of `bots`. */
  manifest: Omit<Manifest, "options" | "settings" | "botLevels"> & { options?: Options; settings?: Settings };
  /** The state in which a match begins. */
  start(turn: Turn & { readonly options: ValuesOf<Options> }): State;
  /** Whose move it is. Anyone else's is refused. Everyone is told, so it must give no secret away. */
  awaits(state: State): Seat | readonly Seat[];
  /** By their `type`. */
  moves: { [Type in keyof Moves]: MoveRule<State, Moves[Type]> };
  /** How the match ended, once it has. */
  outcome(state: State): Maybe<Outcome>;
  /** Gives what a viewer, who is `null` for a spectator, is sent in place of the state. It must change nothing. */
  conceal?(state: State, viewer: Seat | null): Seen;
  /** A seat's legal moves, for `scene.choice` and the search. A move's own rule must still refuse any other. */
  legal?(state: State | Seen, seat: Seat): readonly NoInfer<MoveOf<Moves>>[];

  /** Makes what a player has chosen or typed toward their next move. It never leaves their machine. */
  draft?(): Draft;
  /** What a viewer sees. */
  view(state: Seen, scene: Scene<MoveOf<Moves>, Draft, ValuesOf<Options>, ValuesOf<Settings>>): View;
  /** Turns input into a move, or into a change to `scene.draft`. A `scene.choice` needs none of this. */
  input?(
    state: Seen,
    scene: Scene<MoveOf<Moves>, Draft, ValuesOf<Options>, ValuesOf<Settings>>,
    input: Input,
    // biome-ignore lint/suspicious/noConfusingVoidType: A function that only changes the draft returns nothing.
  ): Maybe<NoInfer<MoveOf<Moves>>> | void;
  /** The sound asset to play when the state on display changes. */
  sound?(state: Seen, before: Seen): Maybe<string>;

  /** By the name of their level, weakest first. */
  bots?: Readonly<Record<string, BotLevel<Seen, NoInfer<MoveOf<Moves>>>>>;
  /** Before each playout, makes a whole state that could be true from a copy of what the bot was sent. */
  guess?(state: Seen, bot: Thinker): NoInfer<State>;
  /** Ends a playout as soon as it gives a state's worth to a seat, from 0 to 1. A long game needs it. */
  judge?(state: State, seat: Seat): number | undefined;

  /** What players may ask for beside their moves. `scene.requests()` has the buttons. */
  requests?: readonly Request[];
  /** The move to make for a seat whose clock has run out. Without one, or if it is refused, the seat forfeits. */
  outOfTime?(state: State, seat: Seat): Maybe<NoInfer<MoveOf<Moves>>>;
  /** When `timedOut` is due. In a correspondence match it counts only while nobody is awaited. */
  deadline?(state: State): MatchTime | null | undefined;
  /** The deadline has passed. This must move or clear it. */
  timedOut?(state: State, turn: Turn): void;
  /** A new seat was taken in a game with `lateJoin`. */
  joined?(state: State, turn: Turn): void;
  /** A player has left or resigned. The default is `forfeit`, and resigning is that too where this says `bot`. */
  left?(state: State, turn: Turn): Departure;
  /** How the match ends when these seats forfeit it. By default they are last, and the others share first place. */
  forfeited?(state: State, seats: readonly Seat[]): Maybe<Outcome>;

  /** Says what is wrong with a room's options, beyond what the manifest lets the platform check. */
  checkOptions?(options: ValuesOf<Options>): Refusal;
  /** Raise this from 1 when the state changes its shape, and convert the old one in `migrate`. */
  stateVersion?: number;
  /** Converts a state of this version to the next one's. If it throws, the match finishes on the old module. */
  // biome-ignore lint/suspicious/noExplicitAny: The old state's type is gone from the source.
  migrate?(state: any, version: number): unknown;
  /** The images and sounds that the game names. */
  assets?(): readonly Asset[];
  /** The picture on the game's card, best 320 by 180. */
  cover?(): View;
}
