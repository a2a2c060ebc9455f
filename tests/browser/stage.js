// A match for one, whose screen makes an action of each input, and the fingers that play it.

import assert from "node:assert/strict";
import { arrive, button, eventually, newPage } from "./browser.js";

let players = 0;

/**
 * Opens Echo or Gallery. `hears(...)` waits for the screen's next inputs, and fails unless they are the given ones.
 * Moves of a pointer are left out of that, and are in `inputs`. `prepare` runs in the page before the client.
 */
export async function play(test, host, game, device, prepare) {
  const page = await newPage(test, device);
  if (prepare) await page.addInitScript(prepare);
  const inputs = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      for (const { type, seq, action } of [JSON.parse(payload)].flat())
        if (type === "act") inputs[seq - 1] = action.type;
    }),
  );
  await arrive(page, host.url, `Ann${++players}`);
  await button(page, `New room: ${game}`).click();
  await button(page, "Make the room").click();
  await page.locator(".stage .view-sheet > .v").waitFor();

  let taken = 0;
  const fresh = () => inputs.filter((input) => !input.endsWith("Move)")).slice(taken);
  const hears = async (...expected) => {
    await eventually(`the screen hears ${expected}`, () => fresh().length >= expected.length);
    assert.deepEqual(fresh(), expected);
    taken += expected.length;
  };
  return { page, stage: page.locator(".stage"), hears, inputs };
}

export const role = (stage, kind, name) => stage.getByRole(kind, { name, exact: true });
export const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** A place within an element, as shares of its width and height. */
export async function spot(locator, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width * across, y: y + height * down };
}

/** Playwright itself can only tap. */
export class Fingers {
  #down = new Map();
  #session;

  static async on(page) {
    const fingers = new Fingers();
    fingers.#session = await page.context().newCDPSession(page);
    return fingers;
  }

  put(id, at) {
    this.#down.set(id, { ...at, id });
    return this.#send("touchStart", [...this.#down.values()]);
  }

  async move(id, to, steps = 4) {
    const from = this.#down.get(id);
    for (let step = 1; step <= steps; step++) {
      const [x, y] = ["x", "y"].map((axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps);
      this.#down.set(id, { x, y, id });
      await this.#send("touchMove", [...this.#down.values()]);
    }
  }

  async drag(from, to) {
    await this.put(1, from);
    await this.move(1, to);
    await this.lift(1);
  }

  lift(id) {
    const finger = this.#down.get(id);
    this.#down.delete(id);
    return this.#send("touchEnd", [finger]);
  }

  #send(type, touchPoints) {
    return this.#session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

/** Goes on through the gallery's cases to the one with this name. */
export async function turnTo(page, name) {
  const root = page.locator(".stage .view-sheet > .v");
  const showing = () => root.getAttribute("aria-label");
  for (let shown = await showing(); shown !== name; shown = await showing()) {
    await page.keyboard.press("KeyN");
    await eventually(`the case after ${shown} shows`, async () => (await showing()) !== shown);
  }
}
