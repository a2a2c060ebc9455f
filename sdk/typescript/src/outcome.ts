// How a match ends.

import type { standing } from "./contract.ts";
import type { Seat } from "./table.ts";

/** What a result says beside its places. */
export interface Results {
  /** Why it ended so, in a few words: `Checkmate`. */
  reason?: string;
  /** Whole numbers by seat, shown with the result and in the history. They do not change the ranking. */
  scores?: readonly (number | null)[];
  /** The number of each seat's team. Partners are not rated against each other. */
  teams?: readonly number[];
  /** Whether everyone won or lost together. Such a match changes no rating. */
  sharedWin?: boolean;
  /** Enters the scores in a table of high scores. */
  highScores?: standing.ScoreTable;
}

/** Places from first to last, each with the seats that share it, so that every seat appears once. */
export type Ranking = Results & { ranking: readonly (readonly Seat[])[] };

/** A ranking, or the reason why there is no result. */
export type Outcome = Ranking | { void: string };

function rank(scores: readonly number[]): Seat[][] {
  const best = [...new Set(scores)].sort((a, b) => b - a);
  return best.map((score) => scores.flatMap((own, seat) => (own === score ? [seat] : [])));
}

/** The usual outcomes. Each takes more `Results` last: `Outcome.winner(seat, 2, { reason: "Checkmate" })`. */
export const Outcome = {
  /** Ranks the seats by their scores, and shows them. The highest wins, and equal ones tie. */
  byScore: (scores: readonly number[], more?: Results): Ranking => ({ ranking: rank(scores), scores, ...more }),

  /** Ranks teams by their scores. `teams` gives each seat's, as an index into `scores`. */
  byTeamScore: (scores: readonly number[], teams: readonly number[], more?: Results): Ranking =>
    Outcome.byScore(
      teams.map((team) => scores[team] ?? 0),
      { teams, ...more },
    ),

  /** One of `seats` seats wins, and the others share second place. */
  winner: (winner: Seat, seats: number, more?: Results): Ranking => ({
    ranking: rank(Array.from({ length: seats }, (_, seat) => Number(seat === winner))),
    ...more,
  }),

  /** All of `seats` seats share first place. */
  tie: (seats: number, more?: Results): Ranking => ({ ranking: rank(Array(seats).fill(0)), ...more }),

  /** All of `seats` seats win or lose together. */
  shared: (won: boolean, seats: number, more?: Results): Ranking => Outcome.tie(seats, { sharedWin: won, ...more }),
};
