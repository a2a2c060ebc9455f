// Whether a page is accessible and fits its window.

import axe from "axe-core";
import { picture } from "./browser.js";

/** Resolves to its faults, and keeps a picture under this name. */
export async function inspect(page, name) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ iframes: false, resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const tooWide = await page.evaluate(() => {
    const boxes = [...document.querySelectorAll(".bar, main, .scrolls, .dock, dialog .body")];
    return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
  });
  await picture(page, name);
  const faults = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  return [...faults, ...tooWide.map((box) => `too wide: ${box}`)].map((fault) => `${name}: ${fault}`);
}
