// Monte Carlo tree search over a game's legal moves. It plays the match out at random many times, and spends more of
// those playouts on the moves that went well. Where neither chance nor secrets come in, it also proves results.

import type { Outcome } from "../outcome.ts";
import type { Random } from "../random.ts";
import type { MatchTime, Seat } from "../table.ts";
import type { Move, Rulebook, Update } from "./rulebook.ts";

/** The weight of trying what is little known against repeating what went well. */
const EXPLORATION = 0.8;
/** A playout that is longer counts as a tie. */
const LONGEST_PLAYOUT = 500;
const TIE = 0.5;

/** A state's worth to a seat, from 0 to 1. */
type Worth = (seat: Seat) => number;

class Branch {
  visits = 0;
  /** How often it was legal, which varies with what is guessed and with chance. */
  chances = 0;
  /** The sum of its playouts' worth to the mover. */
  worth = 0;
  /** How the match ends from here with the best play, once that is certain. */
  proven: Worth | undefined;
  /** By the mover and the move's JSON. */
  branches: Map<string, Branch> | undefined;

  constructor(
    readonly mover: Seat,
    readonly move: Move,
  ) {}

  /** Its mean worth to the mover, plus so much of the doubt about that. */
  promise(doubt: number): number {
    return this.proven ? this.proven(this.mover) : this.worth / this.visits + doubt / Math.sqrt(this.visits);
  }
}

export class Search {
  readonly #root: Branch;
  readonly #json: string;
  /** For the search's own choices. It costs less than `random`, and leaves that to show when the rules use chance. */
  #bits: number;

  constructor(
    private readonly book: Rulebook,
    private readonly update: Update,
    private readonly seat: Seat,
    private readonly random: Random,
    private readonly now: MatchTime,
  ) {
    this.#root = new Branch(seat, { type: "" });
    this.#json = JSON.stringify(update.state);
    this.#bits = random.integer(1, 2 ** 31 - 1);
  }

  /** Pauses after every move that it tries, so that even one playout need not fit in a call. */
  *run(playouts: number): Generator<void, void> {
    if (this.#legal().length < 2) return;
    while (this.#root.visits < playouts && !this.#root.proven) yield* this.#playOut();
  }

  /** The best move so far. */
  best(): Move | undefined {
    const tried = [...(this.#root.branches?.values() ?? [])].filter((branch) => branch.visits > 0);
    const proven = this.#root.proven && tried.filter((branch) => branch.proven);
    return highest(proven ?? tried, (branch) => branch.promise(-TIE))?.move ?? this.#any(this.#legal());
  }

  #legal(): readonly Move[] {
    return this.book.rules.legal?.(this.update.state, this.seat) ?? [];
  }

  *#playOut(): Generator<void, void> {
    const { book, seat, random } = this;
    const { rules } = book;
    const seen = JSON.parse(this.#json);
    const state = rules.guess ? rules.guess(seen, { seat, random }) : seen;
    const turn = { seat, seats: this.update.seats, now: this.now, random, log() {}, startClocks() {} };
    const { word } = random.position;
    const path = [this.#root];
    let tip: Branch | undefined = this.#root;
    let isCertain = !rules.guess;
    let worth: Worth | undefined;
    for (let length = 0; !worth && length < LONGEST_PLAYOUT; length++) {
      const awaited = book.awaited(state);
      const mover = length === 0 ? seat : awaited.length > 1 ? this.#any(awaited) : awaited[0];
      isCertain &&= awaited.length === 1 && tip !== undefined;
      if (mover === undefined) {
        // Nobody is awaited while a game pauses to show something.
        if (!rules.timedOut || typeof rules.deadline?.(state) !== "number") break;
        rules.timedOut(state, turn);
      } else {
        const moves = rules.legal?.(state, mover) ?? [];
        const branch: Branch | undefined = tip && this.#select(tip, mover, moves);
        const move = branch ? branch.move : this.#any(moves);
        if (branch) path.push(branch);
        turn.seat = mover;
        worth = branch?.proven;
        if (worth || !move || book.play(state, move, turn) !== undefined) break;
        // The tree grows by one branch in each playout.
        tip = branch?.visits ? branch : undefined;
      }
      const outcome = rules.outcome(state);
      const judged = outcome ? undefined : rules.judge?.(state, seat);
      if (outcome) worth = worthOf(outcome);
      else if (judged !== undefined) {
        const worths: Record<Seat, number> = { [seat]: judged };
        [worth, isCertain] = [(whom) => (worths[whom] ??= rules.judge?.(state, whom) ?? TIE), false];
      }
      yield;
    }
    for (const branch of path) {
      branch.visits++;
      branch.worth += worth ? worth(branch.mover) : TIE;
    }
    if (worth && isCertain && word === random.position.word) prove(path, worth);
    yield;
  }

  /** Gives a legal move that is untried, or else the one with most promise. */
  #select(tip: Branch, mover: Seat, moves: readonly Move[]): Branch | undefined {
    tip.branches ??= new Map();
    const untried: Branch[] = [];
    const legal: Branch[] = [];
    for (const move of moves) {
      const key = mover + JSON.stringify(move);
      let branch = tip.branches.get(key);
      if (!branch) {
        branch = new Branch(mover, move);
        tip.branches.set(key, branch);
      }
      branch.chances++;
      (branch.visits ? legal : untried).push(branch);
    }
    return this.#any(untried) ?? highest(legal, (it) => it.promise(EXPLORATION * Math.sqrt(Math.log(it.chances))));
  }

  #any<T>(items: readonly T[]): T | undefined {
    this.#bits ^= this.#bits << 13;
    this.#bits ^= this.#bits >>> 17;
    this.#bits ^= this.#bits << 5;
    return items[(this.#bits >>> 1) % (items.length || 1)];
  }
}

/** A branch is proven once one of its own is a certain win for whoever moves there, or all of them are proven. */
function prove(path: Branch[], worth: Worth): void {
  (path.pop() as Branch).proven = worth;
  for (const branch of path.reverse()) {
    const all = [...(branch.branches?.values() ?? [])];
    const proven = all.filter((it) => it.proven);
    const best = highest(proven, (it) => it.promise(0));
    if (!best || (best.promise(0) < 1 && proven.length < all.length)) return;
    branch.proven = best.proven;
  }
}

function highest(branches: readonly Branch[], measure: (branch: Branch) => number): Branch | undefined {
  let best: Branch | undefined;
  let most = -Infinity;
  for (const branch of branches) {
    const value = measure(branch);
    if (value > most) {
      best = branch;
      most = value;
    }
  }
  return best;
}

/** From 1 for the first place to 0 for the last. */
function worthOf(outcome: Outcome): Worth {
  if ("void" in outcome) return () => TIE;
  const { ranking, sharedWin } = outcome;
  if (sharedWin !== undefined || ranking.length < 2) return () => (sharedWin === undefined ? TIE : Number(sharedWin));
  const worths: number[] = [];
  ranking.forEach((seats, place) => {
    for (const seat of seats) worths[seat] = 1 - place / (ranking.length - 1);
  });
  return (seat) => worths[seat] ?? TIE;
}
