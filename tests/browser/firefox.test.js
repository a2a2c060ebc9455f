// One match in Firefox. Playwright needs a build of its own, so Puppeteer drives the system's.

import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findProgram, PATIENCE, picture } from "./browser.js";
import { HOME_NAME, Host } from "./host.js";

test("Stacker is played to its end by keyboard, and its replay plays", async (t) => {
  const host = await Host.start(t);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
    // Every name leads to loopback, so Firefox's own services reach nothing.
    extraPrefsFirefox: {
      "intl.accept_languages": "en-US",
      "network.dns.localDomains": HOME_NAME,
      "network.dns.forceResolve": "127.0.0.1",
      "network.proxy.type": 0,
    },
    timeout: PATIENCE,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  await page.goto(host.url);
  await page.waitForSelector("input:focus");
  await page.keyboard.type("Ann\n");
  await page.locator('[aria-label="Play a bot: Stacker"]').click();
  await page.waitForSelector(".slot canvas");
  await picture(page, "firefox-match");
  // Without presses of the player's, the bar would slide for minutes.
  const deadline = Date.now() + 3 * PATIENCE;
  while (!(await page.$(".result")) && Date.now() < deadline) await page.keyboard.press(" ", { delay: 100 });
  await page.waitForSelector(".result strong::-p-text(won), .result strong::-p-text(draw)");
  // The buttons take no click until Rematch has the focus.
  await page.waitForSelector(".next-step:focus");
  await page.locator("a::-p-text(Replay)").click();
  await page.waitForFunction(() => /^0:(?!00)/.test(document.querySelector(".transport .reading")?.textContent));
  await page.waitForSelector(".slot canvas");
});
