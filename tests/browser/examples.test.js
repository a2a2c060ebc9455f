// The example games and the module that Parlor 1.0.0 built, which were written before there was a browser client.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrive, button, eventually, newPage, picture } from "./browser.js";
import { Host } from "./host.js";
import { WirePlayer } from "./wire.js";

/** What the first seat does to make it the second's move, and the control that makes that move. */
const GAMES = {
  bazaar: { opening: [{ type: "offer", index: 0, pitch: "Fine" }], control: "Pass" },
  fireflies: { opening: [], control: "The meadow" },
  lanterns: { opening: [], control: "Light the first" },
  pig: { opening: [{ type: "roll" }, { type: "bank" }], control: "Roll" },
  // It is in TypeScript, so its glue is not that of the Rust SDK's games.
  scripted: { opening: [], control: "Add", startsWhenFull: true },
  "tic-tac-toe": { opening: [{ type: "mark", cell: 0 }], control: "Row 2, column 2", startsWhenFull: true },
};

test("each game shows and takes a move", async (t) => {
  const host = await Host.start(t, { modules: Object.keys(GAMES) });
  for (const [game, { opening, control, startsWhenFull }] of Object.entries(GAMES)) {
    await t.test(game, async (t) => {
      const bo = await WirePlayer.connect(t, host, `Bo ${game}`);
      const ann = await newPage(t);
      const heard = [];
      ann.on("websocket", (socket) =>
        socket.on("framereceived", ({ payload }) => heard.push(...[JSON.parse(payload)].flat())),
      );
      await arrive(ann, `${host.url}/room/${await bo.createRoom(game)}`, `Ann ${game}`);
      await eventually("Ann is in the room", () => heard.some(({ type }) => type === "room"));
      if (!startsWhenFull) bo.send("start");
      await bo.next("match_started");
      for (const action of opening) bo.act(action);

      const slot = ann.locator(".slot");
      const isTaken = () => heard.some(({ type, seq }) => type === "game" && seq > 0);
      // Fireflies takes no swing during its countdown.
      await eventually("the referee takes the move", async () => {
        await button(slot, control)
          .or(slot.getByLabel(control, { exact: true }))
          .first()
          .click();
        return isTaken() || (game !== "fireflies" && eventually("it answers", isTaken));
      });
      await picture(ann, `example-${game}`);
      assert.deepEqual(
        heard.filter(({ type }) => type === "error"),
        [],
      );
      assert.equal(await slot.getByRole("alert").count(), 0);
    });
  }
});
