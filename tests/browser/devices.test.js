// One player on several phones.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, eventually, newPage, PHONE, picture, scan, visit } from "./browser.js";
import { Host } from "./host.js";

const sees = (page, text) => page.getByText(text).first().waitFor();
const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const openSettings = (page) => page.getByRole("link", { name: "Settings" }).click();

async function typeCode(page, code) {
  await eventually("the field has the focus", () => field(page, "Code or link").evaluate((it) => it.matches(":focus")));
  await field(page, "Code or link").fill(code);
  await page.keyboard.press("Enter");
}

test("a phone is linked by its camera, renamed, removed and recovered", async (t) => {
  const host = await Host.start(t);
  const ann = await visit(t, `${host.url}/settings`, "Ann", PHONE);
  await sees(ann, "This device");
  await button(ann, "Make a recovery code").click();
  const recoveryCode = await field(ann, "Recovery code").inputValue();
  const [file] = await Promise.all([ann.waitForEvent("download"), ann.getByRole("link", { name: "Save" }).click()]);
  assert.ok(readFileSync(await file.path(), "utf8").includes(recoveryCode));
  await picture(ann, "devices-recovery");
  await button(ann, "Link a device").click();
  const link = await scan(ann);
  assert.equal(link, `${host.url}/#device=${await ann.locator(".device-code").textContent()}`);
  await sees(ann, /for 4:\d\d more/);
  await picture(ann, "devices-link");

  const other = await visit(t, `${host.url}/settings`, "Bo", PHONE);
  await button(other, "I already play here").click();
  await typeCode(other, "aaaaa bbbbb");
  await button(other, "Sign in").click();
  await sees(other, "That code is wrong");
  await picture(other, "devices-wrong");
  await other.goto(link);
  await sees(other, "It plays there as Bo now");
  assert.equal(other.url(), `${host.url}/`);
  await picture(other, "devices-question");
  await button(other, "Sign in").click();
  await sees(other, "This device now plays as Ann");
  await sees(ann, "Chrome on Linux has joined");
  await picture(ann, "devices-joined");

  await openSettings(other);
  await field(other, "Nick").fill("Annie");
  await button(other, "Rename").click();
  await eventually("the rename has arrived", async () => (await other.title()).endsWith("Annie"));
  await ann.reload();
  await sees(ann, "This device");
  assert.equal(await field(ann, "Nick").inputValue(), "Annie");

  await ann.getByRole("button", { name: /^Remove .*Last seen/ }).click();
  await button(ann, "Remove the device").click();
  await sees(other, "It has been removed from your devices");
  await picture(other, "devices-removed");
  await other.reload();
  await sees(other, "Welcome to Parlor");
  assert.equal(await other.evaluate(() => localStorage["parlor.tokens"]), "{}");

  const third = await newPage(t, PHONE);
  await third.goto(host.url);
  await button(third, "I already play here").waitFor();
  await picture(third, "devices-newcomer");
  await button(third, "I already play here").click();
  await typeCode(third, recoveryCode.toLowerCase().replaceAll("-", " "));
  await sees(third, "This device now plays as Annie");
});
