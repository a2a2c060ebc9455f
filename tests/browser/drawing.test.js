// The example in TypeScript, played to its end on a phone, in the real window and in a large browser together.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { button, DESKTOP, eventually, newPage, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";
import { Fingers, hasFocus, role, spot } from "./stage.js";
import { Window } from "./window.js";

/** A guesser tells them apart by their blanks. */
const WORDS = { "(5, 6)": "Crème brûlée", "(3, 5)": "ice cream", "(4)": "Zoës" };
const plain = (word) => word.normalize("NFD").replace(/\P{L}/gu, "").toLowerCase();

const game = (page) => page.locator(".slot");
const sees = (page, text) => game(page).getByText(text).first().waitFor();
const field = (page) => role(game(page), "textbox", "Your guess");
const ring = (center, radius) =>
  Array.from({ length: 25 }, (_, step) => ({
    x: center.x + radius * Math.cos((step * Math.PI) / 12),
    y: center.y + radius * Math.sin((step * Math.PI) / 12),
  }));

/** Builds the example into a module, with each text of its sources that `changes` names replaced, and installs that. */
async function install(host, changes = []) {
  const sdk = fileURLToPath(new URL("../../sdk", import.meta.url));
  const [folder, module] = [host.path("game"), host.path("game.wasm")];
  cpSync(join(sdk, "examples/draw-and-guess/src"), join(folder, "src"), { recursive: true });
  for (const [name, before, after] of changes) {
    const file = join(folder, "src", name);
    writeFileSync(file, readFileSync(file, "utf8").replace(before, after));
  }
  await promisify(execFile)(process.execPath, [join(sdk, "typescript/tools/build.js"), folder, module]);
  await host.admin("module", "install", module);
}

/** How many pixels of the picture have ink. */
function inkOn(page) {
  return game(page)
    .getByLabel(/^(Paper|Drawing by)/)
    .locator("canvas")
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((value, index) => index % 4 === 3 && value > 0 && data[index - 1] < 200).length;
    });
}

async function wordOn(page) {
  const blanks = await game(page).getByText(/_.*\(/).textContent();
  return WORDS[blanks.match(/\(.*\)/)[0]];
}

async function guess(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
  await eventually("the field is empty", async () => (await field(page).inputValue()) === "");
  assert.ok(await hasFocus(field(page)));
}

test("Draw and Guess goes on through a kill of the host and a swap", async (t) => {
  const host = await Host.start(t);
  await install(host);
  const ann = await visit(t, host.url, "Ann", PHONE);
  await button(ann, "New room: Draw and Guess").tap();
  await ann.getByRole("slider", { name: "Rounds" }).fill("1");
  await ann.getByRole("slider", { name: "Seconds to draw" }).fill("180");
  await ann.getByRole("textbox", { name: "Your own words" }).tap();
  await ann.keyboard.insertText(Object.values(WORDS).join("\n"));
  await picture(ann, "drawing-options");
  await button(ann, "Make the room").tap();
  await ann.waitForURL(/room/);
  const bo = await Window.open(t, ann.url().replace(host.url, `http://127.0.0.1:${host.port}`), "Bo");
  await button(ann, "Bo").waitFor();
  const cy = await visit(t, ann.url(), "Cy", DESKTOP);
  const television = await newPage(t, { viewport: { width: 1280, height: 720 } });
  const told = [];
  television.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => told.push(payload)));
  await television.goto(`${ann.url()}/screen`);
  await button(cy, "Ready").click();
  await bo.input("mousemove", 700, 675, "click", 1);
  await button(ann, "Start").tap();
  const pictures = async (name) => {
    for (const [owner, page] of Object.entries({ ann, cy, television })) await picture(page, `${name}-${owner}`);
    await bo.picture(`${name}-bo`);
  };
  const boGuesses = async (text) => {
    await bo.input("type", text);
    await bo.input("key", "Return");
  };
  const fingers = await Fingers.on(ann);

  // A finger's line shows while it is drawn, and the word stays with those who have it.
  await sees(ann, "Choose a word");
  await pictures("drawing-choice");
  await button(game(ann), "Crème brûlée").tap();
  const paper = role(game(ann), "application", "Paper");
  const box = await paper.boundingBox();
  assert.ok(box.width > 330);
  await button(game(ann), "Medium").tap();
  await button(game(ann), "Red").tap();
  const [first, ...others] = ring(await spot(paper), 90);
  await fingers.put(1, first);
  for (const point of others) await fingers.move(1, point, 1);
  await eventually("the ring shows", async () => (await inkOn(television)) > 10_000);
  await fingers.lift(1);
  assert.deepEqual(await paper.boundingBox(), box);

  await guess(cy, "creme brule");
  await sees(cy, "is close!");
  await boGuesses("a wheel");
  await sees(television, "Bo: a wheel");
  await guess(cy, "CREME BRULEE");
  await guess(cy, "yum creme");
  await sees(ann, "Cy whispers: yum creme");
  await sees(television, "Cy got it!");
  await pictures("drawing-phone");
  assert.equal(told.join().match(/.{0,40}\bcr[eè](me|am)/i), null);

  // The picture and the scores outlast the host.
  const ink = await inkOn(television);
  await host.kill();
  await ann.getByText("Your seat is held").waitFor();
  await host.restart();
  await eventually("the match goes on", async () => {
    await fingers.drag({ x: 40, y: 160 }, { x: 120, y: 160 });
    return (await inkOn(television)) > ink;
  });
  await sees(television, "Cy got it!");
  await boGuesses("cremebrulee");
  await sees(television, "The word was");

  // The window's mouse draws through a swap, and a phone guesses above its keyboard.
  await sees(ann, "Bo is choosing");
  await eventually("Bo has chosen", async () => {
    await bo.input("mousemove", 250, 380, "click", 1);
    return game(ann).getByText("Bo draws").isVisible();
  });
  await bo.trace(ring({ x: 250, y: 380 }, 150));
  await eventually("the ring shows", async () => (await inkOn(ann)) > 3000);
  await install(host, [
    ["game.ts", '"1.0.0"', '"1.1.0"'],
    ["view/header.tsx", '"draws"', '"sketches"'],
  ]);
  await sees(ann, "Bo sketches");
  const swapped = await inkOn(ann);
  await eventually("Bo draws on", async () => {
    await bo.trace(ring({ x: 250, y: 380 }, 60));
    return (await inkOn(ann)) > swapped + 1000;
  });

  await field(ann).tap();
  await pictures("drawing-window");
  const isAbove = async (height) => {
    const boxes = [await field(ann).boundingBox(), await game(ann).getByLabel("Drawing by Bo").boundingBox()];
    return boxes.every((box) => box.y + box.height <= height) && boxes[0].width > 330 && boxes[1].width > 170;
  };
  // Chromium's keyboard makes the page smaller. Safari's covers it, and this stands in for what it then reports.
  await ann.setViewportSize({ width: 360, height: 350 });
  await eventually("the page has shrunk", () => isAbove(350));
  await guess(ann, "donut");
  await picture(ann, "drawing-keyboard");
  await ann.setViewportSize(PHONE.viewport);
  await eventually("the page has grown", async () => !(await isAbove(600)));
  await ann.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 380 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  await eventually("the game is above the keyboard", () => isAbove(380));
  const word = await wordOn(ann);
  await guess(ann, word);
  await guess(cy, plain(word));
  await sees(television, "The word was");
  await pictures("drawing-reveal");

  // All see the same end.
  await sees(cy, "Choose a word");
  await game(cy).getByRole("button").first().click();
  await role(game(cy), "application", "Paper").click();
  const last = await wordOn(ann);
  await guess(ann, last);
  await boGuesses(plain(last));
  await Promise.all([ann, cy, television].map((page) => sees(page, "Final scores")));
  const scoresOn = async (page) => (await game(page).getByLabel("Scores").innerText()).replace(/\s+/g, " ");
  const scores = await scoresOn(television);
  assert.match(scores, /^(\d\. \w+ \d{3,4} ?){3}$/);
  assert.deepEqual([await scoresOn(ann), await scoresOn(cy)], [scores, scores]);
  // Scores go by the clock, so two can tie.
  const winner = scores.includes("1. Bo") ? "You" : scores.split(" ")[1];
  await bo.isTitled(`^(${winner} .*won|A draw) `);
  await pictures("drawing-end");
});
