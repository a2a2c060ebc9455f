// Runs a game's bot on the contract's calls.

import type { pacing, types, bot as wit } from "../contract.ts";
import type { Game } from "../game.ts";
import { Random } from "../random.ts";
import type { Bot, BotContext, GameTypes } from "../table.ts";
import { current } from "./current.ts";
import { collectCycles, OpenTable } from "./table.ts";

/** Making garbage takes fuel, so this bounds how much of it one collection meets. */
const FUEL_BETWEEN_COLLECTIONS = 40_000_000;

/** The exports `bot` and `pacing`. */
export function botExports(game: Game): [wit.Functions, pacing.Functions] {
  let context: OpenTable & { -readonly [Key in keyof BotContext<GameTypes>]: BotContext<GameTypes>[Key] };
  let bot: Bot<GameTypes>;
  let fuelSinceCollection = 0;
  /** The news that came during a collection. That has a call to itself, so it takes none of the bot's fuel. */
  let held: readonly types.News[] | undefined;

  const core: wit.Functions = {
    open(seat, level, seed, table) {
      if (!game.bot) throw new Error("The manifest has `botLevels`, so the game needs a `bot`.");
      current.random = Random.fromSeed(seed);
      context = Object.assign(new OpenTable(game, table), { seat, level, random: current.random, lastCost: undefined });
      bot = game.bot(context);
    },
    update(now, news) {
      if (fuelSinceCollection > FUEL_BETWEEN_COLLECTIONS) {
        [fuelSinceCollection, held] = [0, news];
        collectCycles();
        return { actions: [], wakeAt: now };
      }
      context.moveTo(now);
      for (const item of held ? [...held, ...news] : news) context.hear(item, bot);
      held = undefined;
      return context.react(bot);
    },
  };
  const spent = ({ used, limit }: pacing.Cost) => {
    if (held) return;
    context.lastCost = { used: Number(used), limit: Number(limit) };
    fuelSinceCollection += Number(used);
  };
  return [core, { spent }];
}
