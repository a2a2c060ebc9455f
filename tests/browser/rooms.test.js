// A player's job, from a link to a replay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, newPage, PHONE, picture, scan, visit } from "./browser.js";
import { Host } from "./host.js";
import { end, press, relayed, sitDown } from "./table.js";
import { WirePlayer } from "./wire.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });

async function say(page, text) {
  await page.getByRole("textbox", { name: "Chat message" }).fill(text);
  await page.keyboard.press("Enter");
}

test("a friend scans the invitation, and two browsers play, rematch and find the match again", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const ann = await visit(t, host.url, "Ann");
  await button(ann, "New room: Relay").click();
  await button(ann, "Make the room").click();
  const invitation = await scan(ann);
  assert.equal(invitation, ann.url());
  assert.equal(await ann.evaluate(() => isSecureContext), false);
  await button(ann, "Copy the link").click();
  await ann.getByRole("textbox", { name: "Chat message" }).press("Control+V");
  assert.equal(await ann.getByRole("textbox", { name: "Chat message" }).inputValue(), invitation);

  const bo = await visit(t, invitation, "赤木", PHONE);
  await press(bo, 1);
  await press(ann, 2);
  await end(ann);
  await ann.getByText("You won").waitFor();
  await bo.getByText("Ann won").waitFor();
  await picture(bo, "result-phone");
  for (const page of [bo, ann]) await button(page, "Rematch").click();
  await relayed(bo, 0);
  await press(bo, 1);
  await button(bo, "Leave the room").tap();
  await button(bo, "Leave the match").tap();
  await link(bo, "Leaderboard").tap();
  await bo.getByRole("combobox", { name: "Game" }).selectOption("Relay");
  await bo.getByText("2 matches, 2 won").waitFor();
  await link(bo, "History").tap();
  await link(bo, "Replay Relay · Ann won").last().tap();
  await relayed(bo, 2);

  const stranger = await newPage(t);
  await stranger.goto(bo.url());
  await relayed(stranger, 2);
  await button(stranger, "Previous move").click();
  await stranger.getByRole("slider", { name: "Position" }).fill("0");
  await relayed(stranger, 0);
  await button(bo, "Close the replay").tap();
  await bo.getByRole("heading", { name: "History", level: 2 }).waitFor();
});

test("nicks and chat stay text, count as unread on a phone, and can be muted", async (t) => {
  const host = await Host.start(t);
  const nick = "<img src=x onerror=a()>";
  const line = '<script>alert(1)</script> &amp; "こんにちは"';
  const bo = await visit(t, host.url, "Bo", PHONE);
  await button(bo, "Chat").waitFor();
  const ann = await visit(t, host.url, nick);
  await say(ann, line);
  await button(bo, "Chat 1 unread").tap();
  await bo.getByRole("log").getByText(`${nick} ${line}`).waitFor();
  // The games' covers have images of their own, which are blobs.
  assert.equal(await bo.locator('#app img:not([src^="blob:"]), #app script').count(), 0);
  await button(bo, `Mute ${nick}`).tap();
  await bo.getByText(line).waitFor({ state: "detached" });

  await say(ann, "x".repeat(501));
  const field = ann.getByRole("textbox", { name: "Chat message" });
  assert.match(await field.evaluate((it) => it.validationMessage), /at most 500 characters/);
  assert.equal((await field.inputValue()).length, 501);
});

test("back, forward and reload follow the player through rooms and pages", async (t) => {
  const host = await Host.start(t);
  const bo = await WirePlayer.connect(t, host, "Bo");
  const code = await bo.createRoom("tetris");
  const seats = (count) => bo.next("room", (room) => room.seats.length === count);
  const ann = await visit(t, host.url, "Ann");
  await link(ann, `Join room ${code}`).click();
  await seats(2);
  await ann.goBack();
  await seats(1);
  await ann.goForward();
  await seats(2);
  await link(ann, "Settings").click();
  bo.send("chat", { text: "Found the theme yet?" });
  await ann.getByRole("log").getByText("Found the theme yet?").waitFor();
  await ann.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
  await ann.reload();
  await link(ann, "Back to the room").click();
  assert.equal(await ann.locator("html").getAttribute("data-theme"), "dark");

  await button(ann, "Just watch").click();
  await ann.waitForURL(`${host.url}/room/${code}/watch`);
  await ann.reload();
  await button(ann, "Take a seat").waitFor();
  await ann.goto(`${host.url}/room/${code}`);
  await button(ann, "Just watch").waitFor();
  await button(ann, "How to play").click();
  bo.send("kick", { seat: 1 });
  await ann.getByText(`You are out of room ${code}`).waitFor();
  await ann.waitForURL(`${host.url}/`);
  await ann.getByRole("dialog").waitFor({ state: "detached" });
});

test("a link that leads nowhere and a nick that cannot be had say why", async (t) => {
  const host = await Host.start(t);
  const bo = await WirePlayer.connect(t, host, "Bo");
  const code = await bo.createRoom("tetris");
  const page = await visit(t, `${host.url}/room/${code.toLowerCase()}.`, "   ");
  await page.getByText("A nick needs at least one visible character.").waitFor();
  await page.getByRole("textbox", { name: "Nick" }).fill("BO");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Choose another nick" }).waitFor();
  await page.keyboard.type("Ann");
  await page.keyboard.press("Enter");
  await page.getByText("Players · 2 of").waitFor();

  await button(page, "Leave the room").click();
  await page.waitForURL(`${host.url}/`);
  await page.goto(`${host.url}/room/ABC234`);
  await page.getByText(/no room ABC234/).waitFor();
  await page.waitForURL(`${host.url}/`);
  await page.goto(`${host.url}/room/no`);
  await page.getByRole("heading", { name: "This link is broken" }).waitFor();
});

test("an invitation names its game and its players, as text, before it asks for a nick", async (t) => {
  const host = await Host.start(t);
  const nick = '"><b>&amp;{{root}}';
  const bo = await WirePlayer.connect(t, host, nick);
  const code = await bo.createRoom("tetris");
  const page = await newPage(t, PHONE);
  const heading = (name) => page.getByRole("heading", { name, exact: true }).waitFor();
  await page.goto(`${host.url}/room/${code.toLowerCase()}.`);
  await heading("You are invited to play Tetris");
  await page.getByText(`Join ${nick}. What should other players call you?`).waitFor();
  await picture(page, "invitation");
  await page.goto(`${host.url}/room/${code}/watch`);
  await heading("You are invited to watch Tetris");
  await page.goto(`${host.url}/room/ABC234`);
  await heading("You are invited to play");
});

test("an owner sets options and adds a bot, and a player's keys are kept", async (t) => {
  const host = await Host.start(t, { modules: ["hostile"] });
  const ann = await visit(t, host.url, "Ann");
  await button(ann, "New room: Tetris").click();
  await ann.getByRole("switch", { name: "Private room" }).check();
  await button(ann, "Make the room").click();
  await ann.getByText("Private room").waitFor();
  await button(ann, "Game and options").click();
  await ann.getByRole("combobox", { name: "Game" }).selectOption("Hostile");
  await ann.getByRole("textbox", { name: "length" }).fill("many");
  await ann.getByText("must be a whole number").waitFor();
  assert.ok(await button(ann, "Apply").isDisabled());
  await ann.getByRole("textbox", { name: "length" }).fill("1");
  await ann.keyboard.press("Enter");
  await button(ann, "Add a bot").click();
  await button(ann, "Start").click();
  await ann.getByText("Bot 1 won").waitFor();

  await ann.goto(`${host.url}/settings`);
  await ann.locator("summary", { hasText: "Stacker" }).click();
  await button(ann, "Add a key for Stack").click();
  await ann.getByText("Press the key for").waitFor();
  await ann.keyboard.press("KeyQ");
  await button(ann, "Remove Q from Stack").waitFor();
  await ann.reload();
  await ann.locator("summary", { hasText: "Stacker" }).click();
  await button(ann, "Remove Q from Stack").waitFor();
});

test("a challenge and a quick match each seat two players", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const [ann, bo] = [await visit(t, host.url, "Ann"), await visit(t, host.url, "Bo")];
  await button(ann, "Bo").click();
  await button(ann, "Challenge: Relay").click();
  await button(bo, "Accept").click();
  await press(bo, 1);
  await end(bo);
  for (const page of [ann, bo]) {
    await button(page, "Back to the room").waitFor();
    await button(page, "Leave the room").click();
    await button(page, "Quick match: Relay").click();
  }
  await press(ann, 1);
});

test("an aborted match's picture is veiled until the next match, and a pause's words end with it", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const { ann, bo } = await sitDown(t, host);
  const veil = ann.locator(".veil");
  assert.equal(await veil.count(), 0);
  await button(ann, "Abort").click();
  await veil.waitFor();
  bo.send("rematch");
  await button(ann, "Rematch").click();
  await veil.waitFor({ state: "detached" });
  await button(ann, "Abort").click();
  await button(ann, "Back to the room").waitFor();

  await button(ann, "Leave the room").click();
  await button(ann, "Play a bot: Tetris").click();
  await button(ann, "Pause").click();
  await veil.getByRole("heading", { name: "Paused" }).waitFor();
  await button(ann, "Menu").click();
  await button(ann, "End the match").click();
  await button(ann, "Back to the room").waitFor();
  assert.deepEqual(await ann.locator(".veil:not(.opaque)").allTextContents(), [""]);
});

test("the shared screen shows the match and the way in, and leaves its owner in their seat", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const { ann, code } = await sitDown(t, host);
  await button(ann, "Menu").click();
  await button(ann, "Invite friends").click();
  const [screen] = await Promise.all([ann.context().waitForEvent("page"), link(ann, "Big screen").click()]);
  await relayed(screen, 0);
  assert.equal(await scan(screen), `${host.url}/room/${code}`);
  await button(ann, "Close").click();
  await press(ann, 1);
  await relayed(screen, 1);
});

test("a sign stands until a match's or a replay's first picture, and a question ends with its match", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const page = await newPage(t, PHONE);
  const blanks = [];
  await page.exposeFunction("noteBlank", (path) => blanks.push(path));
  await page.addInitScript(() => {
    const check = () => {
      if (document.querySelector(".screen:not(:has(.veil.opaque h2, .view-sheet > *))")) noteBlank(location.pathname);
    };
    new MutationObserver(check).observe(document, { childList: true, subtree: true });
  });
  const { ann, bo } = await sitDown(t, host, { page });
  await press(ann, 1);
  await ann.reload();
  await relayed(ann, 1);

  await button(ann, "Leave the room").click();
  await ann.getByText("Leave the match?").waitFor();
  bo.send("resign");
  await ann.getByRole("dialog").waitFor({ state: "detached" });
  await link(ann, "Replay").click();
  await button(ann, "Play or pause").waitFor();
  await ann.locator(".veil").waitFor({ state: "detached" });
  assert.deepEqual(blanks, []);
});
