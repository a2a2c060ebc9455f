// What a screen shows before the referee has answered.

import { current } from "../glue/current.ts";
import { Random } from "../random.ts";
import type { Pending, Seat } from "../table.ts";
import { runClocks, stopClock } from "./clocks.ts";
import { noteMove, readAside } from "./requests.ts";
import { type Move, type Rulebook, readBy, Tentative, type Update } from "./rulebook.ts";

/** The referee's last update, with as many of the viewer's pending moves as can be foreseen. Its log has their lines. */
export interface Prediction extends Update {
  /** A move is on its way whose result only the referee knows. */
  inDoubt: boolean;
}

/** Stops any move that uses chance. */
class Unknown extends Random {
  override fraction(): never {
    throw new Error("Only the referee knows the match's chance.");
  }
}

export function predict(
  book: Rulebook,
  last: Update,
  seat: Seat | null,
  pending: readonly Pending<Move>[],
): Prediction {
  const moves = pending.filter(({ action }) => !readAside(action, book.rules.requests));
  if (seat === null || last.outcome || moves.length === 0) return { ...last, log: [], inDoubt: false };
  // The rules need the whole state, which a screen lacks in a game with secrets.
  if (book.rules.conceal) return { ...last, log: [], inDoubt: true };
  const shown = {
    ...last,
    ...structuredClone({ clocks: last.clocks, requests: last.requests }),
    log: [],
    inDoubt: false,
  };
  return moves.every((move) => foresee(book, shown, seat, move)) ? shown : { ...shown, inDoubt: true };
}

function foresee(book: Rulebook, shown: Prediction, seat: Seat, { at, action }: Pending<Move>): boolean {
  const turn = new Tentative(seat, shown.seats, at, new Unknown({ key: [], word: 0 }));
  const own = current.random;
  try {
    // `Math.random` would otherwise give the screen's own numbers.
    current.random = turn.random;
    const next = book.after(shown.state, action, turn);
    if (typeof next === "string") return false;
    shown.state = next.state;
    // Only the referee ends a match, but nobody is asked to move meanwhile.
    shown.awaiting = book.rules.outcome(next.state) ? [] : book.awaited(next.state);
  } catch {
    // If it was not chance that stopped the move, the referee meets the same exception and reports it.
    return false;
  } finally {
    current.random = own;
  }
  shown.log?.push(...turn.lines.map((line) => readBy(line, seat)));
  if (shown.requests) noteMove(shown.requests, seat);
  if (shown.clocks && !shown.awaiting.includes(seat)) {
    stopClock(shown.clocks, seat, at);
    runClocks(shown.clocks, shown.seats, shown.awaiting, at);
  }
  return true;
}
