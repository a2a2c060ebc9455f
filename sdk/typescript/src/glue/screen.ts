// Runs a game's screen on the contract's calls.

import type { staging, screen as wit } from "../contract.ts";
import type { Game } from "../game.ts";
import type { Manifest } from "../manifest.ts";
import { Random } from "../random.ts";
import type { Player, Screen, ScreenContext } from "../screen.ts";
import type { GameTypes, Seat } from "../table.ts";
import { readInput } from "../view/input.ts";
import { toTime, toView } from "../view/node.ts";
import { current } from "./current.ts";
import { collectCycles, OpenTable } from "./table.ts";

/** A collection waits for an update without news, which has fuel to spare, but for no longer than the second number. */
const UPDATES_BETWEEN_COLLECTIONS = { least: 16, most: 64 };

/** The texts of the translation whose tag is the longest that the language begins with. */
function translation({ translations = {} }: Manifest, language: string): Readonly<Record<string, string>> {
  const fits = (tag: string) => `${language}-`.toLowerCase().startsWith(`${tag}-`.toLowerCase());
  const [best = ""] = Object.keys(translations)
    .filter(fits)
    .sort((a, b) => b.length - a.length);
  return translations[best] ?? {};
}

class OpenContext extends OpenTable implements ScreenContext<GameTypes> {
  viewer: Seat | null = null;
  players: readonly Player[] = [];
  settings: object = {};
  shownAt = 0;
  aspect = 4 / 3;
  area = { width: 0, height: 0 };
  touch = false;
  rated = false;
  language = "";
  sounds: wit.Sound[] = [];
  attention = false;
  #texts: Readonly<Record<string, string>> = {};
  #bindings: readonly wit.KeyNames[] = [];

  translate(text: string, ...values: (string | number)[]): string {
    const translated = (Object.hasOwn(this.#texts, text) && this.#texts[text]) || text;
    return values.length > 0 ? translated.replaceAll("{}", () => String(values.shift() ?? "")) : translated;
  }

  nick(seat: Seat, maxChars = Number.POSITIVE_INFINITY): string {
    const nick = this.players[seat]?.nick ?? "";
    if (nick.length <= maxChars) return nick;
    const characters = [...nick];
    return characters.length <= maxChars ? nick : `${characters.slice(0, maxChars - 1).join("")}…`;
  }

  keys(control: string): readonly string[] {
    return this.#bindings.find((binding) => binding.control === control)?.keys ?? [];
  }

  play(asset: string, volume = 1): void {
    if (!this.catchingUp) this.sounds.push({ asset: String(asset), volume });
  }

  requestAttention(): void {
    this.attention = true;
  }

  surround({ players, settings, bindings }: wit.Surroundings): void {
    [this.players, this.settings, this.#bindings] = [players, JSON.parse(settings), bindings];
  }

  stage({ language, touch, rated, width, height }: staging.Conditions, manifest: Manifest): void {
    if (language !== this.language) this.#texts = translation(manifest, language);
    Object.assign(this, { language, touch, rated, area: { width, height } });
  }
}

/** The exports `screen` and `staging`. */
export function screenExports(game: Game): [wit.Functions, staging.Functions] {
  let context: OpenContext | undefined;
  let screen: Screen<GameTypes>;
  let random: Random;
  let updates = 0;
  // These wait between a call of the core and the call of the extension that goes with it.
  let conditions: staging.Conditions | undefined;
  let staged: staging.Input[] = [];
  let notes: staging.Notes;

  function giveStaged(before: number): void {
    while (staged[0] && staged[0].after <= before) {
      const input = readInput(staged.shift() as staging.Input);
      screen.input?.(input);
    }
  }

  const core: wit.Functions = {
    open(viewer, table, surroundings) {
      context = new OpenContext(game, table);
      context.viewer = viewer;
      context.surround(surroundings);
      if (conditions) context.stage(conditions, game.manifest);
      random = current.random = Random.fromNumber(viewer ?? -1);
      screen = game.screen(context);
    },
    update(now, shownAt, events) {
      const open = context as OpenContext;
      const { least, most } = UPDATES_BETWEEN_COLLECTIONS;
      if (++updates >= least && (updates >= most || !events.some((event) => event.tag === "news"))) {
        updates = 0;
        collectCycles();
      }
      current.random = random;
      open.moveTo(now);
      open.shownAt = Number(shownAt);
      events.forEach(({ tag, val }, index) => {
        giveStaged(index);
        if (tag === "news") open.hear(val, screen);
        else if (tag === "input") screen.input?.(readInput(val));
        else open.surround(val);
      });
      giveStaged(Number.POSITIVE_INFINITY);
      const reaction = { ...open.react(screen), sounds: open.sounds.splice(0), attention: open.attention };
      open.attention = false;
      return reaction;
    },
    draw(aspect) {
      const open = context as OpenContext;
      open.aspect = aspect;
      // Drawing changes nothing, so its numbers follow from the time.
      current.random = Random.fromNumber(open.now);
      const [view, nodes] = [screen.view(), [] as staging.Note[]];
      const flat = toView(view, nodes);
      const { redrawAt = null, idleControls = [] } = view;
      notes = { nodes, idleControls };
      return { view: flat, redrawAt: redrawAt === null ? null : toTime(redrawAt) };
    },
  };
  const staging: staging.Functions = {
    setConditions(given) {
      conditions = given;
      context?.stage(given, game.manifest);
    },
    addInput(input) {
      staged = [...staged, ...input];
    },
    annotate: () => notes,
  };
  return [core, staging];
}
