// The word list, the room's own words, and how a guess is matched.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readOwnWords, WORD_LENGTH } from "../src/own-words.ts";
import { fold, judge, mask, nameOf } from "../src/spelling.ts";
import { WORDS } from "../src/word-list.ts";

test("the list has hundreds of words, and no name twice", () => {
  const names = WORDS.flatMap((entry) => entry.split("|"));
  assert.ok(WORDS.length > 450);
  assert.equal(new Set(names.map(fold)).size, names.length);
  for (const name of names) assert.match(name, new RegExp(`^[a-z][a-z -]{1,${WORD_LENGTH}}$`));
  for (const entry of WORDS) assert.equal(judge(nameOf(entry), entry), "right");
});

const VERDICTS = {
  right: {
    "ice cream": ["ICE CREAM", " ice-cream! ", "icecream", "an ice cream", "ｉｃｅ ｃｒｅａｍ"],
    "Crème brûlée": ["creme brulee", "CRÈME BRÛLÉE", "cre\u0300me bru\u0302le\u0301e"],
    Straße: ["strasse", "STRASSE"],
    Łódź: ["lodz"],
    ılık: ["ILIK"],
    "The Beatles": ["beatles"],
    "doughnut|donut": ["Donut"],
    猫: ["猫"],
  },
  near: {
    cat: ["cats", "cta", "car", "is it a cat?", "dog cat pig"],
    elephant: ["elefant", "babyelephant"],
    lighthouse: ["litehouse"],
    "ice cream": ["cream", "ice creams"],
    猫: ["黒い猫"],
  },
  wrong: { ant: ["elephant", "🐜", "?"], cat: ["dog", "a", "coats"], ox: ["ax"], かぎ: ["いぬ"], काम: ["नमस्ते"] },
};

for (const [verdict, cases] of Object.entries(VERDICTS)) {
  test(`guesses that are ${verdict}`, () => {
    for (const [word, guesses] of Object.entries(cases)) {
      for (const guess of guesses) assert.equal(judge(guess, word), verdict, `${guess} for ${word}`);
    }
  });
}

test("a mark that makes another letter is no accent", () => {
  assert.notEqual(judge("かき", "かぎ"), "right");
  assert.notEqual(judge("कम", "काम"), "right");
});

test("a mask hides each letter with its accents", () => {
  assert.equal(mask("yo-yo e\u0301", [1]).join(""), "_o-__ _");
});

test("own words are read as people type or paste them", () => {
  for (const typed of [
    "ice cream, pie,Zoë",
    " ice  cream ;pie; Zoe\u0308; PIE ;pie; ",
    "ice cream\r\npie\r\n\r\nZoë\r\n",
    "ice cream\tpie\tZoë",
    "1. ice cream 2. pie 3) Zoë",
    "- ice cream, - pie, * Zoë.",
    "• ice cream • pie • Zoë",
    '["ice cream", "pie", “Zoë”]',
    "ice cream / pie、Zoë, 🎂",
  ]) {
    assert.deepEqual(readOwnWords(typed), ["ice cream", "pie", "Zoë"], typed);
  }
  assert.deepEqual(readOwnWords("yo-yo  pie R2D2"), ["yo-yo", "pie", "R2D2"]);
  assert.deepEqual(readOwnWords(undefined), []);
});

test("a list that is too long is refused without naming a word", () => {
  assert.match(String(readOwnWords(`pie, ${"secret ".repeat(5)}`)), /^A word has over 30 characters/);
  assert.match(String(readOwnWords("a ".repeat(501))), /up to 500 words/);
});
