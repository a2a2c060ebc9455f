// The exports of a game's module. The builder starts from here, and makes `parlor:author` the game's own file.

import "./globals.ts";
import game from "parlor:author";
import type * as wit from "../contract.ts";
import { toView } from "../view/node.ts";
import { toExtras, toFiles, toImages, toManifest } from "./about.ts";
import { botExports } from "./bot.ts";
import { reporting } from "./faults.ts";
import { refereeExports } from "./referee.ts";
import { screenExports } from "./screen.ts";

if (!(game?.manifest && game.referee && game.screen)) {
  throw new TypeError("The game's file must have a game as its default export, such as `defineGame` returns.");
}

const [refereeCalls, standingCalls] = refereeExports(game.referee);
const [screenCalls, stagingCalls] = screenExports(game);
const [botCalls, pacingCalls] = botExports(game);
let made: ReturnType<NonNullable<typeof game.assets>> | undefined;
const assets = () => (made ??= game.assets?.() ?? []);

export const about = reporting<wit.about.Functions>({
  describe: () => toManifest(game.manifest),
  assets: () => toFiles(assets()),
  cover: () => (game.cover ? toView(game.cover(), []) : null),
});
export const extras = reporting<wit.extras.Functions>({
  describe: () => toExtras(game.manifest),
  assets: () => toImages(assets()),
});
export const referee = reporting(refereeCalls);
export const standing = reporting(standingCalls);
export const screen = reporting(screenCalls);
export const staging = reporting(stagingCalls);
export const bot = reporting(botCalls);
export const pacing = reporting(pacingCalls);
