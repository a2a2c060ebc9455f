// Monte Carlo tree search over a game's legal moves. It plays the match out at random many times, and spends more of
// those playouts on the moves that went well. Where neither chance nor secrets come in, it also proves results.

import type { Outcome } from "../outcome.ts";
import type { Random } from "../random.ts";
import type { MatchTime, Seat } from "../table.ts";
import type { Move, Rulebook, Update } from "./rulebook.ts";

/** The weight of trying what is little known against repeating what went well. */
const EXPLORATION = 0.6;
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
  /** Those that were legal at the last visit. */
  legal: readonly Branch[] | undefined;

  constructor(
    readonly mover: Seat,
    readonly move: Move,
  ) {}

  /** Gives the branches of these moves, and adds any that are new. */
  grow(mover: Seat, moves: readonly Move[]): readonly Branch[] {
    const branches = this.branches ?? new Map<string, Branch>();
    this.branches = branches;
    this.legal = moves.map((move) => {
      const key = mover + JSON.stringify(move);
      if (!branches.has(key)) branches.set(key, new Branch(mover, move));
      return branches.get(key) as Branch;
    });
    return this.legal;
  }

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
    return highest(proven ?? tried, -TIE)?.move ?? this.#any(this.#legal());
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
        // Where nothing varies, a branch has the legal moves that it had before.
        const isKnown: boolean = isCertain && word === random.position.word;
        const known: readonly Branch[] | undefined = isKnown ? tip?.legal : undefined;
        const branch: Branch | undefined =
          tip && this.#select(known ?? tip.grow(mover, rules.legal?.(state, mover) ?? []));
        const move = tip ? branch?.move : this.#any(rules.legal?.(state, mover) ?? []);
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

  /** Gives a branch that is untried, or else the one with most promise. It is written out, since it runs so often. */
  #select(legal: readonly Branch[]): Branch | undefined {
    const untried: Branch[] = [];
    let best: Branch | undefined;
    let most = -Infinity;
    for (let index = 0; index < legal.length; index++) {
      const branch = legal[index] as Branch;
      const chances = ++branch.chances;
      const promise = branch.visits ? branch.promise(EXPLORATION * Math.sqrt(Math.log(chances))) : -Infinity;
      if (!branch.visits) untried.push(branch);
      if (promise > most) {
        best = branch;
        most = promise;
      }
    }
    return untried.length > 0 ? this.#any(untried) : best;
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
    const all = branch.legal ?? [];
    const proven = all.filter((it) => it.proven);
    const best = highest(proven, 0);
    if (!best || (best.promise(0) < 1 && proven.length < all.length)) return;
    branch.proven = best.proven;
  }
}

const highest = (branches: readonly Branch[], doubt: number): Branch | undefined =>
  branches.reduce((best, it) => (best && best.promise(doubt) >= it.promise(doubt) ? best : it), branches[0]);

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
