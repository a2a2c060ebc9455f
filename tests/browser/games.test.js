// The bundled games, each played to its end by touch on a phone and by keyboard on a desktop.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { arrive, button, DESKTOP, eventually, newPage, PHONE, picture } from "./browser.js";
import { Host } from "./host.js";
import { Network } from "./network.js";
import { WirePlayer } from "./wire.js";

const game = (page) => page.locator(".slot .view");

/** Waits for words of the game's, on a canvas too. */
function sees(page, words) {
  return game(page).getByText(words).first().waitFor({ state: "attached" });
}

async function ends(page, name) {
  await page.getByRole("button", { name: /^(Rematch|Play again)$/ }).waitFor();
  await picture(page, `${name}-end`);
}

/** Ann opens a link. `told(type)` gives the referee's messages of a type that the host has sent her so far. */
async function open(t, url, device) {
  const page = await newPage(t, device);
  const messages = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      for (const it of [JSON.parse(payload)].flat()) if (it.type === "game") messages.push(it.message);
    }),
  );
  await arrive(page, url, "Ann");
  return { page, told: (type) => messages.filter((message) => message.type === type) };
}

async function playFromLobby(t, title, device) {
  const ann = await open(t, (await Host.start(t)).url, device);
  await ann.page.getByRole("button", { name: new RegExp(`^Play (a bot|alone): ${title}`) }).click();
  return ann;
}

/** Ann has seat 1 of a match of Stacker. Her rival is on a bare socket, and waits. */
async function playStacker(t, host, url, device) {
  const bo = await WirePlayer.connect(t, host, "Bo");
  const ann = await open(t, `${url}/room/${await bo.createRoom("stacker")}`, device);
  const tower = (seat) => ann.told("tower").findLast((message) => message.seat === seat).tower;
  await game(ann.page)
    .getByLabel(/^Board of Ann/)
    .waitFor();
  await game(ann.page).getByText("A tap or Space stacks").waitFor({ state: "detached" });
  return { ...ann, bo, tower };
}

/** Nothing that the game takes a touch on is much under 44 px, or off the screen. */
async function assertFitsFingers(page) {
  const targets = await game(page)
    .getByRole("button")
    .evaluateAll((all) => all.map((it) => ({ name: it.ariaLabel, ...it.getBoundingClientRect().toJSON() })));
  const { width, height } = page.viewportSize();
  const isBad = (it) => Math.min(it.width, it.height) < 41 || it.left < 0 || it.right > width || it.bottom > height;
  assert.ok(targets.length > 0);
  assert.deepEqual(targets.filter(isBad), []);
}

function playEach(way, device) {
  const isTouch = device === PHONE;

  test(`Tetris is played to its end by ${way}`, async (t) => {
    const { page, told } = await playFromLobby(t, "Tetris", device);
    const press = (label, key) => (isTouch ? button(page, label).tap() : page.keyboard.press(key));
    const moves = () => told("I DID").flatMap((it) => (it.cat === 0 && it.do !== "nap" ? it.do : []));
    await eventually("the countdown is over", () => told("GO GO GO").length);
    await sees(page, /\b0:(?!00)\d\d/);
    await press("Move left", "ArrowLeft");
    await press("Turn right", "ArrowUp");
    await press("Move right", "ArrowRight");
    await press("Hard drop", "Space");
    await eventually("the drop has arrived", () => moves().includes("drop"));
    // On a busy machine a key may be down for long enough to repeat.
    assert.deepEqual([...new Set(moves())], ["left", "spin", "right", "drop"]);
    assert.equal(
      await game(page).getByText("ATTACK/MIN").count(),
      isTouch ? 0 : 1,
      "only a phone gets the compact layout",
    );
    assert.equal(await button(page, "Hold").count(), 0, "classic rules have no hold");
    await picture(page, `tetris-${way}`);

    const isOut = () => told("OH NOES").length > 0;
    const drop = await (isTouch && button(page, "Hard drop").boundingBox());
    // The pad goes when the match ends, so these taps do not wait for it.
    while (!isOut()) {
      const pieces = moves().length;
      await (isTouch ? page.touchscreen.tap(drop.x + drop.width / 2, drop.y + drop.height / 2) : press("", "Space"));
      await eventually("the piece has dropped", () => moves().length > pieces || isOut());
    }
    await sees(page, /U LOSED|GAME OVR/);
    await sees(page, String(told("KTHXBAI")[0].cats[0].score));
    await ends(page, `tetris-${way}`);
  });

  test(`Stacker is played to its end by ${way}`, async (t) => {
    const host = await Host.start(t);
    const { page, told, bo, tower } = await playStacker(t, host, host.url, device);
    assert.equal(await page.locator(".pad").count(), 0, "no pad repeats the picture's buttons");
    const { x, y, width, height } = await game(page).getByLabel("Overlap", { exact: true }).boundingBox();
    await (isTouch ? page.touchscreen.tap(x + width / 2, y + height / 2) : page.keyboard.press("Enter"));
    await eventually("the try has arrived", () => tower(1).attempt);

    // The finger stays down until the bar has stopped, since the press is what counts.
    const fingers = isTouch && (await page.context().newCDPSession(page));
    const touch = (type, ...touchPoints) => fingers.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (let rows = 1; tower(1).bar; rows++) {
      const since = tower(1).bar.since;
      await (isTouch ? touch("touchStart", { x: 150, y: 300 }) : page.keyboard.down("Space"));
      await eventually("the bar has stopped", () => tower(1).rows.length === rows);
      await (isTouch ? touch("touchEnd") : page.keyboard.up("Space"));
      assert.ok(tower(1).rows.at(-1).at < since + 10_000, "the bar stopped by itself");
      await game(page)
        .getByLabel(new RegExp(`^Board of Ann: \\d+ of 20 rows, ${tower(1).score} points`))
        .waitFor();
      if (rows === 1) await picture(page, `stacker-${way}`);
    }
    await sees(page, "FINISHED");
    while (tower(0).bar) {
      const rows = tower(0).rows.length;
      bo.act({ type: "stack" });
      await eventually("Bo's bar has stopped", () => tower(0).rows.length > rows);
    }
    const { scores } = await eventually("the match is over", () => told("over")[0]);
    await sees(page, `${scores[1]} points to ${scores[0]}`);
    await ends(page, `stacker-${way}`);
  });

  test(`Minefield is played to its end by ${way}`, async (t) => {
    const { page, told } = await playFromLobby(t, "Minefield", device);
    const tiles = game(page).getByRole("button", { name: /^(\d of |East|South|West|North|\w+ dragon)/ });
    const press = (label, key) => (isTouch ? button(game(page), label).tap() : page.keyboard.press(key));
    async function chooseFirstTile() {
      if (isTouch) return tiles.first().tap();
      const hasFocus = () => tiles.first().evaluate((tile) => tile === document.activeElement);
      while (!(await hasFocus())) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }

    await sees(page, "Choose 13 tiles");
    await chooseFirstTile();
    await sees(page, "Your hand: 1 of 13");
    await eventually("the tile has arrived", () => told("your_draft")[0]?.tiles.length === 1);
    if (isTouch) {
      assert.equal(await tiles.count(), 34);
      assert.equal(await page.locator(".pad").count(), 0, "the keys are shortcuts, so there is no pad");
      await assertFitsFingers(page);
      await game(page).getByRole("button", { name: /More$/ }).tap();
      await sees(page, "How it works");
      await assertFitsFingers(page);
      await picture(page, "minefield-touch-guide");
      await press("Back to the table");
    }
    await press("Suggest", "s");
    await eventually("a hand is suggested", () => told("your_draft").at(-1).tiles.length === 13);
    await picture(page, `minefield-${way}-building`);
    await press(/riichi/i, "r");
    const { hand } = await eventually("the hand has arrived", () => told("your_hand")[0]);
    assert.deepEqual(hand, told("your_draft").at(-1).tiles);

    const ending = () => told("ron")[0] ?? told("draw")[0];
    for (let step = 1; ; step++) {
      await eventually("it is Ann's turn, or over", () => told("your_move").length === step || ending());
      if (ending()) break;
      await sees(page, "Your turn");
      await sees(page, `Step ${step} of 17`);
      assert.equal(await tiles.count(), 22 - step);
      if (isTouch) await assertFitsFingers(page);
      if (step === 1) await picture(page, `minefield-${way}-discarding`);
      await chooseFirstTile();
    }
    assert.deepEqual(told("timed_out"), []);
    const result = game(page).getByText(ending().points ? `${ending().points.toLocaleString("en")} points` : "A draw");
    await eventually("the result has faded in", () =>
      result.evaluate((it) => it.checkVisibility({ opacityProperty: true })),
    );
    await ends(page, `minefield-${way}`);
    if (isTouch) await assertFitsFingers(page);
  });
}

// Most of a match is spent waiting for a countdown or a bot.
describe("on a phone", { concurrency: true }, () => playEach("touch", PHONE));
describe("on a desktop", { concurrency: true }, () => playEach("keyboard", DESKTOP));

/**
 * Runs in the page. It watches the pixels of the bar on `row`, and presses in the very frame that shows its first
 * block in a column of `wanted`. Resolves to the columns that were lit.
 */
function pressOnSight(view, { row, wanted }) {
  const lit = () => {
    const canvas = view.querySelector('[aria-label^="Board of Ann"] [aria-label="Moving bar"] canvas');
    const pitch = canvas.width / 10;
    const { data } = canvas.getContext("2d").getImageData(0, canvas.height - (row - 0.5) * pitch, canvas.width, 1);
    return [...Array(10).keys()].filter((column) => data[4 * Math.floor((column + 0.5) * pitch) + 3] > 128);
  };
  return new Promise((resolve) => {
    let before = { column: lit()[0], time: 0 };
    requestAnimationFrame(function look() {
      const [columns, time] = [lit(), performance.now()];
      // After a stalled frame the picture could be older than the host's rewind window allows for.
      const isFresh = columns[0] !== before.column && time - before.time < 50;
      before = { column: columns[0], time };
      if (!isFresh || !wanted.includes(columns[0])) return requestAnimationFrame(look);
      const finger = { bubbles: true, pointerType: "touch", isPrimary: true, clientX: 150, clientY: 300 };
      const target = document.elementFromPoint(finger.clientX, finger.clientY);
      target.dispatchEvent(new PointerEvent("pointerdown", { ...finger, buttons: 1 }));
      target.dispatchEvent(new PointerEvent("pointerup", finger));
      resolve(columns);
    });
  });
}

test("Stacker judges every press as it was shown, at a round trip of 300 ms", async (t) => {
  const host = await Host.start(t);
  const network = await Network.start(t, host, { roundTrip: 300 });
  const { page, tower } = await playStacker(t, host, network.url, PHONE);
  // The bar moves a column in 200 ms on the first row, and in 55 ms on the tenth.
  const shown = [];
  for (let row = 1; row <= 10; row++) {
    const wanted = row === 1 ? [2, 3, 4, 5] : [shown[0][0]];
    shown.push(await game(page).evaluate(pressOnSight, { row, wanted }));
  }
  await eventually("the last press has arrived", () => tower(1).rows.length >= shown.length);
  const judged = tower(1).rows.map(({ stopped }) =>
    Array.from({ length: stopped.width }, (_, at) => stopped.column + at),
  );
  assert.deepEqual(judged, shown);
  await game(page)
    .getByLabel(/^Board of Ann: 10 of 20 rows, 1650 points/)
    .waitFor();
});
