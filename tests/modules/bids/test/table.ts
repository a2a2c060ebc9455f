// What the tests of the turn layer share.

import { type MatchSetup, startMatch } from "parlor/testing";
import type game from "../src/game.tsx";

export function start(setup?: MatchSetup) {
  const match = startMatch<typeof game>(setup);
  return { match, ada: match.player(0), bao: match.player(1) };
}

/** Bids the player's first card, and returns it. */
export function bid(player: ReturnType<typeof start>["ada"]): number {
  const card = player.state().hands[player.seat][0] ?? 0;
  player.act({ type: "bid", card });
  return card;
}
