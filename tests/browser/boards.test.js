// The first moves of chess and Spades on a phone, by tap and by drag.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";
import { Fingers, role, spot } from "./stage.js";
import { WirePlayer } from "./wire.js";

const game = (page) => page.locator(".slot .view");

function settles(page) {
  const isStill = (view) => view.getAnimations({ subtree: true }).length === 0;
  return eventually("nothing moves", () => game(page).evaluate(isStill));
}

test("chess is played by tap and by drag, with a premove and a promotion", async (t) => {
  const host = await Host.start(t);
  const bo = await WirePlayer.connect(t, host, "Bo");
  const page = await visit(t, `${host.url}/room/${await bo.createRoom("chess", { white: "second" })}`, "Ann", PHONE);
  const fingers = await Fingers.on(page);
  const square = ([file, rank]) =>
    spot(role(game(page), "grid", "Board"), ("abcdefgh".indexOf(file) + 0.5) / 8, (8.5 - rank) / 8);
  const tap = async (name) => page.touchscreen.tap(...Object.values(await square(name)));
  const stands = async (piece) => {
    await role(game(page), "button", piece).waitFor();
    await settles(page);
  };
  const answer = async (after, uci, piece) => {
    await eventually(`Bo is told of ${after}`, () => JSON.stringify(bo.heard).includes(after));
    bo.act({ type: "move", uci });
    await role(game(page), "img", piece).waitFor();
  };

  await stands("White pawn on e2");
  await tap("e2");
  await picture(page, "chess-chosen");
  await tap("e4");
  await stands("White pawn on e4");
  await answer("e2e4", "d7d5", "Black pawn on d5");

  await fingers.put(1, await square("e4"));
  await fingers.move(1, await square("d5"));
  await picture(page, "chess-dragging");
  await fingers.lift(1);
  await stands("White pawn on d5");
  assert.equal(await role(game(page), "img", "Black pawn on d5").count(), 0);

  await fingers.drag(await square("d5"), await square("c6"));
  await settles(page);
  await picture(page, "chess-premove");
  await answer("e4d5", "c7c6", "Black knight on b8");
  await stands("White pawn on c6");
  await answer("d5c6", "g8f6", "Black knight on f6");
  await fingers.drag(await square("c6"), await square("b7"));
  await answer("c6b7", "e7e6", "Black pawn on e6");
  await stands("White pawn on b7");

  await fingers.drag(await square("b7"), await square("a8"));
  await stands("White queen");
  await picture(page, "chess-promotion");
  await page.keyboard.press("Escape");
  await button(game(page), "White queen").waitFor({ state: "detached" });
  await settles(page);
  await fingers.drag(await square("b7"), await square("a8"));
  await button(game(page), "White queen").tap();
  await stands("White queen on a8");
  await page.setViewportSize({ width: 640, height: 360 });
  await game(page).getByText("bxa8=Q").waitFor();
  await picture(page, "chess-sideways");
});

test("Spades is bid, and played by tap and by drag", async (t) => {
  const page = await visit(t, (await Host.start(t)).url, "Ann", PHONE);
  const fingers = await Fingers.on(page);
  await page.getByRole("button", { name: /^Play .*: Spades/ }).click();
  const hand = game(page).getByRole("button", { name: / of / });
  const playable = game(page).getByRole("button", { name: / of /, disabled: false });

  await game(page).getByRole("button", { name: "Bid 3", exact: true, disabled: false }).waitFor();
  await eventually("the hand is dealt", async () => (await hand.count()) === 13);
  await settles(page);
  await picture(page, "spades-bidding");
  await button(game(page), "Bid 3").tap();

  for (const [played, way] of ["tap", "drag", "tap"].entries()) {
    await playable.first().waitFor();
    await settles(page);
    const card = button(game(page), await playable.first().getAttribute("aria-label"));
    // The next card covers all but its edge.
    const edge = await spot(card, 0.15, 0.5);
    await fingers.put(1, edge);
    if (way === "drag") await fingers.move(1, await spot(button(game(page), "Table")));
    await picture(page, `spades-${played}-${way}`);
    await fingers.lift(1);
    await card.waitFor({ state: "detached" });
    assert.equal(await hand.count(), 12 - played);
  }
  await page.setViewportSize({ width: 640, height: 360 });
  await playable.first().waitFor();
  await settles(page);
  await picture(page, "spades-sideways");
});
