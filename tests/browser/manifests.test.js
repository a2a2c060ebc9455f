// What the pages make of a manifest's translations and folded options.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrive, button, DESKTOP, newPage, visit } from "./browser.js";
import { Host } from "./host.js";
import { end, relayed } from "./table.js";
import { WirePlayer } from "./wire.js";

test("a game's title is in the browser's language from the invitation to the replay", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const bo = await WirePlayer.connect(t, host, "Bo");
  const url = `${host.url}/room/${await bo.createRoom("relay")}`;
  const ann = await newPage(t, { ...DESKTOP, locale: "de-AT" });
  await ann.goto(url);
  await ann.getByRole("heading", { name: "Du bist eingeladen, Staffel zu spielen" }).waitFor();
  await arrive(ann, url, "Ann");
  await end(ann);
  await button(ann, "Zurück zum Raum").waitFor();
  await button(ann, "Raum verlassen").click();
  await button(ann, "Neuer Raum: Staffel").waitFor();
  await ann.getByRole("link", { name: "Replay: Staffel · Du hast gewonnen" }).click();
  await relayed(ann, 0);
  await ann.getByText("Staffel · Bo und Ann").waitFor();
});

test("folded options are out of sight unless one of them is set", async (t) => {
  const ann = await visit(t, (await Host.start(t)).url, "Ann");
  const steady = ann.getByRole("switch", { name: "Steady speed" });
  await button(ann, "New room: Tetris").click();
  await ann.getByText("More options").waitFor();
  assert.equal(await steady.isVisible(), false);
  await ann.getByText("More options").click();
  await steady.check();
  await button(ann, "Make the room").click();
  await button(ann, "Game and options").click();
  await steady.waitFor();
});
