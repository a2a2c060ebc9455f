// What the SDK does without a module. sdk/dev/tests/dev/scripted.rs has the rest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type ActionOf, actions, alpha, circle, column, is, mix, Outcome, Random, text } from "parlor";
import { toView } from "../src/view/node.ts";

test("the generator is ChaCha8, and goes on from where it was saved", () => {
  const random = Random.fromSeed(new Uint8Array(32));
  // The published stream for a key of zeros begins 3e00ef2f 895f40d6, and its second block d2aefa0d.
  const words = Array.from({ length: 17 }, () => random.fraction() * 2 ** 32);
  assert.deepEqual([words[0], words[1], words[16]], [0x2fef003e, 0xd6405f89, 0x0dfaaed2]);
  const restored = new Random(JSON.parse(JSON.stringify(random.position)));
  const deal = (from: Random) => from.shuffle([...Array(52).keys()]);
  assert.deepEqual(deal(restored), deal(random));
  assert.deepEqual(new Set(Array.from({ length: 200 }, () => random.integer(-1, 2))), new Set([-1, 0, 1, 2]));
  assert.throws(() => random.pick([]), /nothing to pick/);
});

test("an action has only the fields that pass their checks", () => {
  const point = is.object({ x: is.number(0, 1) });
  const read = actions({ say: { text: is.string(3), at: is.optional(is.array(point, 1)) }, pass: {} });
  const said: ActionOf<typeof read> = { type: "say", text: "hi" };
  assert.deepEqual(read({ ...said, more: 1 }), said);
  assert.deepEqual(read({ ...said, at: [{ x: 1 }] }), { ...said, at: [{ x: 1 }] });
  for (const text of [undefined, 1, "long", "\ud800"]) assert.match(`${read({ ...said, text })}`, /its "text"/);
  for (const at of [null, [null], [{ x: 2 }], [{ x: 0, y: 0 }], [{ x: 0 }, { x: 0 }]]) {
    assert.match(`${read({ ...said, at })}`, /its "at"/);
  }
  assert.match(`${read({ type: "constructor" })}`, /its types are say, pass/);
});

test("outcomes rank every seat once", () => {
  assert.deepEqual(Outcome.byScore([10, 30, 10]).ranking, [[1], [0, 2]]);
  assert.deepEqual(Outcome.winner(0, 1).ranking, [[0]]);
  assert.deepEqual(Outcome.shared(false, 2), { ranking: [[0, 1]], sharedWin: false });
});

test("colours blend, and a wrong one is named", () => {
  assert.deepEqual([mix("#f00", "#000000", 0.5), alpha("#fff", 0)], ["#800000ff", "#ffffff00"]);
  assert.throws(() => text({ color: "#12345" }), /"#12345" is no colour/);
});

test("one node can be in two places, and children can be lists, text or nothing", () => {
  const pair = column({ modal: true }, "a", 0);
  const notes: Parameters<typeof toView>[1] = [];
  const { nodes } = toView({ width: 1, height: 1, root: column({}, [pair, false], null, pair) }, notes);
  assert.equal(JSON.stringify(nodes.map((node) => node.children)), "[[1,4],[2,3],[],[],[5,6],[],[]]");
  assert.equal(`${notes.map((note) => note.node)}`, "1,4");
  assert.throws(() => column({}, circle({ x: 0, y: 0, radius: 1 }) as never), /belongs in a `canvas`/);
});
