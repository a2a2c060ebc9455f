// A game with every feature of the turn layer. Both players bid a card at once, and the higher one scores.

import { is, Outcome, type Seat } from "parlor";
import { type Turn, turnGame } from "parlor/turns";

interface State {
  /** A card is null for those who may not see it. */
  hands: (number | null)[][];
  bids: (number | "sealed" | null)[];
  played: number[];
  scores: number[];
  rolls: number[];
  words: string[];
  /** Until then the last bids are on display, and nobody is awaited. */
  pausedUntil: number | null;
  deadline: number | null;
  rules: { leaving: "forfeit" | "play-on" | "bot"; late: boolean; leaks: boolean };
}

const HAND = 3;
const deck = (seats: number) => Array.from({ length: seats * HAND }, (_, index) => index + 1);

function reveal(state: State, { now, log }: Turn) {
  if (state.bids.some((bid, seat) => bid === null && state.hands[seat].length > 0)) return;
  const bids = state.bids.map(Number);
  const winner = bids.indexOf(Math.max(...bids));
  state.scores[winner]++;
  state.played.push(...bids);
  state.bids.fill(null);
  state.pausedUntil = now + 1000;
  log(winner, "scores");
}

export default turnGame({
  manifest: {
    id: "bids",
    version: "1.0.0",
    title: "Bids",
    seats: [2, 4],
    lateJoin: true,
    options: {
      clock: { kind: "choice", label: "Clock", choices: { none: "None", move: "Move", total: "Total", own: "Own" } },
      leaving: { kind: "choice", label: "Leaving", choices: { forfeit: "Forfeit", "play-on": "Play on", bot: "Bot" } },
      late: { kind: "toggle", label: "Bid for whoever is late" },
      flaw: { kind: "text", label: "Flaw" },
    },
  },
  checkOptions: ({ clock, late }) => (late && clock === "none" ? "Nobody is late without a clock." : undefined),
  start({ seats, random, options, startClocks }): State {
    if (options.clock === "move") startClocks({ perMove: 5000 });
    if (options.clock === "total") startClocks({ total: 10_000, increment: 2000 });
    const cards = random.shuffle(deck(seats));
    return {
      hands: Array.from({ length: seats }, () => cards.splice(0, HAND)),
      bids: Array(seats).fill(null),
      played: [],
      scores: Array(seats).fill(0),
      rolls: [],
      words: [],
      pausedUntil: null,
      deadline: options.clock === "own" ? 5000 : null,
      rules: { leaving: options.leaving, late: options.late, leaks: options.flaw === "conceal" },
    };
  },
  awaits: ({ hands, bids, pausedUntil }) =>
    hands.flatMap((hand, seat) => (pausedUntil === null && bids[seat] === null && hand.length > 0 ? [seat] : [])),
  moves: {
    bid: {
      takes: { card: is.integer(1, 12) },
      play(state, turn, { card }) {
        const { seat } = turn;
        if (!state.hands[seat].includes(card)) return "That card is not in your hand.";
        state.hands[seat] = state.hands[seat].filter((other) => other !== card);
        state.bids[seat] = card;
        turn.log(seat, "bids", `bids the ${card}`);
        reveal(state, turn);
      },
    },
    say: {
      takes: { word: is.string(10) },
      outOfTurn: true,
      play(state, _, { word }) {
        if (word === "boom") throw new RangeError("the word went off");
        if (word === "hello") console.log("someone said", word);
        state.words = [...state.words.slice(-3), word];
      },
    },
    roll(state, { random }) {
      state.rolls = [...state.rolls.slice(-3), random.integer(1, 1_000_000)];
    },
    cheat(state, { seat, random, log, startClocks }) {
      state.scores[seat] = random.integer(1, 6) + Math.random();
      log(seat, "cheats");
      startClocks({ perMove: 1 });
      return "Caught.";
    },
  },
  outcome: ({ hands, scores }) => hands.every((hand) => hand.length === 0) && Outcome.byScore(scores),
  conceal(state, viewer): State {
    if (state.rules.leaks) state.hands = [];
    const hands = state.hands.map((hand, seat) => (seat === viewer ? hand : hand.map(() => null)));
    return { ...state, hands, bids: state.bids.map((bid, seat) => (seat === viewer ? bid : bid && "sealed")) };
  },
  // The fields are in another order than `choice` has them.
  legal: ({ hands }, seat) => hands[seat].flatMap((card) => (card === null ? [] : [{ card, type: "bid" }])),

  requests: ["draw", "resign"],
  outOfTime: ({ rules, hands }, seat) => rules.late && { type: "bid", card: hands[seat][0] ?? 0 },
  deadline: (state) => state.pausedUntil ?? state.deadline,
  timedOut(state, { log }) {
    if (state.pausedUntil === null) log(null, "The deadline has passed");
    state.pausedUntil = state.deadline = null;
  },
  joined(state, { seat }) {
    [state.hands[seat], state.bids[seat], state.scores[seat]] = [[], null, 0];
  },
  left(state, turn) {
    if (state.rules.leaving !== "play-on") return state.rules.leaving;
    state.hands[turn.seat] = [];
    if (state.bids.some((bid) => bid !== null)) reveal(state, turn);
    return "play-on";
  },
  forfeited: ({ scores }, [seat]) =>
    scores.length === 4 && Outcome.byTeamScore([seat % 2, 1 - (seat % 2)], [0, 1, 0, 1]),

  bots: {
    Lowest: ({ hands }, { seat }) => ({ type: "bid", card: Math.min(...hands[seat].map(Number)) }),
    Searching: { playouts: 30 },
  },
  guess(state, { seat, random }) {
    const known = [...state.played, ...state.hands[seat]];
    const unseen = random.shuffle(deck(state.scores.length).filter((card) => !known.includes(card)));
    const fill = (card: number | "sealed" | null) => (typeof card === "number" ? card : (unseen.pop() ?? 1));
    return {
      ...state,
      hands: state.hands.map((hand) => hand.map(fill)),
      bids: state.bids.map((bid) => bid && fill(bid)),
    };
  },
  judge(state, seat) {
    // The word makes each move cost over a tenth of a call's fuel, and so a playout more than a call has.
    if (state.words.includes("slow")) for (let turn = 0; turn < 25_000; turn++);
    return state.scores[seat] >= HAND - 1 ? 1 : undefined;
  },

  draft: () => ({ typed: "" }),
  input(_, { draft }, input) {
    if (input.type === "edited") draft.typed = input.text;
    if (input.type === "clicked" && input.id === "say") return { type: "say", word: draft.typed };
  },
  view({ hands, words }, scene) {
    const card = (card: number | null) =>
      card && <button label={`Bid ${card}`} draggable {...scene.choice({ type: "bid", card })} />;
    const clock = (_: unknown, seat: Seat) => scene.clock(seat);
    const root = (
      <column gap={8}>
        <text>{scene.status}</text>
        <row>{hands.map(clock)}</row>
        <row id="table" label="Table" dropTarget height={40} />
        <row>{scene.viewer !== null && hands[scene.viewer]?.map(card)}</row>
        <textInput id="word" label="Word" maxChars={3} />
        <button id="say" label="Say" />
        <text>Said: {words.join(" ")}</text>
        {scene.log({ grow: 1 })}
        {scene.requests()}
      </column>
    );
    return { width: 400, height: 500, root };
  },
});
