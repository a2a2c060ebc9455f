// Scores, teams, shared results and high scores, on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";
import { WirePlayer } from "./wire.js";

test("four friends race, play as partners and win together", async (t) => {
  const host = await Host.start(t, { modules: ["podium"] });
  const page = await visit(t, host.url, "Ann", { ...PHONE, locale: "de-DE" });
  const sees = (text) => page.getByText(text, { exact: true }).first().waitFor();
  const link = (name) => page.getByRole("link", { name, exact: true });
  await button(page, "New room: Podium").click();
  await sees("Private room");
  assert.equal(await page.getByText("Rated matches").count(), 0);
  await button(page, "Make the room").click();
  const code = (await page.getByRole("textbox", { name: "Invitation" }).inputValue()).slice(-6);
  const friends = [];
  for (const nick of ["Bo", "Ada", "Di"]) {
    const friend = await WirePlayer.connect(t, host, nick);
    friend.send("join_room", { code });
    await friend.next("room");
    friends.push(friend);
  }
  await sees("Di");
  assert.equal(await page.getByText(/1500|Rated|Unrated/).count(), 0);
  await button(page, "Start").click();

  const rematch = async () => {
    for (const friend of friends) friend.send("rematch");
    await button(page, "Rematch").click();
    await page.locator(".result").waitFor({ state: "detached" });
  };
  await button(page, "Win").click();
  for (const text of ["You won together", "The fire is out", "Series: 1 of 1 won together"]) await sees(text);
  assert.equal(await page.getByText(/1500|Rated|Unrated/).count(), 0);
  await picture(page, "result-shared");
  await rematch();
  await button(page, "Teams").click();
  for (const text of ["You and Ada won", "Ann and Ada 510 · Bo and Di −40"]) await sees(text);
  await picture(page, "result-teams");
  await rematch();
  await button(page, "Sprint").click();
  const details = "Im Ziel · Spurt: Ann 1:01.25 · Bo 1:02.75 · Ada 1:02.75 · Di 1:02.75";
  for (const text of [details, "New personal best"]) await sees(text);
  await picture(page, "result-times");

  await page.reload();
  await sees(`Last match: You won · ${details}`);
  await page.goto(`${host.url}/history`);
  for (const text of ["Podium · You won together", details]) await page.getByText(text).waitFor();
  await picture(page, "history-scores");
  await link("Leaderboard").click();
  for (const text of ["Spurt", "1:01.25"]) await sees(text);
  await picture(page, "leaderboard-scores");
  await button(page, "Bo").click();
  for (const text of ["Podium · Spurt", "Never rated"]) await sees(text);
  await picture(page, "profile-bests");
});
