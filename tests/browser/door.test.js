// Coming into a closed host on a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, eventually, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";

const sees = (page, text) => page.getByText(text).first().waitFor();

async function typePassword(page, password) {
  await page.locator("input[type=password]:focus").waitFor();
  await page.keyboard.type(password);
  await page.keyboard.press("Enter");
}

test("a password or an invitation link is needed once, and leads on to what was asked for", async (t) => {
  const config = `password = 'sesame'\nwelcome = "Club night is on <b>Friday</b>.\\nBe kind!"`;
  const host = await Host.start(t, { config });
  const invite = async (...flags) =>
    (await host.admin("invitation", "create", "Friends", "--address", host.url, ...flags)).trim();
  const ann = await visit(t, host.url, "Ann", PHONE);
  await typePassword(ann, "barley");
  await sees(ann, "That password is wrong");
  await picture(ann, "door-wrong");
  await typePassword(ann, "sesame");
  await sees(ann, "Club night is on <b>Friday</b>.");
  await ann.locator(".view-cover").first().waitFor();
  await picture(ann, "door-lobby");
  await ann.reload();
  await button(ann, "New room: Chess").click();
  await button(ann, "Make the room").click();
  await eventually("there is a room", () => ann.url().includes("/room/"));
  assert.doesNotMatch(await ann.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /sesame/);

  const link = await invite("--uses", "1", "--room", ann.url().split("/").at(-1));
  const bo = await visit(t, link, "Bo", PHONE);
  assert.equal(bo.url(), ann.url());
  await sees(bo, "From the host: Club night");
  await bo.locator(".slot > *").first().waitFor();
  await picture(bo, "door-invited");

  const late = await visit(t, link, "Cy", PHONE);
  await sees(late, "That invitation has been used up");
  await picture(late, "door-used-up");
  await typePassword(late, "sesame");
  await sees(late, "you are watching");

  await host.admin("player", "erase", "Bo");
  await sees(bo, "An admin has erased your player");
  await ann.goto(`${host.url}/history`);
  await sees(ann, "(erased)");
  await picture(ann, "door-erased");
  const replay = await ann
    .locator('a[href^="replay/"]')
    .first()
    .evaluate((it) => it.href);
  const stranger = await visit(t, replay, "Di", PHONE);
  await typePassword(stranger, "sesame");
  const [file] = await Promise.all([stranger.waitForEvent("download"), button(stranger, "Save the replay").click()]);
  assert.match(readFileSync(await file.path(), "utf8"), /"\(erased\)"/);
});
