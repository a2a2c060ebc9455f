// What the turn layer does without a match: its types, its checks of a game, its prediction and its search.

import assert from "node:assert/strict";
import { test } from "node:test";
import { column, is, Outcome, Random } from "parlor";
import { turnGame } from "parlor/turns";
import { current } from "../src/glue/current.ts";
import { toBody } from "../src/glue/text.ts";
import { type Ledger, updates } from "../src/turns/ledger.ts";
import { predict } from "../src/turns/prediction.ts";
import { Rulebook, type Rules } from "../src/turns/rulebook.ts";
import type { Turn } from "../src/turns/rules.ts";
import { Search } from "../src/turns/search.ts";

const blank = () => ({ width: 1, height: 1, root: column({}) });
const manifest = { id: "test", version: "1", title: "Test" };

test("moves, options and what a viewer sees have their types without annotations", () => {
  const game = turnGame({
    manifest: { ...manifest, options: { size: { kind: "integer", label: "Size", min: 1, max: 9, default: 3 } } },
    start: ({ options }) => ({ deck: [options.size + 1], mover: 0 }),
    awaits: ({ mover }) => mover,
    moves: {
      pass: (state) => void state.mover++,
      put: { takes: { card: is.integer() }, play: (state, _, { card }) => void state.deck.push(card) },
    },
    outcome: () => undefined,
    conceal: ({ deck }) => ({ cards: deck.length }),
    bots: { Easy: () => ({ type: "pass" }), Hard: ({ cards }) => ({ type: "put", card: cards }) },
    view(state, scene) {
      // @ts-expect-error A view gets only what `conceal` gives.
      state.deck;
      // @ts-expect-error There is no such move.
      scene.choice({ type: "take" });
      // @ts-expect-error A card is a number.
      scene.choice({ type: "put", card: "ace" });
      // @ts-expect-error There is no such option.
      scene.options.speed;
      return blank();
    },
  });
  assert.deepEqual([game.manifest.botLevels, game.manifest.correspondence], [["Easy", "Hard"], true]);
});

test("a game whose parts do not go together is refused as it loads", () => {
  const plain = { manifest, start: () => ({}), awaits: () => 0, moves: {}, outcome: () => null, view: blank };
  const bots = { Searching: { playouts: 1 } };
  assert.throws(() => turnGame({ ...plain, bots }), /needs `legal`/);
  assert.throws(() => turnGame({ ...plain, bots, legal: () => [], conceal: () => ({}) }), /needs `guess`/);
  assert.throws(() => turnGame({ ...plain, deadline: () => 1 }), /needs `timedOut`/);
  assert.throws(() => turnGame({ ...plain, moves: { draw() {} }, requests: ["draw"] }), /"draw" is among the requests/);
});

test("a screen foresees its moves up to the first that uses chance, even by way of Math.random", () => {
  const moves = {
    add: (state: number[]) => state.push(1),
    roll: (state: number[]) => state.push(current.random?.fraction() ?? 0),
  };
  const book = new Rulebook({ moves, awaits: () => 0, outcome: () => null } as unknown as Rules);
  const pending = ["add", "roll", "add"].map((type) => ({ at: 0, action: { type } }));
  const own = Random.fromNumber(1);
  current.random = own;
  const shown = predict(book, { type: "state", state: [], outcome: null, seats: 2, awaiting: [0] }, 0, pending);
  assert.deepEqual([shown.state, shown.inDoubt], [[1], true]);
  assert.equal(current.random, own);
});

test("each viewer is sent the JSON of what `conceal` gives, and a field that they share is written once for all", () => {
  const sent = (game: unknown, conceal: (state: never, viewer: number | null) => unknown) =>
    updates({ conceal } as Rules, { game, seats: 2, outcome: null } as Ledger, [0], [], [null, 0, 1]).map(
      (update) => toBody(update, "A message").split('"state":')[1],
    );
  let writes = 0;
  const table = { toJSON: () => ++writes && ["é"] };
  const game = { ...JSON.parse('{"__proto__":1,"a\\"":0}'), table, hands: [[1], [2]], none: undefined };
  for (const conceal of [
    (state: typeof game, viewer: number | null) => ({ ...state, hands: state.hands[viewer ?? 2], viewer }),
    (state: typeof game, viewer: number | null) => (viewer === 0 ? state : { toJSON: () => "hidden", ...state }),
    (state: typeof game, viewer: number | null) => [null, {}, state.hands][(viewer ?? -1) + 1],
  ]) {
    const expected = [null, 0, 1].map((viewer) => `${JSON.stringify(conceal(game, viewer))}}`);
    writes = 0;
    assert.deepEqual(sent({ ...game }, conceal), expected);
    assert.equal(writes, 2, "once for the state, and once for the viewers");
  }
  assert.throws(() => sent(game, (state: typeof game) => state.hands[0].pop()), /has changed the state/);
});

/** The move that a search finds for seat 0, and how many steps it took. */
function search<State>(state: State, moves: Record<string, (state: State, turn: Turn) => void>, rest: object) {
  const legal = () => Object.keys(moves).map((type) => ({ type }));
  const book = new Rulebook({ moves, legal, ...rest } as unknown as Rules);
  const update = { type: "state", state, outcome: null, seats: 2, awaiting: [0] } as const;
  const searching = new Search(book, update, 0, Random.fromNumber(1), 0);
  const steps = [...searching.run(5000)].length;
  return { type: searching.best()?.type, steps };
}

test("a search proves the win in a game of sticks, and then stops", () => {
  type Sticks = { left: number; mover: number };
  const take = (count: number) => (state: Sticks) =>
    Object.assign(state, { left: state.left - count, mover: 1 - state.mover });
  const rules = {
    awaits: ({ mover }: Sticks) => mover,
    outcome: ({ left, mover }: Sticks) => left <= 0 && Outcome.winner(1 - mover, 2),
  };
  for (const left of [9, 10, 11]) {
    const { type, steps } = search({ left, mover: 0 }, { 1: take(1), 2: take(2), 3: take(3) }, rules);
    assert.ok(type === `${left % 4}` && steps < 5000, `of ${left} it takes ${type}, after ${steps} steps`);
  }
});

test("a search takes neither a lucky roll nor a lucky guess for a proof", () => {
  type Bet = { hidden: boolean; winner?: number };
  const rules = {
    awaits: () => 0,
    outcome: ({ winner }: Bet) => winner !== undefined && (winner < 0 ? Outcome.tie(2) : Outcome.winner(winner, 2)),
  };
  const tie = (state: Bet) => Object.assign(state, { winner: -1 });
  const many = (bet: (state: Bet, turn: Turn) => void) => ({
    ...Object.fromEntries(Array(20).fill(bet).entries()),
    tie,
  });
  const rolls = many((state, { random }) => Object.assign(state, { winner: random.chance(0.3) ? 0 : 1 }));
  assert.equal(search({ hidden: false }, rolls, rules).type, "tie");
  const guesses = many((state) => Object.assign(state, { winner: state.hidden ? 0 : 1 }));
  const guess = (_: Bet, { random }: Turn) => ({ hidden: random.chance(0.3) });
  assert.equal(search({ hidden: false }, guesses, { ...rules, guess }).type, "tie");
});
