// The page's own words follow the browser's language or Settings, and fit a phone in each language.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, newPage, PHONE, picture } from "./browser.js";
import { Host } from "./host.js";
import { end, relayed } from "./table.js";
import { WirePlayer } from "./wire.js";

const CATALOGUE = join(import.meta.dirname, "../../client/words/catalogue");
/** The players, the browser, the languages and the screen of the game `relay`. */
const OTHERS_WORDS = "Ann Bo Chrome Linux English Deutsch Español relayed Send End";

/** In small letters, and without codes and links. */
function words(text) {
  const plain = text.split(/\s/).filter((part) => !part.includes("/") && part !== part.toUpperCase());
  return plain.flatMap((part) => part.toLowerCase().match(/\p{L}{2,}/gu) ?? []);
}

/** `say` knows the messages of one line. */
function catalogue(language) {
  const folder = join(CATALOGUE, language);
  const source = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const say = (id, values) =>
    new RegExp(`^${id} = (.*)`, "m").exec(source.join(""))[1].replace(/\{ \$(\w+) \}/g, (_, name) => values[name]);
  const texts = source.join("").replace(/^#.*|^[\w-]+ =|\$\w+|\[\w+\]|\{ [\w-]+ \}/gm, " ");
  return { say, vocabulary: new Set(words(`${texts} ${OTHERS_WORDS}`)) };
}

/** Runs in the page. A text does not fit if a box hides a part of it, it leaves its control, or a word is broken. */
function readPage() {
  const root = document.querySelector("dialog[open]") ?? document.querySelector("#app");
  const named = root.querySelectorAll(":is([aria-label], [placeholder]):not(.cover *)");
  const names = [...named].map((it) => it.ariaLabel ?? it.placeholder);
  const texts = [...names, document.title];
  const misfits = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node.parentElement.closest(".cover")) continue;
    texts.push(node.data);
    const range = new Range();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    // A nick may be cut short, and some words are only for screen readers.
    let isSeen = text.width > 0 && !node.parentElement.closest(".slot, .name");
    let fits = text.left >= -1 && text.right <= innerWidth + 1;
    for (let box = node.parentElement; box; box = box.parentElement) {
      const [{ overflowX, overflowY, display }, edge] = [getComputedStyle(box), box.getBoundingClientRect()];
      if (display === "contents") continue;
      if (overflowX !== "visible" && edge.width <= 1) isSeen = false;
      if (overflowX !== "visible" || box.matches("button, a, .badge, .card, .row")) {
        fits &&= text.left >= edge.left - 1 && text.right <= edge.right + 1;
      }
      if (overflowY === "auto") break;
      if (overflowY === "hidden") fits &&= text.bottom <= edge.bottom + 3;
    }
    for (const { index, 0: word } of node.data.matchAll(/\p{L}+/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      fits &&= range.getClientRects().length < 2;
    }
    if (isSeen && !fits) misfits.push(node.data);
  }
  return { texts, misfits };
}

test("in each language every page fits a phone and has only the catalogue's words", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const faults = new Set();
  for (const language of readdirSync(CATALOGUE)) {
    const { say, vocabulary } = catalogue(language);
    const bo = await WirePlayer.connect(t, host, `Bo ${language.toUpperCase()}`);
    const gamesTexts = JSON.stringify(bo.heard[0].games)
      .match(/"\p{Lu}(\\.|[^"\\])*"/gu)
      .map(JSON.parse);
    gamesTexts.sort((one, other) => other.length - one.length);
    const page = await newPage(t, { ...PHONE, locale: language });
    const link = (name) => page.getByRole("link", { name }).first();
    const look = async (name, sign) => {
      await sign.first().waitFor();
      await page.evaluate(() => document.fonts.ready);
      const { texts, misfits } = await page.evaluate(readPage);
      await picture(page, `${language}-${name}`);
      for (const text of misfits.filter((text) => !gamesTexts.includes(text))) {
        faults.add(`${language}, ${name}: ${text} does not fit`);
      }
      for (const text of texts) {
        const own = gamesTexts.reduce((rest, known) => rest.replaceAll(known, " "), text);
        const isKnown = [text, own].some((it) => words(it).every((word) => vocabulary.has(word)));
        if (!isKnown) faults.add(`${language}: ${text} is not in the catalogue`);
      }
    };
    const relay = language === "de" ? "Staffel" : "Relay";

    await page.goto(host.url);
    await look("nick", button(page, say("button-continue")));
    assert.equal(await page.locator("html").getAttribute("lang"), language);
    await page.keyboard.type(`Ann ${language.toUpperCase()}\n`);
    const newRoom = (game) => button(page, say("game-new-room-name", { game }));
    await look("lobby", newRoom("Chess"));
    await newRoom("Chess").click();
    await look("new-room", button(page, say("form-make-room")));
    await page.getByRole("combobox", { name: say("form-pace") }).selectOption({ index: 3 });
    await button(page, say("form-make-room")).click();
    await look("days-room", button(page, say("days-your-matches")));
    await button(page, say("days-your-matches")).click();
    await look("matches", page.getByText(say("push-needs-https")));

    await page.goto(`${host.url}/room/${await bo.createRoom("relay")}`);
    await relayed(page, 0);
    await look("match", button(page, say("match-menu")));
    await button(page, say("match-menu")).click();
    await look("menu", page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    await end(page);
    await look("result", button(page, say("step-rematch")));
    await button(page, say("bar-back-to-room")).click();
    await look("room", button(page, say("room-just-watch")));
    await button(page, `Bo ${language.toUpperCase()}`).first().click();
    await look("profile", page.getByText(say("challenge-rated")));
    await page.keyboard.press("Escape");
    await button(page, say("chat")).click();
    await look("chat", page.getByRole("log"));
    await page.keyboard.press("Escape");
    await button(page, say("bar-leave-room")).click();

    await link(say("page-history")).click();
    await look("history", link(say("replay-name", { title: relay })));
    await link(say("replay-name", { title: relay })).click();
    await look("replay", page.getByText("0 relayed"));
    await button(page, say("replay-close")).click();
    await link(say("page-leaderboard")).click();
    await look("leaderboard", page.getByText(say("board-ratings-help")));
    await link(say("page-settings")).click();
    await page.locator("summary", { hasText: "Tetris" }).click();
    await look("settings", page.getByText(say("device-this"), { exact: true }));
  }
  assert.deepEqual([...faults], []);
});

test("the first language that the client has counts until Settings name another, also after a panic", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  await WirePlayer.connect(t, host, "Bo");
  const page = await newPage(t, PHONE);
  await page.addInitScript(() => Object.defineProperty(navigator, "languages", { value: ["fr-CA", "es-MX", "en"] }));
  await page.goto(`${host.url}/settings`);
  await page.getByRole("textbox", { name: "Apodo" }).waitFor();
  await page.keyboard.type("Bo\n");
  await page.getByText("Ese apodo ya está en uso").waitFor();
  await page.keyboard.type("Ann\n");
  await page.getByRole("combobox", { name: "Idioma" }).selectOption("Deutsch");
  await page.getByRole("link", { name: "Spielen" }).click();
  await button(page, "Neuer Raum: Staffel").waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "de");

  await page.getByRole("link", { name: "Optionen" }).click();
  await page.getByRole("combobox", { name: "Sprache" }).selectOption("Wie das Gerät");
  await page.getByRole("combobox", { name: "Idioma" }).waitFor();

  // A new connection needs randomness, so the client panics.
  await page.evaluate(() => {
    crypto.getRandomValues = undefined;
    addEventListener("error", (event) => event.preventDefault());
  });
  await page.getByRole("textbox", { name: "Apodo" }).fill("Cy");
  await button(page, "Cambiar").click();
  await page.getByRole("alert").getByText("Parlor no puede continuar").waitFor();
  // An event that comes after that must not freeze the tab.
  await page.evaluate(() => dispatchEvent(new Event("popstate")));
  await page.evaluate(() => new Promise(requestAnimationFrame));
});

test("a game is told that its match is rated, whatever the page's language", async (t) => {
  const host = await Host.start(t);
  const bo = await WirePlayer.connect(t, host, "Bo");
  const page = await newPage(t, { ...PHONE, locale: "de" });
  await page.goto(`${host.url}/room/${await bo.createRoom("minefield")}`);
  await page.getByRole("textbox").waitFor();
  await page.keyboard.type("Ann\n");
  await page.locator(".slot").getByText("Choose 13 tiles").first().waitFor({ state: "attached" });
  assert.equal(await page.getByRole("button", { name: /Suggest/ }).count(), 0);
});
