// Plays the built game through its screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { INK } from "../src/drawing.ts";
import { AWAY_MILLIS, CHOOSING_MILLIS, IDLE_MILLIS, SHOWING_MILLIS } from "../src/rules.ts";
import { Party } from "./party.ts";

const REWIND = 400;
const slope = (count: number) => Array.from({ length: count }, (_, at) => [20 + 5 * at, 20 + at * at * 0.1] as const);

test("everyone draws in each round, and the quickest guesser wins", () => {
  const party = new Party({ rounds: 2, seconds: 40 });
  const words = new Set<string>();
  for (const drawer of [0, 1, 2, 0, 1, 2]) {
    assert.equal(party.phase, `choosing ${drawer}`);
    const word = party.begin();
    words.add(word);
    for (const guesser of [2, 1, 0].filter((seat) => seat !== drawer)) {
      party.advance(10_000);
      party.say(guesser, word.toUpperCase());
    }
    assert.match(party.spectator.text(), new RegExp(`The word was\n${word}`));
    party.advance(SHOWING_MILLIS);
  }
  assert.equal(words.size, 6);
  assert.deepEqual(party.result?.places, [[2], [1], [0]]);
  // A quarter of the time costs 100 of 500 points, and a drawer gets the mean of 400 and 300.
  assert.deepEqual(
    party.result.scores.map((score) => Math.round((score ?? 0) / 10) * 10),
    [1900, 2100, 2300],
  );
  assert.match(party.player(0).text(), /Final scores\n1\. Chloé/);
});

test("the others see a line while it grows, and its undoing", () => {
  const party = new Party({}, { phone: true });
  const [ada, bao] = [party.player(0), party.player(1)];
  party.begin();
  const dot = bao.view().shapes;
  ada.click("Red");
  ada.click("Thick");
  ada.trace("Paper", slope(50));
  const batches = bao.messages().filter(({ type }) => type === "extend").length;
  assert.ok(batches >= 8 && batches <= 12, `${batches} batches in 800 ms`);
  assert.match(JSON.stringify(bao.view().shapes.at(-2)), new RegExp(`Path.*${0xe5383bff}`));
  assert.deepEqual(bao.catchUp().at(-1), party.spectator.catchUp().at(-1));

  ada.click("Undo");
  assert.deepEqual(bao.view().shapes, dot);
  ada.click("Clear");
  assert.deepEqual(bao.view().shapes, dot);
  ada.click("Sure?");
  assert.deepEqual(bao.view().shapes, []);
  assert.equal(party.state.drawing.ink, INK);
});

test("a third of the letters appear as time runs out, and the word at the end", () => {
  const party = new Party({ words: "ice cream,", seconds: 100 });
  party.begin();
  const letters = () =>
    party.spectator
      .text()
      .match(/^(.*) \(3, 5\)$/m)?.[1]
      ?.replace(/[^a-z]/g, "").length;
  const counts = [39, 2, 23, 2, 33].map((seconds) => {
    party.advance(1000 * seconds);
    return letters();
  });
  assert.deepEqual(counts, [0, 1, 1, 2, 2]);
  party.advance(1000 + REWIND);
  assert.match(party.spectator.text(), /The word was\nice cream/);
});

test("own words come first or one at a time, and the game's follow", () => {
  const words = "Zorb, Quux, Blarg, Fnord";
  const own = ({ state: { phase } }: Party) => "choices" in phase && phase.choices.filter((it) => words.includes(it));
  assert.equal((own(new Party({ words, mix: "mixed" })) || []).length, 1);
  const party = new Party({ words, rounds: 2 });
  for (const expected of [3, 3, 2, 1, 0]) {
    assert.equal((own(party) || []).length, expected);
    const word = party.begin();
    for (const player of party.players.filter((it) => it.can("Your guess"))) party.say(player.seat, word);
    party.advance(SHOWING_MILLIS);
  }
  assert.throws(() => new Party({ words: "x".repeat(31) }), /over 30 characters/);
});

test("whoever joins late sees the picture, scores, and draws in that round", () => {
  const party = new Party();
  const word = party.begin();
  party.player(0).trace("Paper", slope(20));
  party.say(1, "no idea");
  const late = party.join();
  assert.deepEqual(late.view().shapes, party.player(1).view().shapes);
  assert.match(late.text(), /Bao: no idea/);
  party.say(late.seat, word);
  assert.deepEqual(party.finish().places[0], [late.seat]);
  assert.ok(late.messages().some((it) => it.type === "table" && it.secret.length === 3));
});

test("a drawer who does not choose gets a word, and one who does not draw loses the turn", () => {
  const party = new Party();
  party.advance(CHOOSING_MILLIS + REWIND);
  assert.equal(party.phase, "drawing 0");
  party.advance(IDLE_MILLIS);
  assert.equal(party.phase, "showing 0");
});

test("a drawer who is away is waited for a little, and one who is passed over draws later", () => {
  const party = new Party();
  const [ada, bao] = [party.player(0), party.player(1)];
  party.begin();
  ada.away();
  assert.match(bao.text(), /Ada is away/);
  party.advance(AWAY_MILLIS - 1);
  ada.back();
  party.advance(AWAY_MILLIS);
  assert.equal(party.phase, "drawing 0");
  ada.away();
  party.advance(AWAY_MILLIS + SHOWING_MILLIS);
  assert.equal(party.phase, "choosing 1");

  bao.away();
  party.advance(AWAY_MILLIS);
  assert.match(party.spectator.text(), /Waiting for players/);
  ada.back();
  assert.equal(party.phase, "choosing 2");
  bao.back();
  party.advance(CHOOSING_MILLIS + REWIND + IDLE_MILLIS + SHOWING_MILLIS);
  assert.equal(party.phase, "choosing 1");
});

test("the last guesser has a moment to come back", () => {
  const party = new Party();
  party.say(1, party.begin());
  party.player(2).away();
  party.advance(AWAY_MILLIS - 1);
  assert.equal(party.phase, "drawing 0");
  party.advance(1);
  assert.equal(party.phase, "showing 0");
});

test("a drawer who leaves ends their turn and comes last, and one player alone ends the match", () => {
  const party = new Party({}, { seats: 4 });
  party.say(3, party.begin());
  party.player(0).leave();
  assert.equal(party.phase, "showing 0");
  party.advance(SHOWING_MILLIS);
  party.player(1).leave();
  assert.equal(party.phase, "choosing 2");
  party.player(3).leave();
  assert.deepEqual(party.result?.places, [[2], [0, 1, 3]]);
});

test("the field empties after a guess, and says why one goes nowhere", () => {
  const party = new Party({ words: "Zorb" });
  const bao = party.player(1);
  party.begin();
  for (const guess of ["one", "ONE!", "two", "three", "four", "five"]) party.say(1, guess);
  assert.throws(() => party.say(1, "six"), /Not so fast/);
  party.advance(1000);
  party.say(1, "six");
  party.advance(10);
  assert.match(bao.text(), /Bao: one\nBao: two\nBao: three\nBao: four\nBao: five\nBao: six$/);
});

test("the referee refuses what no screen would send", () => {
  const party = new Party();
  const [ada, bao] = [party.player(0), party.player(1)];
  const line = { type: "line", color: 0, width: 0, joined: false, points: [1, 2] as number[] } as const;
  assert.throws(() => bao.act({ type: "choose", index: 0 }), /no word to choose/);
  assert.throws(() => ada.act(line), /not drawing/);
  ada.act({ type: "choose", index: 2 });
  assert.throws(() => ada.act({ type: "extend", points: [1, 2] }), /no line/);
  for (const wrong of [{ points: [] }, { points: [1] }, { points: [1, 0.5] }, { points: [1, 9999] }, { color: 8 }]) {
    assert.throws(() => ada.act({ ...line, ...wrong }), { name: "Refused" });
  }
  ada.act({ ...line, points: Array(120).fill(7) });
  assert.throws(() => ada.act({ type: "extend", points: [1, 2] }), /up to 60 points/);
  assert.throws(() => bao.act({ type: "clear" }), /not drawing/);
});
