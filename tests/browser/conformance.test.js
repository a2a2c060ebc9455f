// Holds the browser's layout and painting to the desktop client's, for each case of the module `gallery`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { picture } from "./browser.js";
import { Host } from "./host.js";
import { play, turnTo } from "./stage.js";

/** How far an edge may be off, in points: in a case of boxes alone, and in one with text, whose glyphs egui rounds. */
const BOX_TOLERANCE = 0.6;
const TEXT_TOLERANCE = 2;
/** Pictures are compared in squares of this many points, whose mean colours may differ by this much of 255. */
const SQUARE = 10;
const SHAPE_TOLERANCE = 24;
const GLYPH_TOLERANCE = 56;

const folder = process.env.PARLOR_MODULES;
const displays = JSON.parse(readFileSync(join(folder, "cases.json"), "utf8"));

/** Runs in the page. A node is turned after it is laid out, so its box is measured upright. */
function measure(element) {
  const walk = (node) => {
    const [own, parent] = [node, node.parentElement].map((it) => it.getBoundingClientRect());
    const children = [...node.children].filter((child) => child.matches(".v")).map(walk);
    return { box: [own.x - parent.x, own.y - parent.y, own.width, own.height], children };
  };
  const upright = new CSSStyleSheet();
  upright.replaceSync(".v { rotate: none !important }");
  document.adoptedStyleSheets.push(upright);
  const boxes = walk(element);
  document.adoptedStyleSheets.pop();
  return boxes;
}

/** The largest difference between two trees of boxes, and where it is. */
function worstBox(expected, actual, path = "root") {
  assert.equal(actual.children.length, expected.children.length, `the children of ${path}`);
  const by = Math.max(...expected.box.map((number, index) => Math.abs(number - actual.box[index])));
  const own = { by, where: `${path} is at ${actual.box}, not ${expected.box}` };
  const below = expected.children.map((child, index) => worstBox(child, actual.children[index], `${path}.${index}`));
  return below.reduce((worst, other) => (other.by > worst.by ? other : worst), own);
}

function worstSquare(expected, actual, side) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const across = Math.ceil(expected.width / side);
  const sums = new Float64Array(across * Math.ceil(expected.height / side) * 4);
  for (let at = 0; at < expected.data.length; at++) {
    const [x, y] = [(at >> 2) % expected.width, Math.floor((at >> 2) / expected.width)];
    sums[(Math.floor(y / side) * across + Math.floor(x / side)) * 4 + (at & 3)] += expected.data[at] - actual.data[at];
  }
  const worst = sums.reduce((worst, sum, at) => (Math.abs(sum) > Math.abs(sums[worst]) ? at : worst), 0);
  const where = `the square at ${((worst >> 2) % across) * side}, ${Math.floor((worst >> 2) / across) * side}`;
  return { by: Math.abs(sums[worst]) / side ** 2, where };
}

test("every widget and shape is laid out and painted as on the desktop", async (t) => {
  const host = await Host.start(t, { modules: ["gallery"] });
  for (const { size, density, dark, cases } of displays) {
    const [width, height] = size;
    const device = { viewport: { width, height }, deviceScaleFactor: density, colorScheme: dark ? "dark" : "light" };
    const { page, stage } = await play(t, host, "Gallery", device);
    await stage.evaluate(async (element) => {
      document.body.append(element);
      element.style.cssText = "position: fixed; inset: 0; z-index: 99; background: var(--background)";
      await document.fonts.load("16px 'Parlor Inter'");
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });
    for (const expected of cases) {
      await t.test(`${expected.name}, ${width} by ${height} at ${density}x`, async (t) => {
        await turnTo(page, expected.name);
        const has = async (selector) => (await stage.locator(selector).count()) > 0;
        const hasText = await has(".v-text");
        const hasGlyphs = hasText || (await has("canvas:not(:empty)"));
        const box = worstBox(expected.root, await page.locator(".stage .view-sheet > .v").evaluate(measure));
        const [desktop, browser] = [readFileSync(join(folder, expected.picture)), await page.screenshot()];
        const square = worstSquare(PNG.sync.read(desktop), PNG.sync.read(browser), SQUARE * density);
        await picture(page, expected.picture.replace(".png", ""));
        t.diagnostic(`boxes within ${box.by.toFixed(2)}, colours within ${square.by.toFixed(0)}`);
        assert.ok(box.by <= (hasText ? TEXT_TOLERANCE : BOX_TOLERANCE), box.where);
        assert.ok(square.by <= (hasGlyphs ? GLYPH_TOLERANCE : SHAPE_TOLERANCE), square.where);
      });
    }
  }
});
