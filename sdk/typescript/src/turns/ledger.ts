// All that the referee of a turn game remembers, and what each viewer is told of it.

import { toJson, Written } from "../glue/text.ts";
import type { Outcome } from "../outcome.ts";
import type { Step } from "../referee.ts";
import type { Seat } from "../table.ts";
import type { Clocks } from "./clocks.ts";
import type { Requests } from "./requests.ts";
import { type Entry, jsonOf, type Rules, readBy, type Update, type Wire } from "./rulebook.ts";

/** These names are in the snapshots of running matches, which a game's `migrate` cannot reach. Never change them. */
export interface Ledger {
  game: unknown;
  seats: number;
  rewind: number;
  isCorrespondence: boolean;
  gone: Seat[];
  /** Those of `gone` that a bot plays. */
  bots: Seat[];
  clocks?: Clocks;
  requests: Requests;
  log: Entry[];
  outcome: Outcome | null;
}

export const allSeats = (seats: number): Seat[] => Array.from({ length: seats }, (_, seat) => seat);

/** Whether the seat's own player is still in the match. */
export const hasStayed = ({ gone, requests }: Ledger, seat: Seat): boolean =>
  !gone.includes(seat) && !requests.resigned.includes(seat);

export const isPlayed = (ledger: Ledger, seat: Seat): boolean => hasStayed(ledger, seat) || ledger.bots.includes(seat);

/** The message for each of these viewers. Writing JSON is most of what a move costs, so little is written twice. */
export function updates(
  rules: Rules,
  ledger: Ledger,
  awaiting: readonly Seat[],
  lines: readonly Entry[],
  viewers: readonly (Seat | null)[],
): Update[] {
  const { game, outcome, seats, clocks } = ledger;
  const requests = rules.requests && ledger.requests;
  const common: Omit<Update, "state"> = { type: "state", outcome, seats, awaiting, clocks, requests };
  const head = JSON.stringify(common).slice(0, -1);
  const states = rules.conceal && concealed(rules, game, viewers);
  return viewers.map((viewer, index) => {
    const log = lines.length > 0 ? `,"log":${JSON.stringify(lines.map((line) => readBy(line, viewer)))}` : "";
    return new Written(`${head}${log},"state":${states ? (states[index] ?? null) : jsonOf(game)}}`) as never;
  });
}

/** The JSON of what each viewer may see. */
function concealed(rules: Rules, game: unknown, viewers: readonly (Seat | null)[]): string[] {
  const before = jsonOf(game);
  const seen = viewers.map((viewer) => rules.conceal?.(game, viewer));
  const write = writerSharing(game);
  // Comparing once costs less than giving `conceal` a copy for each viewer.
  if (write(game) !== before) {
    throw new Error("`conceal` has changed the state. Return a new object, as in { ...state, deck: [] }.");
  }
  return seen.map(write);
}

type Fields = Record<string, unknown>;

const hasOnlyFields = (value: unknown): value is Fields =>
  !!value && Object.getPrototypeOf(value) === Object.prototype && !(value as Fields).toJSON;

/** Gives the same text as `toJson`, but writes only once each field that a value has in common with `whole`. */
function writerSharing(whole: unknown): (value: unknown) => string {
  const original: Fields = Object(whole);
  const shared: Record<string, string> = Object.create(null);
  const field = (key: string, part: unknown) => {
    const json = toJson(part, "A message");
    return json ? `,${JSON.stringify(key)}:${json}` : "";
  };
  return (value) => {
    if (!hasOnlyFields(value)) return toJson(value, "A message");
    let json = "";
    for (const key in value) {
      const part = value[key];
      if (part === original[key]) shared[key] ??= field(key, part);
      json += part === original[key] ? shared[key] : field(key, part);
    }
    return `{${json.slice(1)}}`;
  };
}

/** Sends everyone the present state and the new lines of the log, in one message unless there are secrets. */
export function announce(
  rules: Rules,
  ledger: Ledger,
  awaiting: readonly Seat[],
  lines: readonly Entry[],
  step: Step<Wire>,
): void {
  const hasSecrets = rules.conceal || lines.some((line) => line.secret !== undefined);
  const viewers = hasSecrets ? [null, ...allSeats(ledger.seats)] : [null];
  updates(rules, ledger, awaiting, lines, viewers).forEach((update, index) => {
    step.send(viewers[index] ?? (hasSecrets ? "spectators" : "everyone"), update);
  });
}
