// The part of a game that a player sees and steers.

import type { screen } from "./contract.ts";
import type { GameTypes, Listener, MatchTime, Seat, Table } from "./table.ts";
import type { Input } from "./view/input.ts";
import type { View } from "./view/node.ts";

/** What one viewer sees and does. It runs on the player's machine, so it can show their own action at once. */
export interface Screen<G extends GameTypes> extends Listener<G> {
  /** Takes the player's input, in the order made. A spectator's arrives too, but their actions go nowhere. */
  input?(input: Input): void;
  /** What to show now. It must change nothing. */
  view(): View;
}

/** Who sits in a seat. */
export type Player = Readonly<screen.Player>;

/** A screen's view of the platform. Its fields change between calls, so read them when you need them. */
export interface ScreenContext<G extends GameTypes> extends Table<G> {
  /** The viewer's seat, or `null` for a spectator. */
  readonly viewer: Seat | null;
  /** By seat. */
  readonly players: readonly Player[];
  /** The player's values for the manifest's `settings`. */
  readonly settings: G["settings"];
  /** The time of the view that the player was looking at. Stamp a reflex with it, and what they saw is judged. */
  readonly shownAt: MatchTime;
  /** The width over the height of the area that the view is scaled into. */
  readonly aspect: number;
  /** That area in CSS pixels, which tell a phone from a monitor. Both are 0 until the screen is on display. */
  readonly area: { readonly width: number; readonly height: number };
  /** Whether the player uses a finger, and so has no hover and needs larger controls. */
  readonly touch: boolean;
  /** Whether the match changes ratings, so that help such as hints should be off. */
  readonly rated: boolean;
  /** The player's language, as a tag such as `en` or `pt-BR`. */
  readonly language: string;
  /** What the manifest's translation into that language has for a text, or else the text. Values fill each `{}`. */
  translate(text: string, ...values: (string | number)[]): string;
  /** The nick of a seat's player, cut with an ellipsis to `maxChars`. It is empty for a seat that is not known yet. */
  nick(seat: Seat, maxChars?: number): string;
  /** The names of the keys that the player has bound to a control, for hints. */
  keys(control: string): readonly string[];
  /** Plays a sound asset at a volume from 0 to 1, unless the screen is catching up. */
  play(asset: string, volume?: number): void;
  /** Tells a player who is in another window that it is their move. */
  requestAttention(): void;
}
