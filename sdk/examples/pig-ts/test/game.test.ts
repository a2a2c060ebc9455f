// `npm test` builds the game and plays it on the host's own engine, in simulated time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startMatch } from "parlor/testing";
import type game from "../src/game.tsx";

test("an empty pot cannot be banked", () => {
  const ada = startMatch<typeof game>().player(0);
  assert.ok(ada.can("Roll") && !ada.can("Bank"));
  assert.throws(() => ada.act({ type: "bank" }), /Roll before you bank/);
});

test("on a slow line a roll waits for the host, since only the host knows the dice", () => {
  const match = startMatch<typeof game>({ lag: 200 });
  const ada = match.player(0);
  ada.click("Roll");
  assert.ok(ada.view().texts.includes("?") && !ada.can("Roll"));
  match.advance(400);
  assert.ok(ada.view().texts.includes(`${ada.state().die}`));
});

test("a bot beats a player who never banks", () => {
  const match = startMatch<typeof game>({ bots: { 1: "Steady" } });
  const ada = match.player(0);
  while (!match.result) {
    ada.click("Roll");
    match.letBotsMove();
  }
  assert.deepEqual(match.result.places, [[1], [0]]);
  assert.match(ada.text(), /Bao wins/);
});
