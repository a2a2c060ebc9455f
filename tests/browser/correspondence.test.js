// Matches that are played over days, on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, newPage, PHONE, picture } from "./browser.js";
import { Host } from "./host.js";
import { role, spot } from "./stage.js";
import { WirePlayer } from "./wire.js";

const sees = (page, text) => page.getByText(text).first().waitFor();
const link = (page, name) => page.getByRole("link", { name });

async function move(page, ...squares) {
  const view = page.locator(".slot .view");
  await role(view, "button", `White pawn on ${squares[0]}`).waitFor();
  for (const [file, rank] of squares) {
    const { x, y } = await spot(role(view, "grid", "Board"), ("abcdefgh".indexOf(file) + 0.5) / 8, (8.5 - rank) / 8);
    await page.touchscreen.tap(x, y);
  }
}

async function invite(test, host, nick, days, game = "chess", options = { white: "second" }) {
  const player = await WirePlayer.connect(test, host, nick);
  player.send("create_room", { game, options, days_per_move: days });
  player.code = (await player.next("room")).code;
  return player;
}

test("a player goes from one match to the next, and loses no move to Back, a dead host or a reload", async (t) => {
  const host = await Host.start(t);
  const bo = await invite(t, host, "Bo", 3);
  const cy = await invite(t, host, "Cy", 1);
  const page = await newPage(t, PHONE);
  await page.goto(`${host.url}/room/${bo.code}`);
  await sees(page, "It is played at 3 days a move");
  await picture(page, "days-invitation");
  await page.keyboard.type("Ann");
  await page.keyboard.press("Enter");
  await sees(page, "3 days left");
  await button(page, "Back to your matches").tap();
  await link(page, "Play").tap();
  await sees(page, "Chess · rated · 1 day a move");
  await sees(page, "Cy (1500?)");
  await link(page, `Join room ${cy.code}`).tap();
  await sees(page, "1 day left");
  await page.goBack();

  await button(page, "New room: Chess").tap();
  await page.getByRole("slider", { name: "Minutes each" }).waitFor();
  await page.getByRole("combobox", { name: "Time" }).selectOption("1 day a move");
  await page.getByRole("slider", { name: "Minutes each" }).waitFor({ state: "hidden" });
  await picture(page, "days-clocks");
  await button(page, "Close").tap();
  await button(page, "New room: Spades").tap();
  await page.getByRole("combobox", { name: "Time" }).selectOption("14 days a move");
  await picture(page, "days-form");
  await button(page, "Make the room").tap();
  await sees(page, "The invitation expires in 7 days");
  await picture(page, "days-room");
  await button(page, "Next match").waitFor();

  bo.send("chat", { text: "Good luck" });
  await bo.next("chat");
  await page.goto(host.url);
  await sees(page, "Open invitations");
  assert.deepEqual(await page.locator(".match strong").allTextContents(), ["Chess with Cy", "Chess with Bo", "Spades"]);
  assert.equal(await page.title(), "(2) Parlor – Ann");
  await picture(page, "days-list");

  await link(page, "Chess with Cy").tap();
  await move(page, "e2", "e4");
  await button(page, "Next match").waitFor();
  await picture(page, "days-moved");
  await button(page, "Next match").tap();
  await button(page, "Chat 1 unread").waitFor();
  cy.act({ type: "move", uci: "e7e5" });
  await button(page, "Skip").tap();
  await sees(page, "Cy moved");
  await role(page.locator(".slot .view"), "img", "Black pawn on e5").waitFor();
  await picture(page, "days-back");
  cy.send("resign");
  await sees(page, "You won");
  await sees(page, "Resignation");
  await picture(page, "days-result");
  await button(page, "Next match").tap();
  await button(page, "Chat 1 unread").tap();
  await page.getByRole("log").getByText("Earlier").waitFor();
  await button(page, "Close the chat").tap();

  await role(page.locator(".slot .view"), "button", "White pawn on d2").waitFor();
  await host.kill();
  await move(page, "d2", "d4");
  await sees(page, "Sending your move…");
  await picture(page, "days-sending");
  await page.goto("about:blank");
  await host.restart();
  await page.goto(`${host.url}/room/${bo.code}`);
  await sees(page, "Waiting for Bo");
  await role(page.locator(".slot .view"), "button", "White pawn on d4").waitFor();
  await button(page, "Your matches").tap();
  await sees(page, "No match is waiting for you.");
  await eventually("the count is gone", async () => (await page.title()) === "Parlor – Ann");

  await link(page, "Spades").tap();
  await button(page, "Give up the seat").tap();
  await button(page, "Give it up").tap();
  await sees(page, "Waiting for others");
  await page.getByText("Open invitations").waitFor({ state: "detached" });

  await link(page, "Chess with Bo").tap();
  const onward = await button(page, "Your matches").boundingBox();
  await button(page.getByRole("banner"), "Resign").tap();
  await button(page, "Resign the match").tap();
  const rematch = await button(page, "Rematch").boundingBox();
  await button(page, "Takeback").waitFor({ state: "detached" });
  await picture(page, "days-last-result");
  assert.ok(rematch.x + rematch.width < onward.x + onward.width / 2);
  await button(page, "Your matches").tap();

  const di = await WirePlayer.connect(t, host, "Di");
  await button(page, "Chat").tap();
  await button(page, "Di").tap();
  await page.getByRole("combobox", { name: "Time" }).selectOption("2 days a move");
  await button(page, "Challenge: Chess").tap();
  assert.equal((await di.next("invited")).room.days_per_move, 2);
});
