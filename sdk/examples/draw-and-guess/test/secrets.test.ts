// Who learns the word.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Party } from "./party.ts";

/** Ada draws, Bao guesses right and both blurt the word out, and Chloé comes close. Dmitri and Esi know nothing. */
function play(word: string): Party {
  const party = new Party({ words: `${word},` }, { seats: 4 });
  party.player(0).act({ type: "say", text: `I shall take ${word}` });
  party.begin();
  party.say(3, "a teapot?");
  party.say(1, word);
  party.say(1, `it is ${word}`);
  party.player(0).act({ type: "say", text: [...word].join(" . ") });
  party.say(2, word.slice(1));
  party.say(2, `maybe ${word}`);
  party.join();
  party.advance(20_000);
  return party;
}

test("outsiders are sent the same, whatever the word", () => {
  const [one, other] = ["Zorblat", "Quimsey"].map((word) => {
    const party = play(word);
    return [party.player(3), party.player(4), party.spectator].map((it) => [it.messages(), it.catchUp(), it.text()]);
  });
  assert.deepEqual(one, other);
  assert.match(JSON.stringify(one), /Dmitri: a teapot\?\\nBao got it!/);
});

test("a long talk looks the same after a restart", () => {
  const party = play("Zorblat");
  for (let count = 0; count < 12; count++) {
    for (const [seat, text] of [
      [1, "aside"],
      [2, "Zorblat"],
      [3, "open"],
    ] as const)
      party.say(seat, `${text} ${count}`);
    party.advance(1000);
  }
  const feeds = () => party.players.map((player) => player.text().trim());
  const watched = feeds();
  party.restore();
  assert.deepEqual(feeds(), watched);
  assert.doesNotMatch(watched.join(), /teapot|orblat 0|aside 0/);
});

test("a near guess is hinted to its author alone, and those who know can talk, also after a restart", () => {
  const party = play("Zorblat");
  for (const _ of ["as they watched", "from the catch-up"]) {
    const [ada, bao, chloe] = party.players.map((player) => player.text()) as [string, string, string];
    assert.match(chloe, /“orblat” is close!\n“maybe Zorblat” is close!/);
    assert.doesNotMatch(chloe, /whispers/);
    assert.match(bao, /You got it!\nZorblat/);
    for (const knower of [ada, bao]) {
      assert.match(knower, /Bao whispers: it is Zorblat/);
      assert.doesNotMatch(knower, /close/);
    }
    party.restore();
  }
});
