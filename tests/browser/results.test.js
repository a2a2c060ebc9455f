// Scores, teams, shared results and high scores, on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";
import { WirePlayer } from "./wire.js";

test("four friends race, play as partners and win together, in German", async (t) => {
  const host = await Host.start(t, { modules: ["podium"] });
  const page = await visit(t, host.url, "Ann", { ...PHONE, locale: "de-DE" });
  const sees = (text) => page.getByText(text, { exact: true }).first().waitFor();
  const link = (name) => page.getByRole("link", { name, exact: true });
  await button(page, "Neuer Raum: Podium").click();
  await sees("Privater Raum");
  assert.equal(await page.getByText("Gewertete Partien").count(), 0);
  await button(page, "Raum erstellen").click();
  const code = (await page.getByRole("textbox", { name: "Einladung" }).inputValue()).slice(-6);
  const friends = [];
  for (const nick of ["Bo", "Ada", "Di"]) {
    const friend = await WirePlayer.connect(t, host, nick);
    friend.send("join_room", { code });
    await friend.next("room");
    friends.push(friend);
  }
  await sees("Di");
  assert.equal(await page.getByText(/1500|Gewertet|Ungewertet/).count(), 0);
  await button(page, "Starten").click();

  const rematch = async () => {
    for (const friend of friends) friend.send("rematch");
    await button(page, "Revanche").click();
    await page.locator(".result").waitFor({ state: "detached" });
  };
  await button(page, "Win").click();
  for (const text of ["Ihr habt gemeinsam gewonnen", "The fire is out", "Serie: 1 von 1 gemeinsam gewonnen"])
    await sees(text);
  assert.equal(await page.getByText(/1500|Gewertet|Ungewertet/).count(), 0);
  await picture(page, "result-shared");
  await rematch();
  await button(page, "Teams").click();
  for (const text of ["Du und Ada habt gewonnen", "Ann und Ada 510 · Bo und Di −40"]) await sees(text);
  await picture(page, "result-teams");
  await rematch();
  await button(page, "Sprint").click();
  const details = "Im Ziel · Spurt: Ann 1:01,25 · Bo 1:02,75 · Ada 1:02,75 · Di 1:02,75";
  for (const text of [details, "Neuer eigener Rekord"]) await sees(text);
  await picture(page, "result-times");

  await page.reload();
  await sees(`Letzte Partie: Du hast gewonnen · ${details}`);
  await page.goto(`${host.url}/history`);
  for (const text of ["Podium · Ihr habt gemeinsam gewonnen", details]) await page.getByText(text).waitFor();
  await picture(page, "history-scores");
  await link("Rangliste").click();
  for (const text of ["Spurt", "1:01,25"]) await sees(text);
  await picture(page, "leaderboard-scores");
  await button(page, "Bo").click();
  for (const text of ["Podium · Spurt", "Nie gewertet"]) await sees(text);
  await picture(page, "profile-bests");
});

/** The notation is that of Minefield's own tests: `M12 X5` is M1, M2 and X5. */
const tiles = (text) => text.split(" ").flatMap(([suit, ...digits]) => digits.map((digit) => suit + digit));

test("a phone's bar has the stake and who is away, and neither covers the game", async (t) => {
  const host = await Host.start(t);
  const bo = await WirePlayer.connect(t, host, "Bartholomew the Unabridgeable");
  const code = await bo.createRoom("tetris", { rules: "modern" });
  const page = await visit(t, `${host.url}/room/${code}`, "Ann", PHONE);
  await button(page, "Ready").click();
  await page.getByText("to start").waitFor();
  bo.send("start");
  await page.locator(".slot canvas").first().waitFor();
  await page.locator(".bar").getByText("Rated", { exact: true }).waitFor();
  await picture(page, "bar-rated");
  bo.drop();
  const game = await page.locator(".slot").boundingBox();
  for (const text of [/^Away: Bart/, /^\d:\d\d left$/]) {
    const box = await page.locator(".bar").getByText(text).boundingBox();
    assert.ok(box.width > 30 && box.y + box.height <= game.y, `${text}`);
  }
  await picture(page, "bar-away");
});

test("Minefield shows a phone the loser's whole hand, and its replay counts no draft as a move", async (t) => {
  const host = await Host.start(t);
  const [east, west] = [tiles("M234 P234 P678 S23 S88"), tiles("M67788 P3355 S2255")];
  const deal = [east, tiles("M115599 P1199 S1679 X1223347"), west, tiles("M115599 P1199 S14477 X122334 X7 S7")].flat();
  const [ann, bo] = [await WirePlayer.connect(t, host, "Ann"), await WirePlayer.connect(t, host, "Bo")];
  const code = await ann.createRoom("minefield", { deal, east: 0 });
  const page = await visit(t, `${host.url}/room/${code}/watch`, "Cy", PHONE);
  await button(page, "Ann").first().waitFor();
  bo.send("join_room", { code });
  const play = async (player, action, answer) => {
    // Moves of one millisecond would count as one.
    player.send("ping");
    const { time } = await player.next("pong");
    await eventually("time has passed", async () => {
      player.send("ping");
      return (await player.next("pong")).time > time + 1;
    });
    player.act(action);
    await player.next("game", ({ message }) => message.type === answer);
  };
  for (const player of [ann, bo]) await player.next("match_started");
  for (const size of [1, 2, 3]) await play(ann, { type: "draft", tiles: east.slice(0, size) }, "your_draft");
  await play(ann, { type: "hand", hand: east }, "your_hand");
  await play(bo, { type: "hand", hand: west }, "phase_two");
  await play(ann, { type: "discard", tile: "M1" }, "turn");
  await play(bo, { type: "discard", tile: "S4" }, "ron");

  const total = page.locator(".slot").getByText(/000 points$/);
  await eventually("the total has faded in", () =>
    total.evaluate((it) => it.checkVisibility({ opacityProperty: true })),
  );
  await picture(page, "minefield-ron");
  const tile = page.locator(".slot").getByLabel(/^6 of char/);
  const [box, below] = [await tile.boundingBox(), await total.boundingBox()];
  assert.ok(box.y + box.height < below.y && !(await tile.evaluate((it) => !!it.closest(".v-scroll"))));
  await page.setViewportSize({ width: 640, height: 360 });
  await eventually("the table lies on its side", async () => (await total.boundingBox())?.x > 320);
  await picture(page, "minefield-ron-sideways");

  const { match } = await ann.next("match_over");
  const { token } = ann.heard.find((message) => message.type === "welcome");
  const file = await fetch(`http://127.0.0.1:${host.port}/replays/${match}.json?viewer=0`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const json = await file.text();
  await page.route("**/replays/*", (route) => route.fulfill({ body: json }));
  await page.getByRole("link", { name: "Replay" }).click();
  await page.getByText(/^Move \d \/ 4$/).waitFor();
});
