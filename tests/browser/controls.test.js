// A manifest's controls, by keys, by the on-screen pad and by a gamepad.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, DESKTOP, PHONE } from "./browser.js";
import { Host } from "./host.js";
import { Fingers, play, spot } from "./stage.js";

/** Runs in the page. No browser lets a test plug a gamepad in. */
function standInForGamepads() {
  window.gamepads = [null];
  window.polls = 0;
  navigator.getGamepads = () => {
    window.polls++;
    return window.gamepads;
  };
}

test("a game's controls", async (t) => {
  const host = await Host.start(t, { modules: ["echo"] });
  const { page, stage, hears } = await play(t, host, "Echo", DESKTOP, standInForGamepads);

  await t.test("take their keys without repeats, but not from a field or a dialog", async () => {
    const { keyboard } = page;
    assert.equal(await stage.getByRole("group", { name: "Controls" }).count(), 0);
    for (const key of ["KeyA", "KeyA", "ArrowLeft"]) await keyboard.down(key);
    for (const key of ["KeyA", "ArrowLeft"]) await keyboard.up(key);
    await hears("Pressed(left)", "Pressed(left)", "Released(left)");

    await keyboard.down("KeyX");
    await page.evaluate(() => window.dispatchEvent(new Event("blur")));
    await hears("Pressed(turn)", "Released(turn)");
    await keyboard.up("KeyX");

    const chat = page.getByRole("textbox", { name: "Chat message" });
    await keyboard.down("KeyC");
    await chat.focus();
    await hears("Pressed(turn)", "Released(turn)");
    await keyboard.up("KeyC");
    await keyboard.type("a x");
    assert.equal(await chat.inputValue(), "a x");

    // Space is the game's even on one of the app's buttons, and Enter is the button's.
    await button(page, "Leave the room").focus();
    await keyboard.press("Space");
    await hears("Pressed(drop)", "Released(drop)");
    assert.equal(await page.getByRole("dialog").count(), 0);
    await keyboard.press("Enter");
    await page.getByRole("dialog").waitFor();
    await keyboard.press("KeyA");
    await keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    await button(stage, "One").click();
    await hears("Clicked(one)");
  });

  await t.test("are on a pad for several fingers, under the view or beside it", async (t) => {
    const { page, stage, hears } = await play(t, host, "Echo", PHONE);
    const fingers = await Fingers.on(page);
    const [left, drop, hold, turn] = ["Left", "Drop", "Hold", "Turn"].map((name) => button(stage, name));
    await fingers.put(1, await spot(left));
    await fingers.put(2, await spot(hold));
    await hears("Pressed(left)", "Pressed(hold)");
    await fingers.move(2, await spot(turn));
    await hears("Released(hold)", "Pressed(turn)");
    await fingers.put(3, await spot(turn, 0.3));
    await fingers.lift(2);
    await fingers.lift(1);
    await hears("Released(left)");
    await fingers.move(3, await spot(button(stage, "One")), 1);
    await hears("Released(turn)");
    await fingers.lift(3);
    for (const _ of [1, 2]) await drop.tap();
    await hears("Pressed(drop)", "Released(drop)", "Pressed(drop)", "Released(drop)");

    const boxes = () => Promise.all([stage.locator(".view"), left, drop, hold, turn].map((it) => it.boundingBox()));
    const [view, ...upright] = await boxes();
    assert.ok(upright.every(({ y }) => y >= view.y + view.height));
    assert.ok(view.height > 0.6 * PHONE.viewport.height, `the view is ${view.height} high`);
    await page.setViewportSize({ width: 640, height: 360 });
    const [middle, cross, ...buttons] = await boxes();
    assert.ok(cross.x + cross.width <= middle.x && buttons.every(({ x }) => x >= middle.x + middle.width));
    assert.ok([...upright, cross, ...buttons].every(({ width, height }) => Math.min(width, height) >= 44));
  });

  await t.test("take a gamepad, which is polled only while it is connected", async () => {
    const hold = (down, axes = [0, 0]) =>
      page.evaluate(
        ([down, axes]) => {
          const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index) }));
          const isNew = !window.gamepads[1];
          window.gamepads[1] = { buttons, axes, mapping: "standard" };
          if (isNew) window.dispatchEvent(new Event("gamepadconnected"));
        },
        [down, axes],
      );
    await hold([]);
    await hold([0, 14]);
    await hears("Pressed(left)", "Pressed(drop)");
    await hold([2]);
    await hears("Released(drop)", "Released(left)", "Pressed(turn)");
    await hold([], [-1, 0]);
    await hears("Released(turn)", "Pressed(left)");
    const laterPolls = await page.evaluate(async () => {
      window.gamepads[1] = null;
      window.dispatchEvent(new Event("gamepaddisconnected"));
      const before = window.polls;
      await new Promise((resolve) => setTimeout(resolve, 100));
      return window.polls - before;
    });
    await hears("Released(left)");
    assert.equal(laterPolls, 0);
  });
});
