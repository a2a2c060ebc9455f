// Clocks, requests, leaving and bots.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bid, start } from "./table.ts";

test("a clock runs while its seat is awaited, earns its increment, and loses the match at 0", () => {
  const { match, ada, bao } = start({ options: { clock: "total" } });
  match.advance(3000);
  bid(ada);
  match.advance(1999);
  assert.deepEqual(bao.view().texts.slice(1, 3), ["9.0", "5.0"]);
  match.advance(5000);
  assert.throws(() => bid(bao), /The time for that move was up/);
  assert.deepEqual(match.finish(), { places: [[0], [1]], scores: [], reason: "Out of time" });
  assert.match(ada.text(), /^Out of time. You win/);
});

test("lag costs a player no time", () => {
  const { match, ada, bao } = start({ options: { clock: "total" }, lag: 150 });
  for (const player of [ada, bao]) player.click(`Bid ${player.state().hands[player.seat][0]}`);
  while (!ada.text().startsWith("Your move")) match.advance(10);
  const left = () => ada.messages().at(-1)?.clocks?.seats[0].left ?? 0;
  const before = left();
  match.advance(1000);
  ada.click(`Bid ${ada.state().hands[0][0]}`);
  match.advance(400);
  const used = before + 2000 - left();
  assert.ok(used >= 1000 && used <= 1010, `the move took ${used} ms`);
});

test("`outOfTime` moves for whoever is late, and a clock for each move is set back", () => {
  const { match, ada } = start({ options: { clock: "move", late: true } });
  match.advance(5500);
  assert.equal(ada.state().played.length, 2);
  assert.deepEqual(ada.view().texts.slice(1, 3), ["5.0", "5.0"]);
  assert.equal(match.finish().reason, null);
});

test("clocks and deadlines give way in a correspondence match, but a pause still ends", () => {
  for (const clock of ["move", "own"]) {
    const [live, slow] = [start({ options: { clock } }), start({ options: { clock }, days: 3 })];
    for (const { match } of [live, slow]) match.advance(60_000);
    assert.match(live.ada.text(), clock === "own" ? /The deadline has passed/ : /Out of time/);
    assert.equal(slow.ada.messages().length, 1);
    for (const player of slow.match.players) bid(player);
    assert.deepEqual(slow.match.awaiting, []);
    slow.match.advance(2000);
    assert.deepEqual(slow.match.awaiting, [0, 1]);
  }
});

test("a draw needs everyone, a move declines it, and nobody can pester", () => {
  const { match, ada, bao } = start({ seats: 3 });
  assert.ok(!ada.can("Draw") && !ada.can("Resign"));
  assert.throws(() => bao.act({ type: "accept", offer: "draw" }), /no such offer/);
  bid(ada);
  ada.click("Draw");
  assert.match(bao.text(), /Ada offers a draw/);
  assert.throws(() => bao.act({ type: "draw" }), /still open/);
  bid(bao);
  assert.ok(!match.player(2).can("Accept"));
  assert.throws(() => ada.act({ type: "draw" }), /Move before/);
  bao.click("Draw");
  ada.click("Accept");
  assert.equal(match.result, null);
  match.player(2).click("Accept");
  assert.deepEqual(match.result, { places: [[0, 1, 2]], scores: [], reason: "Agreement" });
});

test("resigning takes a second click, and a partner loses too", () => {
  const { match, ada, bao } = start({ seats: 4 });
  bid(ada);
  for (const control of ["Resign", "Play on", "Resign", "parlor:cancel", "Resign"]) ada.click(control);
  assert.equal(match.result, null);
  ada.click("Resign");
  assert.match(bao.text(), /^Resignation. Bao and Dmitri win/);
});

test("leaving forfeits, or the match goes on without the seat or with a bot in it", () => {
  const forfeit = start();
  forfeit.ada.leave();
  assert.deepEqual(forfeit.match.result?.places, [[1], [0]]);

  const without = start({ seats: 3, options: { leaving: "play-on" } });
  without.ada.leave();
  without.bao.act({ type: "resign" });
  assert.deepEqual(without.match.awaiting, [2]);
  assert.throws(() => without.bao.act({ type: "say", word: "" }), /You have resigned/);

  const { match, ada } = start({ options: { leaving: "bot" }, bots: { 1: "Lowest" } });
  ada.leave();
  assert.deepEqual(match.finish().places, [[1], [0]]);
  assert.equal(match.spectator.state().played.length, 6);
});

test("a bot declines a draw, and `finish` says who holds a match up", () => {
  const { match, ada } = start({ bots: { 1: "Lowest" } });
  ada.act({ type: "draw" });
  match.advance(10);
  assert.equal(ada.messages().at(-1)?.requests?.offer, null);
  assert.throws(() => match.finish(), /stands still.*\[0\]/);
});

test("a search guesses what it is not told, and stays within its fuel when one playout would not", () => {
  assert.equal(start({ bots: { 0: "Searching", 1: "Searching" } }).match.finish().scores.length, 2);
  const { match, ada } = start({ seats: 3, bots: { 1: "Searching" }, options: { clock: "total" } });
  ada.act({ type: "say", word: "slow" });
  match.advance(1500);
  assert.deepEqual(match.awaiting, [0, 2]);
});
