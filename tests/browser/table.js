// A match of the test game `relay`, whose screen counts the presses of its one button.

import { arrive, button, DESKTOP, newPage } from "./browser.js";
import { WirePlayer } from "./wire.js";

/** Ann plays in a browser, and Bo on a bare socket. Ann comes in at `url`, if that is not the host's own. */
export async function sitDown(test, host, { device = DESKTOP, url = host.url, page } = {}) {
  const bo = await WirePlayer.connect(test, host, "Bo");
  const code = await bo.createRoom("relay");
  const ann = page ?? (await newPage(test, device));
  await arrive(ann, `${url}/room/${code}`, "Ann");
  await relayed(ann, 0);
  return { ann, bo, code };
}

export function relayed(page, count) {
  return page.getByText(`${count} relayed`, { exact: true }).waitFor();
}

/** Presses the game's button, and waits until the referee has counted that. */
export async function press(page, count) {
  await page.locator(".slot").getByRole("button", { name: "Send" }).click();
  await relayed(page, count);
}

export function end(page) {
  return button(page.locator(".slot"), "End").click();
}
