// A game, and the parts that it is made of.

import type { Asset } from "./assets.ts";
import type { Manifest } from "./manifest.ts";
import type { Referee } from "./referee.ts";
import type { Screen, ScreenContext } from "./screen.ts";
import type { Bot, BotContext, GameTypes } from "./table.ts";
import type { View } from "./view/node.ts";

/** Everything that a module holds. It is the default export of a game's `src/game.ts` or `src/game.tsx`. */
export interface Game<G extends GameTypes = GameTypes, State = unknown> {
  manifest: Manifest;
  /** The images and sounds that the screen names. */
  assets?(): readonly Asset[];
  /** The picture on the game's card, best 320 by 180. */
  cover?(): View;
  referee: Referee<G, State>;
  /** Opens a screen that has heard nothing yet. The context is the same for all its life. */
  screen(context: ScreenContext<G>): Screen<G>;
  /** Opens a bot that has heard nothing yet. A game needs it if its manifest has `botLevels`. */
  bot?(context: BotContext<G>): Bot<G>;
}

/** Checks a game's parts against each other: `export default defineGame({ manifest, referee, screen })`. */
export function defineGame<G extends GameTypes, State>(game: Game<G, State>): Game<G, State> {
  return game;
}
