// People with browsers: each has a profile of their own in one headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import decodeQr from "jsqr";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { HOME_NAME } from "./host.js";

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** How long to wait for a condition. A busy machine needs much of it, and `PARLOR_PATIENCE` sets it in seconds. */
export const PATIENCE = 1000 * (process.env.PARLOR_PATIENCE ?? 90);

export function findProgram(...names) {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}

/** With an X display it has a window there. */
export function launch(display) {
  const args = [
    `--host-resolver-rules=MAP ${HOME_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
    "--no-proxy-server",
  ];
  // No notification reaches the real desktop.
  const env = { ...process.env, DBUS_SESSION_BUS_ADDRESS: "disabled:", DISPLAY: display, WAYLAND_DISPLAY: undefined };
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser");
  return chromium.launch({ executablePath, args, env, headless: !display });
}

let shared;
// A benchmark imports this too, and is no test.
if (process.env.NODE_TEST_CONTEXT) after(async () => (await shared)?.close());

/** A blank page in a new profile. The test fails if the page throws or breaks its content security policy. */
export async function newPage(test, device = DESKTOP) {
  shared ??= launch();
  const context = await (await shared).newContext({ locale: "en-US", ...device });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  // Closing ends whatever the test is waiting for.
  const fail = (fault) => faults.push(fault) && context.close({ reason: fault });
  context.on("weberror", (error) => fail(error.error().stack));
  context.on("console", (message) => {
    const isOwn = message.type() === "error" && !/^blob:|frame\.html/.test(message.location().url);
    if (isOwn && /Content Security Policy|Trusted|panicked/.test(message.text())) fail(message.text());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/** Someone who opens a link for the first time, and types their nick. */
export async function visit(test, url, nick, device = DESKTOP) {
  const page = await newPage(test, device);
  await arrive(page, url, nick);
  return page;
}

export async function arrive(page, url, nick) {
  await page.goto(url);
  await page.getByRole("textbox", { name: "Nick" }).waitFor();
  await page.keyboard.type(nick);
  await page.keyboard.press("Enter");
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** What a camera reads in the page's QR code. */
export async function scan(page) {
  const { data, width, height } = PNG.sync.read(await page.getByRole("img", { name: "QR code" }).screenshot());
  return decodeQr(data, width, height).data;
}

/** Resolves to the first truthy answer of `check`. */
export async function eventually(what, check) {
  const deadline = Date.now() + PATIENCE;
  while (Date.now() < deadline) {
    const answer = await check();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  assert.fail(`gave up waiting until ${what}`);
}

/** Keeps a picture in the folder that `PARLOR_PICTURES` names, if it names one. */
export async function picture(page, name) {
  const folder = process.env.PARLOR_PICTURES;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}
