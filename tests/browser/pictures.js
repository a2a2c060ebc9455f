// Retakes the README's picture of four phones, by playing. Its argument is the file to write.

import { execFileSync } from "node:child_process";
import { arrive, button, PHONE } from "./browser.js";
import { Host } from "./host.js";
import { runScript } from "./script.js";

async function phone(run, host, nick, use) {
  const page = await run.browser.newPage({ ...PHONE, colorScheme: "dark" });
  await arrive(page, host.url, nick);
  await use(page);
  const picture = await page.screenshot();
  await page.close();
  return `<img width="360" src="data:image/png;base64,${picture.toString("base64")}">`;
}

async function play(page, title, keys, millis) {
  await button(page, `Play a bot: ${title}`).tap();
  await page.locator(".slot .view").waitFor();
  await page.waitForTimeout(3500);
  for (const key of keys) {
    await page.keyboard.press(key, { delay: 40 });
    await page.waitForTimeout(key === "Space" ? millis : 40);
  }
}

await runScript(async (run) => {
  const host = await Host.start(run);
  const room = await phone(run, host, "Ann", async (page) => {
    await button(page, "New room: Tetris").tap();
    await button(page, "Make the room").tap();
    await page.locator(".room-header canvas").first().waitFor();
    await page.locator(".loading").waitFor({ state: "detached" });
  });
  const names = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", " ": "Space" };
  const moves = [..."LLLL RRRR  ULL URR LLL RRR  "].map((letter) => names[letter]);
  const games = [
    await phone(run, host, "Cy", (page) => play(page, "Tetris", moves, 700)),
    await phone(run, host, "Di", (page) => play(page, "Stacker", ["Space"], 900)),
    await phone(run, host, "Ed", (page) => play(page, "Minefield Mahjong", ["s", "Space"], 2500)),
  ];
  const sheet = await run.browser.newPage({ viewport: { width: 1540, height: 680 } });
  const style =
    "body { display: flex; gap: 20px; margin: 20px } img { border-radius: 22px; outline: 3px solid #596175 }";
  await sheet.setContent(`<style>${style}</style>${room}${games.join("")}`);
  const input = await sheet.screenshot({ omitBackground: true });
  execFileSync("convert", ["-", "-strip", "+dither", "-colors", "255", process.argv[2]], { input });
});
