// Measures the browser client: its download, its start on a slow phone, and its frames. `./x bench-browser` runs it.

import { arrive, button, PHONE } from "./browser.js";
import { Host } from "./host.js";
import { runScript } from "./script.js";
import { visitTwice } from "./transfers.js";
import { WirePlayer } from "./wire.js";

const STARTS = 5;
const PRESSES = 100;
const SLOW_NETWORK = { offline: false, latency: 100, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
const report = (what, figure) => console.log(`| ${what} | ${figure} |`);
const spread = (numbers) =>
  `${median(numbers).toFixed(1)} ms (${Math.min(...numbers).toFixed(1)} to ${Math.max(...numbers).toFixed(1)})`;

async function withPage(run, device, use) {
  const context = await run.browser.newContext(device);
  const page = await context.newPage();
  const result = await use(page, await context.newCDPSession(page));
  await context.close();
  return result;
}

async function download(run, what, origin) {
  const host = await Host.start(run);
  const code = await (await WirePlayer.connect(run, host, "Bo")).createRoom("stacker");
  const [first, second] = await withPage(run, PHONE, (page) => visitTwice(page, `${origin(host)}/room/${code}`));
  report(`First visit, ${what}`, `${Math.round(first.bytes / 1000)} KB`);
  report("Second visit", `${second.bytes} bytes, in ${second.paths.length} request`);
}

/** The nick is entered the moment that the page asks, and the match starts when Ann has the game. */
async function start(run, host, round) {
  const bo = await WirePlayer.connect(run, host, `Bo ${round}`);
  const code = await bo.createRoom("stacker");
  return withPage(run, PHONE, async (page, tools) => {
    await tools.send("Network.emulateNetworkConditions", SLOW_NETWORK);
    await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await page.addInitScript((nick) => {
      const observer = new MutationObserver(() => {
        const field = document.querySelector(".nick input");
        if (field && !field.value) Object.assign(field, { value: nick }).form.requestSubmit();
        if (!document.querySelector(".slot canvas")) return;
        observer.disconnect();
        requestAnimationFrame(() => console.info(performance.now()));
      });
      observer.observe(document, { childList: true, subtree: true });
    }, `Ann ${round}`);
    const shown = page.waitForEvent("console", (message) => message.type() === "info");
    await page.goto(`${host.url}/room/${code}`, { waitUntil: "commit" });
    return Number((await shown).text());
  });
}

/** Times a press until the page has painted and laid out the answer to the call that carried it, and counts answers. */
function watchFrames() {
  const seen = { lags: [], answers: 0 };
  const ports = new WeakSet();
  let calls = 0;
  let press;
  const pressed = (event) => {
    press = { at: event.timeStamp, call: calls + 1 };
  };
  addEventListener("keydown", pressed, true);
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (...message) {
    calls++;
    if (!ports.has(this)) {
      ports.add(this);
      // The page's own listener comes first.
      this.addEventListener("message", () => {
        seen.answers++;
        if (!press || seen.answers < press.call) return;
        document.body.getBoundingClientRect();
        seen.lags.push(performance.now() - press.at);
        press = undefined;
      });
    }
    return post.apply(this, message);
  };
  window.seen = seen;
}

async function frames(host, page, tools) {
  await page.addInitScript(watchFrames);
  await arrive(page, host.url, "Cy");
  await page.getByRole("button", { name: "Level and rules: Tetris" }).click();
  await page.getByRole("combobox", { name: "Opponents" }).selectOption("2 bots");
  await button(page, "Play a bot").click();
  await page.locator(".slot canvas").first().waitFor();
  const answersIn = async (millis) => {
    const before = await page.evaluate(() => seen.answers);
    await page.waitForTimeout(millis);
    return (await page.evaluate(() => seen.answers)) - before;
  };
  // The countdown is animated in every frame.
  report("Tetris, frames a second while it animates", (await answersIn(2000)) / 2);
  await page.waitForTimeout(2000);
  // The Enter that sent the nick has been timed too, until the match's first answer.
  await page.evaluate(() => seen.lags.splice(0));
  for (const rate of [1, 4]) {
    await tools.send("Emulation.setCPUThrottlingRate", { rate });
    for (let press = 0; press < PRESSES; press++) {
      await page.keyboard.press(press % 2 ? "ArrowLeft" : "ArrowRight", { delay: 40 });
      await page.waitForTimeout(30);
    }
    const lags = await page.evaluate(() => seen.lags.splice(0));
    report(`Tetris with three boards, from input to drawn, CPU slowed ${rate} times`, spread(lags));
  }
  await button(page, "Pause").click();
  await button(page, "Resume").waitFor();
  await page.waitForTimeout(500);
  report("Frames of a paused match in two seconds", await answersIn(2000));
}

await runScript(async (run) => {
  await download(run, "in Brotli, as over HTTPS", (host) => `http://127.0.0.1:${host.port}`);
  await download(run, "in gzip, over plain HTTP", (host) => host.url);
  const host = await Host.start(run);
  const starts = [];
  for (let round = 0; round < STARTS; round++) starts.push(await start(run, host, round));
  report("From the link to Stacker's first picture, throttled", spread(starts));
  await withPage(run, PHONE, (page, tools) => frames(host, page, tools));
});
