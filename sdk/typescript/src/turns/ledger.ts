// All that the referee of a turn game remembers, and what each viewer is told of it.

import { Written } from "../glue/text.ts";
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

/** The message for each of these viewers. */
export function updates(
  rules: Rules,
  ledger: Ledger,
  awaiting: readonly Seat[],
  lines: readonly Entry[],
  viewers: readonly (Seat | null)[],
): Update[] {
  const { game, outcome, seats, clocks } = ledger;
  const requests = rules.requests && ledger.requests;
  // Comparing once costs less than giving `conceal` a copy for each viewer.
  const before = rules.conceal && jsonOf(game);
  const made = viewers.map((viewer): Update => {
    const state = rules.conceal ? rules.conceal(game, viewer) : game;
    const log = lines.length > 0 ? lines.map((line) => readBy(line, viewer)) : undefined;
    return { type: "state", state, outcome, seats, awaiting, clocks, requests, log };
  });
  if (before && before !== JSON.stringify(game)) {
    throw new Error("`conceal` has changed the state. Return a new object, as in { ...state, deck: [] }.");
  }
  return made;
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
    step.send(viewers[index] ?? (hasSecrets ? "spectators" : "everyone"), rules.conceal ? update : written(update));
  });
}

/** The same message, made with the JSON that the next move needs anyway. */
function written({ state, ...rest }: Update): Update {
  return new Written(`${JSON.stringify(rest).slice(0, -1)},"state":${jsonOf(state)}}`) as never;
}
