// One match in Firefox, which is driven over WebDriver BiDi.

import { test } from "node:test";
import { firefox } from "playwright-core";
import { arrive, button, DESKTOP, findProgram, PATIENCE, picture } from "./browser.js";
import { HOME_NAME, Host } from "./host.js";

test("Stacker is played to its end by keyboard", async (t) => {
  const host = await Host.start(t);
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox"),
    // Every name leads to loopback, so Firefox's own services reach nothing.
    firefoxUserPrefs: { "network.dns.localDomains": HOME_NAME, "network.dns.forceResolve": "127.0.0.1", "network.proxy.type": 0 },
  });
  t.after(() => browser.close());
  const page = await browser.newPage(DESKTOP);
  page.setDefaultTimeout(PATIENCE);
  await arrive(page, host.url, "Ann");
  await button(page, "Chat").or(button(page, "Send")).first().waitFor();
  await picture(page, "firefox-lobby");
  await page.getByRole("button", { name: /^Play (a bot|alone): Stacker/ }).click();
  await page.locator(".slot canvas").first().waitFor();
  const again = page.getByRole("button", { name: /^(Rematch|Play again)$/ });
  while (!(await again.isVisible())) await page.keyboard.press("Space", { delay: 100 });
  await picture(page, "firefox-result");
  await page.goto(`${host.url}/history`);
  await page.getByRole("link", { name: /^Replay Stacker · (?!No result)/ }).waitFor();
});
