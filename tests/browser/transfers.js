// What a page fetches over the network.

import { eventually } from "./browser.js";

/** For a first and a second visit to a room: the bytes and the paths that came from the host, without the game's. */
export async function visitTwice(page, invitation, nick = "Ann") {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Network.enable");
  const requests = new Map();
  browser.on("Network.requestWillBeSent", ({ requestId, request }) => {
    // A worker's script and a frame are reported to their own sessions when they end.
    if (/^http/.test(request.url) && !/\/modules\/|timer\.js|frame\.html/.test(request.url)) {
      requests.set(requestId, { path: new URL(request.url).pathname });
    }
  });
  browser.on("Network.loadingFinished", ({ requestId, encodedDataLength: bytes }) => {
    Object.assign(requests.get(requestId) ?? {}, { bytes });
  });
  const count = async () => {
    await page.locator(".room-header").waitFor();
    await page.evaluate(() => document.fonts.ready);
    await eventually("all has loaded", () => [...requests.values()].every((request) => "bytes" in request));
    const fetched = [...requests.values()].filter(({ bytes }) => bytes > 0);
    requests.clear();
    return { bytes: fetched.reduce((sum, { bytes }) => sum + bytes, 0), paths: fetched.map(({ path }) => path) };
  };
  await page.goto(invitation);
  await page.getByRole("textbox").waitFor();
  await page.keyboard.type(`${nick}\n`);
  const first = await count();
  await page.goto("about:blank");
  await page.goto(invitation);
  return [first, await count()];
}
