// A view's controls under a mouse, a keyboard and fingers, and what a view may cost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, DESKTOP, eventually, PHONE, picture } from "./browser.js";
import { Host } from "./host.js";
import { Fingers, hasFocus, play, press, role, spot, turnTo } from "./stage.js";

const PICKED = "PickedUp(card, None)";

/** Runs in the page. It counts frames, painting and polling as `work`, and notes how long each sound is. */
function spy() {
  window.work = 0;
  for (const [owner, name] of [
    [window, "requestAnimationFrame"],
    [CanvasRenderingContext2D.prototype, "clearRect"],
    [Navigator.prototype, "getGamepads"],
  ]) {
    const original = owner[name];
    owner[name] = function (...given) {
      window.work++;
      return original.apply(this, given);
    };
  }
  window.started = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    window.started.push(Math.round(this.buffer.duration));
    start.call(this);
  };
}

test("a view", async (t) => {
  const host = await Host.start(t, { modules: ["gallery"] });
  // A new page takes seconds, so all parts but the last go on with one.
  const { page, stage, hears, inputs } = await play(t, host, "Gallery", { ...DESKTOP, colorScheme: "dark" }, spy);

  await t.test("takes every gesture from a mouse", async () => {
    const { mouse } = page;
    const go = async (...place) => mouse.move(...Object.values(await spot(...place)), { steps: 3 });
    await button(stage, "One").hover();
    assert.equal(await stage.getByRole("tooltip").textContent(), "<b>The first</b>");
    await button(stage, "Off").click({ force: true });
    await button(stage, "One").click();
    await role(stage, "switch", "Lamp").click();
    await role(stage, "gridcell", "Board, column 3, row 2").click();
    await hears("Clicked(one)", "Toggled(lamp, true)", "CellClicked(board, 2, 1)");
    await stage.getByRole("switch", { checked: true }).waitFor();

    await go(role(stage, "slider", "Level"), 0.4);
    await mouse.down();
    await hears("Slid(level, 4)");
    await mouse.move(1279, 0);
    await mouse.up();
    await hears("Slid(level, 10)");

    await button(stage, "Card").dragTo(button(stage, "Right"));
    await button(stage, "Card").dragTo(button(stage, "One"));
    await button(stage, "Card").click();
    await button(stage, "Left").click();
    await hears(PICKED, "Dropped(card, right)", PICKED, "DragCancelled(card)", PICKED, "Dropped(card, left)");

    const paper = role(stage, "application", "Paper");
    await go(paper, 0.25, 0.5);
    await mouse.down({ button: "right" });
    await go(paper, -0.5, 0.25);
    await mouse.up({ button: "right" });
    await hears("Pointer(paper, 33, 66, Press(Secondary))", "Pointer(paper, -66, 33, Release(Secondary))");
    await go(paper);
    await mouse.wheel(0, (await paper.boundingBox()).height);
    await hears("Pointer(paper, 66, 66, Wheel(-0, -132))");
    assert.ok(inputs.includes("Pointer(paper, -66, 33, Move)"));
  });

  await t.test("takes the moves that the browser has merged into one", async () => {
    const paper = role(stage, "application", "Paper");
    const places = [await spot(paper, 0.25, 0.25), await spot(paper, 0.75, 0.25), await spot(paper, 0.75, 0.75)];
    await page.mouse.down();
    await paper.evaluate((element, places) => {
      const mouse = { bubbles: true, pointerType: "mouse", pointerId: 1, buttons: 1 };
      const moves = places.map(({ x, y }) => new PointerEvent("pointermove", { ...mouse, clientX: x, clientY: y }));
      element.dispatchEvent(Object.assign(moves.at(-1), { getCoalescedEvents: () => moves }));
    }, places);
    await page.mouse.up();
    await hears("Pointer(paper, 66, 66, Press(Primary))", "Pointer(paper, 66, 66, Release(Primary))");
    const moves = ["33, 33", "99, 33", "99, 99", "66, 66"].map((at) => `Pointer(paper, ${at}, Move)`);
    assert.deepEqual(inputs.slice(-5, -1), moves);
  });

  await t.test("takes every gesture from a keyboard", async () => {
    await stage.click({ position: { x: 2, y: 2 } });
    await press(page, "ArrowDown");
    await stage.getByRole("tooltip").waitFor();
    await press(page, "Enter", "Space", "Tab", "ArrowRight", "Space");
    await hears("Clicked(one)", "Clicked(one)", "Toggled(lamp, false)");
    await press(page, "Tab", "ArrowLeft");
    await hears("Slid(level, 8)");
    await press(page, "Home");
    await hears("Slid(level, 0)");

    await button(stage, "Card").focus();
    await press(page, "Space", "Escape", "Space", "Tab", "Tab", "Shift+Tab", "Enter");
    await hears(PICKED, "DragCancelled(card)", PICKED, "Dropped(card, right)");
    assert.ok(await hasFocus(button(stage, "Card")));

    await press(page, "Tab", "ArrowUp", "ArrowLeft", "Enter");
    await hears("CellClicked(board, 0, 0)");
    const cursor = await role(stage, "grid", "Board").getAttribute("aria-activedescendant");
    assert.equal(await page.locator(`#${cursor}`).getAttribute("aria-label"), "Board, column 1, row 1");
    await picture(page, "view-keyboard");
    await press(page, "Tab", "ArrowRight", "Enter");
    await hears("Pointer(paper, 70, 66, Press(Primary))", "Pointer(paper, 70, 66, Release(Primary))");
  });

  await t.test("keeps a field's focus and text from view to view, and the game's keys out of it", async () => {
    const field = role(stage, "textbox", "Note");
    await field.click();
    await page.keyboard.type("nn");
    await hears("Edited(note, n)", "Edited(note, nn)");
    await press(page, "ArrowLeft");
    await page.keyboard.insertText("😀字abcd");
    await press(page, "Enter");
    await hears("Edited(note, n😀字abn)", "Submitted(note, n😀字abn)");
    await eventually("the view's new value shows", async () => (await field.inputValue()) === "N😀字ABN");
    assert.ok(await hasFocus(field));
  });

  await t.test("ignores the plain key events of a browser's autofill", async () => {
    await page.evaluate(() => {
      for (const name of ["keydown", "keyup"]) document.body.dispatchEvent(new Event(name, { bubbles: true }));
    });
    await button(stage, "One").click();
    await hears("Clicked(one)");
  });

  await t.test("takes the clicks of assistive technology", async () => {
    for (const control of [
      button(stage, "Off"),
      button(stage, "One"),
      role(stage, "gridcell", "Board, column 1, row 3"),
    ]) {
      await control.evaluate((element) => element.click());
    }
    await role(stage, "slider", "Level").fill("0.1");
    await hears("Clicked(one)", "CellClicked(board, 0, 2)", "Slid(level, 2)");
    assert.equal(await stage.getByRole("button", { pressed: true }).textContent(), "Noise");
  });

  await t.test("plays no more sounds at once than the limit", async () => {
    await button(stage, "Noise").click();
    await hears("Clicked(noise)");
    const started = await page.evaluate(() => window.started);
    assert.equal(started.length, 16);
    assert.equal(started.at(-1), 5);
  });

  await t.test("draws no frames while it is still, and follows the theme and a countdown", async () => {
    const cell = () =>
      stage
        .locator("canvas")
        .first()
        .evaluate((it) => it.getContext("2d").getImageData(9, 9, 1, 1).data.join());
    assert.equal(await cell(), "42,47,60,255");
    await page.emulateMedia({ colorScheme: "light" });
    await eventually("the board is light", async () => (await cell()) === "228,231,239,255");
    const isStill = async (element) => {
      new MutationObserver(() => window.work++).observe(element, { subtree: true, attributes: true, childList: true });
      const before = window.work;
      await new Promise((resolve) => setTimeout(resolve, 1100));
      return window.work === before;
    };
    await eventually("a second passes without any work", () => stage.evaluate(isStill));

    await turnTo(page, "Case: Widgets");
    const first = await stage.getByRole("timer").textContent();
    await eventually("the countdown goes on", async () => (await stage.getByRole("timer").textContent()) < first);
  });

  await t.test("that asks too much costs only its own picture", async () => {
    await page.setViewportSize({ width: 500, height: 500 });
    for (const layers of ["on a canvas", "of boxes"]) {
      await turnTo(page, `Case: Too many layers ${layers}`);
      await stage.getByText(/^Not all is drawn: .*VIEW_OVERDRAW/).waitFor();
    }
    for (const name of ["Too large a canvas", "Too many canvases"]) {
      await turnTo(page, `Case: ${name}`);
      const canvases = await stage.locator("canvas").evaluateAll((all) =>
        all.map((it) => ({
          pixels: it.width * it.height,
          alpha: it.getContext("2d").getImageData(1, 1, 1, 1).data[3],
        })),
      );
      assert.ok(canvases.reduce((sum, { pixels }) => sum + pixels, 0) <= 8 * 500 * 500, name);
      assert.deepEqual(new Set(canvases.map(({ alpha }) => alpha)), new Set([255]), name);
      assert.equal(await stage.getByText("Not all is drawn").count(), 0);
    }
    await turnTo(page, "Case: Too many cells");
    // Two grids are listed, and each of the others has only its cursor.
    assert.equal(await stage.locator("[role=gridcell]").count(), 2 * 1024 + 58);
    await turnTo(page, "Case: Too deep");
    await stage.getByText("At the bottom of it all").waitFor();
  });

  await t.test("takes every gesture from fingers", async (t) => {
    const { page, stage, hears } = await play(t, host, "Gallery", PHONE);
    const fingers = await Fingers.on(page);
    for (const _ of [1, 2]) await button(stage, "One").tap();
    await role(stage, "gridcell", "Board, column 1, row 2").tap();
    await hears("Clicked(one)", "Clicked(one)", "CellClicked(board, 0, 1)");

    await fingers.put(1, await spot(button(stage, "One")));
    await stage.getByRole("tooltip").waitFor();
    await fingers.lift(1);

    await fingers.put(1, await spot(button(stage, "Card")));
    await fingers.move(1, await spot(button(stage, "Right")));
    await picture(page, "view-dragging");
    await fingers.lift(1);
    await hears(PICKED, "Dropped(card, right)");
    assert.equal(await stage.getByRole("tooltip").count(), 0);

    const paper = role(stage, "application", "Paper");
    await fingers.put(1, await spot(paper));
    await hears("Pointer(paper, 66, 66, Press(Primary))");
    await fingers.put(2, await spot(role(stage, "switch", "Lamp")));
    await fingers.lift(2);
    await fingers.move(1, await spot(paper, 0.5, -0.25));
    await fingers.lift(1);
    await hears("Toggled(lamp, true)", "Pointer(paper, 66, -33, Release(Primary))");

    const list = role(stage, "group", "Scrolling area");
    await fingers.put(1, await spot(list, 0.5, 0.9));
    await fingers.move(1, await spot(list, 0.5, 0), 8);
    await fingers.lift(1);
    await eventually("the list scrolls", () => list.evaluate((element) => element.scrollTop > 0));
    await fingers.put(1, await spot(role(stage, "slider", "Level"), 0.6));
    await hears("Slid(level, 6)");
    assert.equal(await page.evaluate(() => visualViewport.scale), 1);
  });
});

test("a screen stops with the cause if the browser cannot draw it, and can be restarted", async (t) => {
  const host = await Host.start(t, { modules: ["gallery"] });
  const { page, stage } = await play(t, host, "Gallery", DESKTOP);
  const stops = (cause) => stage.getByRole("alert").filter({ hasText: cause });

  // By this clock each drawing takes a minute, as if the machine slept in every one.
  await page.evaluate(() => {
    window.real = { now: Date.now, getContext: HTMLCanvasElement.prototype.getContext };
    let calls = 0;
    Date.now = () => window.real.now() + 60_000 * calls++;
  });
  await eventually("slow drawing stops the screen", async () => {
    await page.keyboard.press("KeyN");
    return stops("too long to draw").isVisible();
  });

  await page.evaluate(() => {
    Date.now = window.real.now;
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await button(page, "Restart the screen").click();
  await eventually("a refused canvas stops the screen", async () => {
    if (await stops(/This device.*no canvas left/).isVisible()) return true;
    await page.keyboard.press("KeyN");
  });

  await page.evaluate(() => void Object.assign(HTMLCanvasElement.prototype, { getContext: window.real.getContext }));
  await button(page, "Restart the screen").click();
  await page.locator(".stage .view-sheet > .v").waitFor();
});
