// Reporting and moderating on phones.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";

const sees = (page, text) => page.getByText(text).first().waitFor();
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("a line is reported and deleted, and its speaker is muted and renamed", async (t) => {
  const host = await Host.start(t);
  const [ann, bo] = [await visit(t, host.url, "Ann", PHONE), await visit(t, host.url, "Bo", PHONE)];
  for (const page of [ann, bo]) await page.getByRole("button", { name: /^Chat/ }).click();
  await field(bo, "Chat message").fill("something <b>rude</b>, and long enough for a second line");
  await button(bo, "Send").click();
  await button(ann, "Report this line by Bo").click();
  await field(ann, "Reason").fill("abuse");
  await picture(ann, "moderation-report");
  await button(ann, "Send the report").click();
  await sees(ann, "Your report has been passed on");
  assert.match(await host.admin("report", "list"), /abuse\n> \d+ {2}Bo: something <b>rude/);

  await host.admin("moderator", "add", "Ann");
  await button(ann, "Moderate this line by Bo").waitFor();
  await picture(ann, "moderation-chat");
  await button(ann, "Moderate this line by Bo").click();
  await button(ann, "Delete the line").click();
  await bo.getByText("rude").waitFor({ state: "detached" });

  const choose = async (action) => {
    await button(ann, "Bo").click();
    await button(ann, "Moderate").click();
    await ann.getByRole("combobox", { name: "Action" }).selectOption(action);
  };
  await choose("Mute");
  await field(ann, "For how long").fill("a while");
  await field(ann, "Reason").fill("cool off");
  await ann.keyboard.press("Enter");
  await sees(ann, "is no duration");
  await picture(ann, "moderation-mute");
  await field(ann, "For how long").fill("10 min");
  await ann.keyboard.press("Enter");
  await sees(bo, /You are muted until .* cool off/);
  assert.equal(await field(bo, "Chat message").count(), 0);
  await picture(bo, "moderation-muted");

  await choose("Change the nick");
  await field(ann, "New nick").fill("Tom");
  await button(ann, "Change the nick").click();
  await sees(bo, "changed your nick to Tom");
  await bo.reload();
  await eventually("the nick has stayed", async () => (await bo.title()).endsWith("Tom"));
});
