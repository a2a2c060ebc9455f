// The bot of a turn game.

import type { Bot, BotContext, MatchTime } from "../table.ts";
import { timeLeft } from "./clocks.ts";
import { hasOffer } from "./requests.ts";
import type { Rulebook, Update, Wire } from "./rulebook.ts";
import { Search } from "./search.ts";

/** How many milliseconds a bot seems to think, so that people can follow the play. */
const PAUSE = [500, 1100] as const;
/** How long a search may take. */
const THINKING_MILLIS = 5000;
/** A move takes no more than this part of the time on the bot's clock. */
const CLOCK_SHARE = 30;
/** A slice aims at this part of a call's fuel, which leaves room for steps that cost more than the last. */
const FUEL_SHARE = 10;
/** A slice has at most this many times the steps of the last, since a search's first steps can be its cheapest. */
const GROWTH = 4;

interface Thinking {
  /** The state that it is about, as JSON. */
  about: string;
  movesAt: MatchTime;
  searchesUntil: MatchTime;
  search?: Search;
  /** There are none once the search is over. */
  steps?: Generator<void, void>;
}

export function turnBot(book: Rulebook, context: BotContext<Wire>): Bot<Wire> {
  const { seat } = context;
  const level = Object.values(book.rules.bots ?? {})[context.level];
  let update: Update | undefined;
  let isNew = false;
  let thinking: Thinking | undefined;
  /** How many steps of a search the last call took. */
  let work = 0;

  function think(update: Update): Thinking {
    const { now, random } = context;
    const most = Math.min(THINKING_MILLIS, update.clocks ? timeLeft(update.clocks, seat, now) / CLOCK_SHARE : Infinity);
    const about = JSON.stringify(update.state);
    if (about === thinking?.about) return thinking;
    // Another's move outdates the search. The pause goes on, so that such moves cannot hold the bot up.
    const movesAt = thinking?.movesAt ?? now + Math.min(most, random.integer(...PAUSE));
    const searchesUntil = thinking ? Math.max(thinking.searchesUntil, now + most / 10) : now + most;
    if (typeof level !== "object") return { about, movesAt, searchesUntil };
    const search = new Search(book, update, seat, random, now);
    return { about, movesAt, searchesUntil, search, steps: search.run(level.playouts) };
  }

  /** Searches for as long as a call should, by what the last one cost. */
  function slice(thinking: Thinking, lastWork: number): void {
    const { used = 1, limit = 0 } = context.lastCost ?? {};
    const most = Math.max(1, Math.floor(lastWork * Math.min(GROWTH, limit / FUEL_SHARE / Math.max(1, used))));
    for (; thinking.steps && work < most; work++) {
      if (thinking.steps.next().done) thinking.steps = undefined;
    }
    if (context.now >= thinking.searchesUntil) thinking.steps = undefined;
  }

  return {
    message(latest) {
      [update, isNew] = [latest, true];
    },
    advance() {
      const [lastWork, wasNew] = [work, isNew];
      [work, isNew] = [0, false];
      if (wasNew && hasOffer(update?.requests, seat)) context.act({ type: "decline", offer: "draw" });
      if (!update?.awaiting.includes(seat) || context.pending.length > 0) {
        thinking = undefined;
        return;
      }
      const earlier = thinking;
      if (!thinking || wasNew) thinking = think(update);
      // What the steps cost in another state says nothing of this one.
      slice(thinking, thinking === earlier ? lastWork : 0);
      if (thinking.steps || context.now < thinking.movesAt) return;
      const move = typeof level === "function" ? level(update.state, context) : thinking.search?.best();
      thinking = undefined;
      if (move) context.act(move);
    },
    wakeAt: () => thinking && (thinking.steps ? context.now : thinking.movesAt),
  };
}
