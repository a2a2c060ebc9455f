// Whatever happens to the page, the network or the host, the player ends in the same seat with nothing lost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, newPage, PHONE } from "./browser.js";
import { Host } from "./host.js";
import { Network } from "./network.js";
import { press, relayed, sitDown } from "./table.js";

const presence = (bo, state) => bo.next("room", (room) => room.seats[1]?.presence === state);

test("a reload, a swap of modules and a killed host", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const { ann } = await sitDown(t, host, { device: PHONE });
  await press(ann, 1);
  await ann.reload();
  await relayed(ann, 1);
  await press(ann, 2);

  await host.install("relay-second");
  await ann.getByText("Relay 2", { exact: true }).waitFor();
  await press(ann, 3);

  await host.kill();
  await ann.getByText("Your seat is held").waitFor();
  await host.restart();
  await ann.getByText("Your seat is held").waitFor({ state: "detached" });
  await press(ann, 4);
});

test("a move that is made as the network changes counts once", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const network = await Network.start(t, host);
  const { ann, bo } = await sitDown(t, host, { device: PHONE, url: network.url });
  network.strand();
  await ann.locator(".slot").getByRole("button", { name: "Send" }).tap();
  await ann.evaluate(() => dispatchEvent(new Event("online")));
  await relayed(ann, 1);
  await press(ann, 2);
  await bo.next("game", ({ message }) => message.count === 2);
  const moves = bo.heard.filter(({ message }) => message?.type === "relayed").map(({ message }) => message.seat);
  assert.deepEqual(moves, [1, 1]);
});

test("a phone that locks hears what it missed", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const network = await Network.start(t, host);
  const { ann, bo } = await sitDown(t, host, { device: PHONE, url: network.url });
  const browser = await ann.context().newCDPSession(ann);
  await browser.send("Page.setWebLifecycleState", { state: "frozen" });
  network.cut();
  await presence(bo, "away");
  bo.act({ type: "one" });
  bo.act({ type: "two" });
  await bo.next("game", ({ message }) => message.count === 2);
  await browser.send("Page.setWebLifecycleState", { state: "active" });
  await presence(bo, "here");
  await relayed(ann, 2);
  await press(ann, 3);
});

test("a tab whose timers are throttled to a halt keeps its connection", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const { ann, bo } = await sitDown(t, host);
  await ann.addInitScript(() => {
    Object.defineProperty(document, "hidden", { value: true });
    window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
  });
  const [socket] = await Promise.all([ann.waitForEvent("websocket"), ann.reload()]);
  // The pings of the first burst, and then enough to outlast the host's patience with silence.
  await socket.waitForEvent("framereceived", ({ payload }) => /"pong","id":10,/.test(payload));
  assert.equal(socket.isClosed(), false);
  assert.equal(bo.heard.findLast((message) => message.type === "room").seats[1].presence, "here");
});

test("the newest tab has the seat, also against one that slept through that", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const network = await Network.start(t, host);
  const { ann: first } = await sitDown(t, host, { url: network.url });
  const second = await first.context().newPage();
  await second.goto(first.url());
  await press(second, 1);
  await button(first, "Play here").click();
  await press(first, 2);

  network.strand();
  await button(second, "Play here").click();
  await press(second, 3);
  await first.evaluate(() => dispatchEvent(new Event("online")));
  await first.getByText("Parlor is open in another tab").waitFor();
  await press(second, 4);
});

test("a page that is older than its host loads itself again", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const { ann } = await sitDown(t, host);
  await press(ann, 1);
  const files = await ann.locator("html").getAttribute("data-files");
  const ofAnotherVersion = await fetch(`http://127.0.0.1:${host.port}/app/000000000000/start.js`);
  // This is how an upgraded host would answer for the page's own files.
  await ann.route(`**/${files}start.js`, (route) => route.fulfill({ status: ofAnotherVersion.status }), { times: 1 });
  await Promise.all([ann.waitForEvent("load"), host.restart()]);
  await relayed(ann, 1);
  await press(ann, 2);
});

test("a tab that waits for a nick leaves the seat to the one that got it", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const page = await newPage(t);
  const idle = await page.context().newPage();
  const sockets = [];
  idle.on("websocket", (socket) => sockets.push(socket.url()));
  await idle.goto(host.url);
  await idle.getByRole("textbox", { name: "Nick" }).waitFor();
  const { ann } = await sitDown(t, host, { page });
  await press(ann, 1);
  assert.deepEqual(sockets, []);
});

test("a rename waits for the seat to be left, and a nick that is taken keeps the old one", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const { ann } = await sitDown(t, host);
  const rename = async (nick, answer) => {
    await ann.getByRole("link", { name: "Settings" }).click();
    await ann.getByRole("textbox", { name: "Nick" }).fill(nick);
    await button(ann, "Rename").click();
    await ann.getByRole("status").getByText(answer).waitFor();
  };
  await button(ann, "Menu").click();
  await rename("Annie", "You stay Ann while you have a seat");
  await ann.getByRole("link", { name: "Back to the room" }).click();
  await press(ann, 1);
  await button(ann, "Leave the room").click();
  await button(ann, "Leave the match").click();
  await rename("Bo", 'The nick "Bo" is taken');
  await eventually("the last nick that was free counts", async () => (await ann.title()) === "Parlor – Annie");
});
