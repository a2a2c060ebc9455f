// Moves, secrets and the log.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Refused } from "parlor/testing";
import { bid, start } from "./table.ts";

test("several seats are awaited at once, and no other may move", () => {
  const { match, ada, bao } = start({ seats: 3 });
  assert.deepEqual(match.awaiting, [0, 1, 2]);
  bid(ada);
  assert.deepEqual(match.awaiting, [1, 2]);
  assert.throws(() => bid(ada), new Refused("It is not your move."));
  assert.match(ada.text(), /^Waiting for Bao and Chloé/);
  assert.match(bao.text(), /^Your move/);
  ada.act({ type: "say", word: "psst" });
  assert.deepEqual(bao.state().words, ["psst"]);
});

test("what a stranger sends is checked before the rules see it", () => {
  const { match, ada } = start();
  const before = match.snapshot();
  for (const card of ['"1"', "0", "1.5", "[1]", "null", "1e999"]) {
    assert.throws(() => ada.send(`{"type":"bid","card":${card}}`), /its "card" is missing or not allowed/);
  }
  for (const type of ["", "constructor", "__proto__", "takeback"]) {
    assert.throws(() => ada.send(`{"type":"${type}"}`), /not an action of this game/);
  }
  assert.deepEqual(match.snapshot(), before);
});

test("a refused move changes no state, log, clock or chance", () => {
  const { match, ada } = start();
  const before = match.snapshot();
  assert.throws(() => ada.act({ type: "cheat" }), new Refused("Caught."));
  assert.deepEqual(match.snapshot(), before);
  assert.equal(ada.messages().length, 1);
  const honest = start().ada;
  for (const player of [ada, honest]) player.act({ type: "roll" });
  assert.deepEqual(ada.state().rolls, honest.state().rolls);
});

test("a move that throws fails the test with its file and line, and changes nothing", () => {
  const { match, ada } = start();
  ada.act({ type: "say", word: "hello" });
  assert.deepEqual(match.log, ["INFO someone said hello"]);
  const before = match.snapshot();
  assert.throws(() => ada.act({ type: "say", word: "boom" }), /crashed.*the word went off.*src\/game\.tsx:\d+/s);
  assert.deepEqual(match.snapshot(), before);
});

test("nobody is sent another's cards, bid or line of the log", () => {
  const sent = [1, 2].map((seed) => {
    const { match, ada, bao } = start({ seed });
    const card = bid(ada);
    assert.match(ada.text(), new RegExp(`^Ada bids the ${card}$`, "m"));
    assert.match(bao.text(), /^Ada bids$/m);
    assert.deepEqual(bao.catchUp()[0]?.log, [{ seat: 0, text: "bids" }]);
    assert.deepEqual([bao.state().hands[0], bao.state().bids[0]], [[null, null], "sealed"]);
    return { own: ada.state().hands[0], outside: [match.spectator.messages(), match.spectator.catchUp()] };
  });
  assert.notDeepEqual(sent[0].own, sent[1].own);
  assert.deepEqual(sent[0].outside, sent[1].outside);
});

test("a `conceal` that changes the state, and options that do not go together, stop the start", () => {
  assert.throws(() => start({ options: { flaw: "conceal" } }), /`conceal` has changed the state/);
  assert.throws(() => start({ options: { late: true } }), /Nobody is late without a clock/);
});

test("a choice is made by a click or a drop, and other input goes through the draft", () => {
  const { match, ada, bao } = start();
  const [mine, theirs] = [ada.state().hands[0], bao.state().hands[1]];
  ada.click(`Bid ${mine[0]}`);
  assert.ok(!ada.can(`Bid ${mine[1]}`));
  bao.drag(`Bid ${theirs[0]}`, "Table");
  assert.deepEqual(match.spectator.state().played, [mine[0], theirs[0]]);
  bao.type("Word", "catfish", { enter: false });
  bao.click("Say");
  assert.match(ada.text(), /^Said: cat$/m);
  assert.throws(() => ada.click("Sing"), /no enabled control with that id or label/);
});

test("a match goes on the same through snapshots, swaps, absence and a late join", () => {
  const [plain, restored] = [false, true].map((restores) => {
    const { match, ada, bao } = start();
    assert.deepEqual(match.join().state().scores, [0, 0, 0]);
    while (!match.result) {
      for (const player of [ada, bao]) {
        player.act({ type: "roll" });
        if (restores) {
          player.away();
          if (player === ada) match.restore();
          else match.swap(process.env.PARLOR_GAME ?? ".");
          player.back();
        }
        bid(player);
      }
      match.advance(2000);
    }
    return { result: match.result, messages: ada.messages(), text: ada.text() };
  });
  assert.deepEqual(restored, plain);
  assert.equal(Number(plain.result.scores[0]) + Number(plain.result.scores[1]), 3);
});
