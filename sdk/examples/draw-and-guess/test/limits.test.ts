// Twelve players stay under half of every limit, whatever they do.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { INK, LINE_INK, LINE_POINTS } from "../src/drawing.ts";
import { GUESS_CHARS } from "../src/messages.ts";
import { OWN_WORDS } from "../src/own-words.ts";
import { Party } from "./party.ts";

/** As many as a room can have, in nearly as many bytes as its options can. */
const WORDS = Array.from({ length: OWN_WORDS }, (_, index) => `Crème brûl${index}`).join(",");

const overHalf = (limits: ReturnType<Party["limits"]>) => Object.entries(limits).filter(([, it]) => it.share >= 0.5);

test("the fullest drawings and the longest guesses", (t) => {
  const party = new Party({ words: WORDS, seconds: 180 }, { seats: 12, phone: true });
  // Each seat that was left stays in the table.
  for (let seat = 11; seat < 63; seat++) {
    party.player(seat).leave();
    party.join();
  }
  const [ada, guessers] = [party.player(0), party.players.filter(({ seat }) => (seat > 0 && seat < 11) || seat === 63)];
  const word = party.begin();
  const talk = (...texts: string[]) => {
    for (const text of texts) for (const guesser of guessers) guesser.act({ type: "say", text });
    party.advance(5000);
  };
  // This character takes most bytes and is folded to 18, and the last text takes most steps to compare.
  const longest = "ﷺ".repeat(2 * GUESS_CHARS);
  const near = (word + longest).slice(0, longest.length);
  talk(near, near, `${word.slice(0, -4)}wxyz`, longest);

  for (const length of [2, LINE_POINTS]) {
    ada.act({ type: "clear" });
    const points = Array.from({ length: 2 * length }, (_, index) => 1000 + ((index * 617) % 1000));
    const line = { type: "line", color: 1, width: 2, joined: false, points } as const;
    for (let ink = INK; ink >= LINE_INK + length; ink -= LINE_INK + length) ada.act(line);
    assert.throws(() => ada.act(line), /out of ink/);
    party.restore();
    for (const viewer of [ada, party.player(1), party.spectator])
      assert.equal(viewer.view().shapes.length, 3 * Math.floor(INK / (LINE_INK + length)));
  }
  const last = guessers.pop();
  talk(word, longest);
  party.restore();
  assert.match(ada.text(), /got it!.*whispers/s);
  last?.act({ type: "say", text: word });
  assert.equal(party.phase, "showing 0");
  party.finish();

  const limits = party.limits();
  t.diagnostic(
    Object.entries(limits)
      .map(([name, { share }]) => `${name} ${Math.round(100 * share)}%`)
      .join(", "),
  );
  assert.ok((limits.VIEW_POINTS?.used ?? 0) > 0.7 * INK);
  assert.deepEqual(overHalf(limits), []);
});

test("a drawer who scribbles as fast as a hand can sends few and small actions", () => {
  const party = new Party({}, { phone: true });
  party.begin();
  party.player(0).click("Thick");
  const [start, before] = [party.now, party.spectator.messages().length];
  // Twelve turns of the hand in a second, each of which begins a line.
  const scribble = Array.from({ length: 125 }, (_, at) => [170 + 150 * Math.sin(at * 0.6), 20 + 2 * at] as const);
  party.player(0).trace("Paper", scribble);
  const sent = party.spectator.messages().slice(before);
  const seconds = (party.now - start) / 1000;
  assert.ok(sent.length / seconds > 10 && sent.length / seconds < 50, `${sent.length / seconds} actions a second`);
  // At this rate, the longest match of twelve logs under a third of a match's 256 MiB.
  assert.ok(JSON.stringify(sent).length / seconds < 4000, `${JSON.stringify(sent).length / seconds} bytes a second`);
});

test("`parlor-dev check` plays it to its end, and passes it with twelve", () => {
  const { PARLOR_DEV = "parlor-dev", PARLOR_GAME = "." } = process.env;
  const check = (...flags: string[]) => {
    const fixed = ["--json", "--matches=1", "--seed=3", '--options={"rounds":1,"seconds":30}'];
    const report = JSON.parse(execFileSync(PARLOR_DEV, ["check", PARLOR_GAME, ...fixed, ...flags]).toString());
    assert.deepEqual([report.failures, report.warnings, overHalf(report.limits)], [[], [], []]);
    return report.played;
  };
  assert.equal(check("--seats=3").finished, 1);
  assert.ok(check("--seats=12", "--seconds=8").actions > 30);
});
