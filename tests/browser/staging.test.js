// What the extensions add to a view: images, motion, drags by cell, a modal node and the rest, on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { button, eventually, PHONE, picture, visit } from "./browser.js";
import { Host } from "./host.js";
import { Fingers, hasFocus, play, press, role, spot, turnTo } from "./stage.js";

/** Runs in the page. A motion stands still until a test sets its time, and the type of each blob is noted. */
function spy() {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const animation = animate.apply(this, given);
    animation.pause();
    return animation;
  };
  window.blobs = new Set();
  const create = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    window.blobs.add(blob.type);
    return create(blob);
  };
}

/** Boxes are laid out in fractions of a point, and motions are measured in whole ones. */
function assertNear(actual, expected, what) {
  const isNear = Object.keys(expected).every((key) => Math.abs(actual[key] - expected[key]) <= 1.5);
  assert.ok(isNear, `${what} is at ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

test("a staged view", async (t) => {
  const host = await Host.start(t, { modules: ["gallery"] });
  const { page, stage, hears } = await play(t, host, "Gallery", { ...PHONE, locale: "pt-BR" }, spy);
  const fingers = await Fingers.on(page);
  const named = (label) => stage.locator(`.view-sheet > .v [aria-label="${label}"]`);
  const box = (label) => named(label).boundingBox();
  const opacity = async (label) => Number(await named(label).evaluate((it) => getComputedStyle(it).opacity));
  const motions = () => stage.evaluate((it) => it.getAnimations({ subtree: true }).length);
  const goTo = (time) =>
    stage.evaluate((it, time) => {
      for (const motion of it.getAnimations({ subtree: true })) {
        if (time === null) motion.finish();
        else motion.currentTime = time;
      }
    }, time);
  const colorAt = async ({ x, y }) => {
    const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
    return PNG.sync.read(shot).data.toString("hex", 0, 3);
  };
  let steps = 0;
  const step = async () => {
    await button(stage, "Step").tap();
    await hears("Clicked(step)");
    steps++;
    await eventually(`step ${steps} shows`, async () => (await named("Steps").textContent()).trim() === `${steps}`);
  };

  await t.test("has the manifest's pad, where an idle control leaves a gap", async () => {
    const boxes = () => Promise.all(["Skip", "Next case"].map((name) => button(stage, name).boundingBox()));
    const [spare, [skip, next]] = [await button(stage, "Spare").boundingBox(), await boxes()];
    assert.ok(skip.x > spare.x + 2 * spare.width && next.x > skip.x && next.width > 1.8 * skip.width);
    await button(stage, "Skip").tap();
    await button(stage, "Spare").waitFor({ state: "hidden" });
    assert.deepEqual(await boxes(), [skip, next]);
    await fingers.put(1, { x: spare.x + 20, y: spare.y + 20 });
    await fingers.lift(1);
    await button(stage, "Step").waitFor();
    await goTo(null);
  });

  await t.test("draws sprites of an SVG image, which never gets an address in the page's origin", async () => {
    assert.equal(await colorAt(await spot(named("Card"))), "3e63dd");
    assert.deepEqual(await page.evaluate(() => [...window.blobs]), ["image/png"]);
  });

  await t.test("glides, scales, turns, flips and fades from where each key was", async () => {
    const [card, rider, pile] = await Promise.all(["Card", "Rider", "Pile"].map(box));
    await step();
    assertNear(await box("Card"), card, "a card with a new parent");
    assertNear(await box("Rider"), rider, "a keyed node within another");
    assert.equal(await named("Rider").evaluate((it) => it.getAnimations().length), 0);
    assert.deepEqual([await opacity("New"), await opacity("Leaving"), await opacity("Dealt")], [0, 1, 1]);
    assert.deepEqual([await named("Back").isVisible(), await named("Front").isVisible()], [true, false]);
    assert.equal(await button(stage, "Leaving").count(), 0);
    await fingers.drag(await spot(named("Leaving")), await spot(named("Leaving")));

    await goTo(4000);
    await picture(page, "staging-motion");
    assertNear(await box("Dealt"), pile, "a node that waits to leave its pile");
    assert.deepEqual([await named("Back").isVisible(), await named("Front").isVisible()], [false, true]);
    assert.ok((await box("Card")).x > card.x + 50 && (await opacity("New")) > 0.5 && (await opacity("Leaving")) < 0.5);
  });

  await t.test("goes on through a view that changes nothing, and turns back from where it is", async () => {
    const [card, rider] = await Promise.all(["Card", "Rider"].map(box));
    await step();
    assert.equal(await named("Card").evaluate((it) => it.getAnimations()[0].currentTime), 4000);
    await step();
    assertNear(await box("Card"), card, "a card that turns back");
    assertNear(await box("Rider"), rider, "a node whose parent turns back");
    await goTo(null);
    assert.equal(await opacity("Leaving"), 1);
  });

  await t.test("does not move for a scroll, a resize or a player who wants no motion", async () => {
    await named("Scrolling area").evaluate((it) => it.scrollTo(0, 40));
    await step();
    assert.equal(await motions(), 0);
    await step();
    const wide = (await box("Tray")).width;
    await page.setViewportSize({ width: 300, height: 640 });
    await eventually("the view shrinks", async () => (await box("Tray")).width < wide - 2);
    assert.equal(await motions(), 0);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await step();
    await step();
    assert.equal(await motions(), 0);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.setViewportSize(PHONE.viewport);
  });

  const cell = (board, column, row) => spot(named(board), (column + 0.5) / 3, (row + 0.5) / 3);
  const STAR = "ffe9a8";

  await t.test("lets a finger drag a piece to a cell, where it goes on from", async () => {
    await turnTo(page, "Case: Boards");
    await goTo(null);
    const [home, covered] = [await cell("Squares", 0, 0), await cell("Squares", 2, 2)];
    await fingers.drag(home, { x: home.x + 6, y: home.y + 5 });
    for (const place of [await spot(named("Barred")), covered]) await fingers.drag(place, place);
    await hears("Clicked(piece)", "CellClicked(squares, 2, 2)");

    const beside = { x: covered.x - 8, y: covered.y };
    await fingers.put(1, home);
    await fingers.move(1, beside);
    await hears("PickedUp(piece, None)");
    await picture(page, "staging-drag");
    assert.equal(await colorAt(beside), STAR);
    assert.notEqual(await colorAt(home), STAR);
    assertNear(await spot(stage.locator("[data-drag=over], [data-drag=target]")), covered, "the one mark");
    await fingers.lift(1);
    await hears("CellDropped(piece, None, squares, Some((2, 2)))");
    assertNear(await spot(named("Piece")), beside, "the dropped piece");
    await eventually("the piece ends on its cell", async () => {
      await goTo(null);
      return Math.abs((await spot(named("Piece"))).x - covered.x) < 1.5;
    });

    const outside = { x: home.x, y: home.y - 50 };
    await fingers.drag(covered, outside);
    await hears("PickedUp(piece, None)", "DragCancelled(piece)");
    assertNear(await spot(named("Piece")), outside, "a piece that goes back");
    await goTo(null);

    await named("Piece").focus();
    await press(page, "Space", "ArrowLeft", "Enter");
    await hears("PickedUp(piece, None)", "CellDropped(piece, None, squares, Some((1, 2)))");
  });

  await t.test("drags the cells of a grid that is upside down, by finger, mouse, tap and keys", async () => {
    const at = (column, row) => cell("Cells", 2 - column, 2 - row);
    const moved = (from, to) =>
      hears(`PickedUp(cells, Some((${from})))`, `CellDropped(cells, Some((${from})), cells, Some((${to})))`);
    await fingers.drag(await at(1, 1), await at(2, 2));
    await fingers.put(1, await at(0, 0));
    await fingers.move(1, await at(1, 0));
    await eventually("the cell is left bare", async () => (await colorAt(await at(0, 0))) !== STAR);
    assert.equal(await colorAt(await at(1, 0)), STAR);
    await picture(page, "staging-cell");
    await fingers.lift(1);
    await moved("0, 0", "1, 0");

    await eventually("the token has moved", async () => (await colorAt(await at(1, 0))) === STAR);
    await page.mouse.move(...Object.values(await at(1, 0)));
    await page.mouse.down();
    await page.mouse.move(...Object.values(await at(1, 1)), { steps: 3 });
    await page.mouse.up();
    await moved("1, 0", "1, 1");

    const holds = (place) => named(`Cells, column ${place}`).and(stage.locator("[aria-description=star]")).waitFor();
    await holds("2, row 2");
    await named("Cells").focus();
    await press(page, "Space", "ArrowDown", "Enter");
    await moved("1, 1", "1, 2");
    await holds("2, row 3");
    for (const place of [await at(1, 2), await at(2, 1)]) await fingers.drag(place, place);
    await moved("1, 2", "2, 1");
  });

  await t.test("is told its conditions, counts down, and has suits that are text", async () => {
    await turnTo(page, "Case: Notes");
    await stage.getByText("pt-BR, touch true, rated false").waitFor();
    assert.equal((await named("Suits").textContent()).trim(), "♠\uFE0E♦\uFE0E♣\uFE0E♥\uFE0E♞♟\uFE0E");
    const first = await named("Clock").textContent();
    assert.match(first, /^4\d:\d\d/);
    await eventually("the clock goes on", async () => (await named("Clock").textContent()) < first);
  });

  await t.test("hears a mouse hover by cell, and no finger", async () => {
    const [left, right] = [await spot(named("Map"), 0.25), await spot(named("Map"), 0.75)];
    for (const { x, y } of [left, { ...left, y: left.y + 3 }, right, { x: 1, y: 1 }]) await page.mouse.move(x, y);
    await hears("Hovered(map, Some((0, 0)))", "Hovered(map, Some((1, 0)))", "Unhovered(map)");
    await fingers.drag(left, right);
  });

  await t.test("follows a scroll's end until the player scrolls away", async () => {
    const list = named("Scrolling area");
    const fromEnd = () => list.evaluate((it) => it.scrollHeight - it.clientHeight - it.scrollTop);
    const more = async (last) => {
      await button(stage, "More").tap();
      await hears("Clicked(more)");
      await stage.getByText(last).waitFor();
    };
    await more("Line 15");
    assert.ok((await fromEnd()) <= 1);
    await list.evaluate((it) => it.scrollTo(0, 20));
    await more("Line 20");
    assert.equal(await list.evaluate((it) => it.scrollTop), 20);
  });

  await t.test("copies over plain HTTP", async () => {
    assert.equal(await page.evaluate(() => window.isSecureContext), false);
    await button(stage, "Copy").tap();
    await hears("Clicked(copy)");
    const field = await page.evaluateHandle(() => document.body.appendChild(document.createElement("textarea")));
    await field.focus();
    await press(page, "Control+V");
    assert.equal(await field.inputValue(), "1. e4\n♞f6");
    await field.evaluate((it) => it.remove());
  });

  await t.test("gives a modal node the input and the focus, and the focus back", async () => {
    await button(stage, "Ask").focus();
    await press(page, "Enter");
    await role(stage, "dialog", "Dialog").waitFor();
    await picture(page, "staging-modal");
    assert.ok(await hasFocus(button(stage, "No")));
    await button(stage, "More").evaluate((it) => it.click());
    await press(page, "ArrowUp", "Tab", "Enter");
    await hears("Clicked(ask)", "Clicked(yes)");
    await eventually("the focus is back", () => hasFocus(button(stage, "Ask")));

    const more = await spot(button(stage, "More"));
    await button(stage, "Ask").tap();
    await button(stage, "Yes").waitFor();
    await fingers.drag(more, more);
    await button(stage, "Yes").tap();
    await hears("Clicked(ask)", "Clicked(yes)");
  });

  await t.test("moves a crowd with one layout, up to the limit", async () => {
    await turnTo(page, "Case: A crowd");
    await goTo(null);
    const tools = await page.context().newCDPSession(page);
    await tools.send("Performance.enable");
    const layouts = async () => {
      const { metrics } = await tools.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "LayoutCount").value;
    };
    // Ending the motions above leaves a layout to be done, which is not this step's.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const before = await layouts();
    await step();
    // The browser lays out once more when the nodes get their transforms.
    const count = (await layouts()) - before;
    assert.ok(count <= 2, `${count} layouts`);
    assert.equal(await motions(), 256);
  });

  await t.test("has a cover with a drawing and a sprite", async (t) => {
    const other = await visit(t, host.url, "Bo");
    const widths = () =>
      other.locator(".view-cover .v-row > .v-image img").evaluateAll((all) => all.map((it) => it.naturalWidth));
    await eventually("the cover shows", async () => `${await widths()}`.includes("80,128"));
  });
});
