import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startMatch } from "parlor/testing";
import type game from "../src/game.ts";

test("the game with its view and its bot has 60 lines at most", () => {
  const lines = readFileSync("src/game.ts", "utf8").trimEnd().split("\n").length;
  assert.ok(lines <= 60, `it has ${lines}`);
});

test("three in a line win, and a square is marked once", () => {
  const match = startMatch<typeof game>();
  const [ada, bao] = [match.player(0), match.player(1)];
  ada.click("Row 1, column 1");
  assert.throws(() => bao.act({ type: "mark", cell: 0 }), /taken/);
  for (const cell of [1, 4, 2, 8]) match.player(ada.state().mover).act({ type: "mark", cell });
  assert.deepEqual(match.result?.places, [[0], [1]]);
  assert.match(bao.text(), /Ada wins/);
});

test("on a slow line a mark shows at once to its player, and later to the other", () => {
  const match = startMatch<typeof game>({ lag: 200 });
  const [ada, bao] = [match.player(0), match.player(1)];
  ada.click("Row 2, column 2");
  assert.deepEqual([ada.view().texts, bao.view().texts], [["Waiting for Bao", "X"], ["Waiting for Ada"]]);
  match.advance(400);
  assert.deepEqual(bao.view().texts, ["Your move", "X"]);
});

test("the careful bot escapes the fork from opposite corners", () => {
  const match = startMatch<typeof game>({ bots: { 1: "Careful" } });
  const ada = match.player(0);
  for (const cell of [0, 8]) {
    ada.act({ type: "mark", cell });
    match.letBotsMove();
  }
  const marked = [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((cell) => ada.state().marks[1] & (1 << cell));
  assert.ok(marked.includes(4) && marked.some((cell) => cell % 2 === 1), `it marked ${marked}`);
});

test("the careful bot ties with itself, and beats the careless one", () => {
  assert.deepEqual(startMatch({ bots: { 0: "Careful", 1: "Careful" } }).finish().places, [[0, 1]]);
  const firsts = [0, 1, 2].map(
    (seed) => startMatch({ seed, bots: { 0: "Careful", 1: "Careless" } }).finish().places[0],
  );
  assert.ok(firsts.every((first) => first?.includes(0)) && firsts.some((first) => first?.length === 1), `${firsts}`);
});
