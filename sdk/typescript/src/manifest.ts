// What a game says about itself.

import type { about } from "./contract.ts";

/** A game's name, seats, options and controls. */
export interface Manifest {
  /** Lower-case letters, digits and hyphens. All versions of a game share it. */
  id: string;
  version: string;
  title: string;
  /** One line for the game's card. */
  summary?: string;
  /** The rules for a newcomer, as plain text with a blank line between paragraphs. */
  howToPlay?: string;
  /** How many can play: a number, or the least and the most, up to 64. The default is 2. */
  seats?: number | readonly [min: number, max: number];
  /** The default is `when-full`. */
  start?: about.StartRule;
  /** A free seat can be taken while a match runs. */
  lateJoin?: boolean;
  /** After a restart of the host, the match waits for its players before the clock runs again. */
  realTime?: boolean;
  /** How long the seat of an absent player is kept. The default is 60. */
  holdSeconds?: number;
  /** How far before the present the host accepts a stamp. The default is 400. */
  rewindMillis?: number;
  /** The replay of a finished match holds the seed, all options and every event, so it shows what any seat saw. */
  revealsInReplays?: boolean;
  neverRated?: boolean;
  /** A match can be played over days. That needs the referee's `awaiting`. */
  correspondence?: boolean;
  /** What the owner of a room chooses, by key. */
  options?: Readonly<Record<string, RoomOption>>;
  /** What each player chooses for their own screen, by key. */
  settings?: Readonly<Record<string, Field>>;
  /** What a player does with keys, by id. Keys are physical, by their `KeyboardEvent.code`: `KeyZ`, `ArrowLeft`. */
  controls?: Readonly<Record<string, { label: string; keys: readonly string[] }>>;
  /** The buttons of a touch screen for each thumb: rows of the ids of controls, from the top, with `""` for a gap. */
  pad?: { left: readonly (readonly string[])[]; right: readonly (readonly string[])[] };
  /** The names of the bot's strengths, weakest first. */
  botLevels?: readonly string[];
  /** By a tag such as `de` or `pt-BR`: what to show for texts of the manifest, of outcomes and of `translate`. */
  translations?: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

/** An option or a setting. The client makes the form, and the platform checks the value and fills in the default. */
export type Field = { label: string; help?: string } & (
  | { kind: "toggle"; default?: boolean }
  | { kind: "integer"; min: number; max: number; default?: number }
  /** Labels by value. The first is the default, and JavaScript puts keys that are whole numbers first, in order. */
  | { kind: "choice"; choices: Readonly<Record<string, string>> }
  | { kind: "text" }
  /** A list of strings, typed with spaces or commas between them. */
  | { kind: "words" }
);

export type RoomOption = Field & {
  /** Only the referee learns the value. Everyone sees that it is set. */
  secret?: boolean;
  /** Any value but the default makes the match unrated. */
  unrates?: boolean;
  /** A form shows it only when asked. */
  folded?: boolean;
};

type Value<F> = F extends { kind: "toggle" }
  ? boolean
  : F extends { kind: "integer" }
    ? number | (F extends { default: number } ? never : undefined)
    : F extends { choices: infer Choices }
      ? `${keyof Choices & (string | number)}`
      : (F extends { kind: "words" } ? string[] : string) | undefined;

/** The values of some `fields`. One that has no default, or is secret, may be `undefined`. */
export type ValuesOf<Fields> = {
  -readonly [K in keyof Fields]: Value<Fields[K]> | (Fields[K] extends { secret: true } ? undefined : never);
};

/**
 * Declares options or settings so that `ValuesOf` can give the type of their values.
 *
 *     const options = fields({ laps: { kind: "integer", label: "Laps", min: 1, max: 9, default: 3 } });
 *     type Options = ValuesOf<typeof options>;
 */
export function fields<const Fields extends Record<string, RoomOption>>(declared: Fields): Fields {
  return declared;
}
