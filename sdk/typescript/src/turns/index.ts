// Turn games: give the state, the moves, what each viewer may see and a view, and get a referee, a screen and a bot.

import type { Game } from "../game.ts";
import type { Field, Manifest, RoomOption } from "../manifest.ts";
import { turnBot } from "./bot.ts";
import { turnReferee } from "./referee.ts";
import type { Aside } from "./requests.ts";
import { Rulebook, type Rules, type Update, type Wire } from "./rulebook.ts";
import type { MoveOf, TurnRules } from "./rules.ts";
import { turnScreen } from "./screen.ts";

export type { TimeControl } from "./clocks.ts";
export type { LogLine, Update } from "./rulebook.ts";
export type { Departure, Thinker, Turn, TurnRules } from "./rules.ts";
export type { Scene } from "./scene.ts";

/** Makes a whole game of its rules and its view: `export default turnGame({ manifest, start, awaits, moves, … })`. */
export function turnGame<
  State,
  Moves,
  Seen = State,
  const Options extends Record<string, RoomOption> = Record<never, never>,
  const Settings extends Record<string, Field> = Record<never, never>,
  Draft = undefined,
>(
  typed: TurnRules<State, Moves, Seen, Options, Settings, Draft>,
): Game<{ action: MoveOf<Moves> | Aside; message: Update<Seen> }> {
  const rules = typed as unknown as Rules;
  checkRules(rules);
  const book = new Rulebook(rules);
  const game: Game<Wire> = {
    manifest: { correspondence: true, ...(rules.manifest as Manifest), botLevels: Object.keys(rules.bots ?? {}) },
    assets: rules.assets,
    cover: rules.cover,
    referee: turnReferee(book),
    screen: (context) => turnScreen(book, context),
    bot: (context) => turnBot(book, context),
  };
  return game as never;
}

/** Finds at the build what would otherwise spoil a match. */
function checkRules({ moves, requests = [], bots = {}, legal, conceal, guess, deadline, timedOut }: Rules): void {
  const searches = Object.values(bots).some((level) => typeof level === "object");
  const taken = requests.find((request) => request in moves);
  if (taken) throw new Error(`"${taken}" is among the requests, so give the move of that name another.`);
  if (searches && !legal) throw new Error("A bot with `playouts` needs `legal`, which lists a seat's moves.");
  if (searches && conceal && !guess) throw new Error("A bot with `playouts` needs `guess` in a game with `conceal`.");
  if (deadline && !timedOut) throw new Error("A `deadline` needs `timedOut`, which moves or clears it.");
}
