// The names of keys, in a Chromium with a window on a display that has a French keyboard.

import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { arrive, button, eventually, launch, PATIENCE, picture } from "./browser.js";
import { Host } from "./host.js";
import { startDisplay } from "./window.js";

/** X's numbers for the places that a US keyboard calls A and Z. */
const [A, Z] = ["38", "52"];

test("keys have the names of a French keyboard", async (t) => {
  const host = await Host.start(t, { modules: ["echo"] });
  const { server, DISPLAY } = await startDisplay("ignore");
  let browser;
  t.after(async () => {
    await browser?.close();
    server.kill();
  });
  const run = (program, ...words) => execFileSync(program, words, { env: { PATH: process.env.PATH, DISPLAY } });
  run("setxkbmap", "fr");
  browser = await launch(DISPLAY);
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  const openSettings = async (url, nick) => {
    await arrive(page, url, nick);
    await page.getByRole("link", { name: "Settings" }).click();
    await page.locator("summary", { hasText: "Echo" }).click();
  };

  await t.test("at once, where the browser tells its layout", async () => {
    // Playwright types as a US keyboard does, so the nicks have only letters that lie alike on both.
    await openSettings(`http://127.0.0.1:${host.port}`, "Jo");
    await button(page, "Remove Q from Left").waitFor();
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await button(page, "How to play: Tetris").click();
    await page.getByRole("listitem").filter({ hasText: "Turn left" }).getByText("W", { exact: true }).waitFor();
    await picture(page, "french-keys");
  });

  await t.test("once they are pressed, where it does not", async () => {
    await openSettings(host.url, "Bo");
    await button(page, "Remove A from Left").waitFor();
    await eventually("the key is learnt", () => {
      run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Bo - Chromium", "windowfocus", "key", A);
      return button(page, "Remove Q from Left").isVisible();
    });
    await button(page, "Add a key for Drop").click();
    await page.getByText("Press the key for").waitFor();
    run("xdotool", "key", Z);
    await button(page, "Remove W from Drop").waitFor();
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await button(page, "New room: Echo").click();
    await button(page, "Make the room").click();
    await page.getByText("Bo drops with Space or W").waitFor();
  });
});
