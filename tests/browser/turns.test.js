// Whose move it is, and a bot in the seat of someone who has left.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";
import { WirePlayer } from "./wire.js";

test("the players show whose move it is, and for whom a bot plays", async (t) => {
  const host = await Host.start(t, { modules: ["rota"] });
  const bo = await WirePlayer.connect(t, host, "Bo");
  const ann = await visit(t, `${host.url}/room/${await bo.createRoom("rota")}`, "Ann", PHONE);
  const toMove = (nick) => ann.getByRole("img", { name: `${nick} to move` });
  await toMove("Bo").waitFor();
  bo.act({ type: "go" });
  await toMove("Ann").waitFor();
  assert.equal(await toMove("Bo").count(), 0);

  bo.send("leave_room");
  await ann.getByText("played by a bot").waitFor({ state: "attached" });
  await ann.getByText("1 bots").waitFor();
  await picture(ann, "stand-in-phone");
  await button(ann.locator(".slot"), "Go").click();
  await ann.getByText("3 moves").waitFor();
  await button(ann.locator(".slot"), "End").click();
  await ann.getByText("You won").waitFor();
});
