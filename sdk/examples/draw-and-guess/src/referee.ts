// Applies the rules, and decides who is told what.

import type { Referee, Refusal, Seat, Step } from "parlor";
import { apply, BLANK, check, type Drawing, type Edit } from "./drawing.ts";
import { type Remark, remember } from "./feed.ts";
import { type DrawAndGuess, GUESS_CHARS, readAction, type Table } from "./messages.ts";
import { readOwnWords } from "./own-words.ts";
import * as rules from "./rules.ts";
import { judge, nameOf } from "./spelling.ts";

/** A player may say this many things at once, and then one in this time. So no program can try the whole list. */
const BURST = 5;
const REMARK_MILLIS = 700;

export interface State extends rules.Match {
  drawing: Drawing;
  feed: (Remark & { to: Seat[] | "everyone" })[];
  /** By seat: when its remarks so far would have ended at the slowest pace. */
  talksUntil: number[];
}

type GameStep = Step<DrawAndGuess>;

export const referee: Referee<DrawAndGuess, State> = {
  readAction,

  checkOptions({ words }) {
    const read = readOwnWords(words);
    return typeof read === "string" ? read : undefined;
  },

  start({ seats, options, rewind }, step) {
    const ownWords = readOwnWords(options.words);
    const state: State = {
      round: 1,
      rounds: options.rounds,
      drawingMillis: 1000 * options.seconds,
      rewind,
      phase: { name: "waiting" },
      players: Array.from({ length: seats }, rules.newPlayer),
      awaySince: null,
      ownWords: typeof ownWords === "string" ? [] : ownWords,
      ownChoices: options.mix === "first" ? rules.CHOICES : 1,
      drawn: [],
      drawing: BLANK,
      feed: [],
      talksUntil: Array(seats).fill(0),
    };
    change(state, step, () => rules.nextTurn(state, step.now, step.random));
    return state;
  },

  act(state, seat, action, step) {
    const { phase } = state;
    if (action.type === "say") return say(state, seat, action.text, step);
    if (action.type !== "choose") return draw(state, seat, action, step);
    const word = phase.name === "choosing" && phase.drawer === seat && phase.choices[action.index];
    if (!word) return "You have no word to choose.";
    return change(state, step, () => rules.beginDrawing(state, seat, word, step.now));
  },

  wakeAt: rules.wakeAt,
  wake: (state, step) => change(state, step, () => rules.wake(state, step.now, step.random)),

  joined(state, seat, step) {
    state.players[seat] = rules.newPlayer();
    state.talksUntil[seat] = 0;
    setPresence(state, seat, "here", step);
  },
  away: (state, seat, step) => setPresence(state, seat, "away", step),
  back: (state, seat, step) => setPresence(state, seat, "here", step),
  left: (state, seat, step) => setPresence(state, seat, "left", step),

  awaiting(state) {
    if ("drawer" in state.phase) return state.phase.name === "showing" ? [] : [state.phase.drawer];
    return rules.seatsOf(state, (player) => player.presence === "away");
  },

  catchUp(state, viewer) {
    const heard = state.feed.filter(({ to }) => to === "everyone" || (viewer !== null && to.includes(viewer)));
    const secret = viewer !== null && rules.knows(state, viewer) ? secretOf(state) : [];
    return [
      { type: "table", table: tableOf(state), secret },
      { type: "paper", drawing: state.drawing, feed: heard.map(({ to: _, ...remark }) => remark) },
    ];
  },
};

function draw(state: State, seat: Seat, edit: Edit, step: GameStep): Refusal {
  const { phase } = state;
  if (phase.name !== "drawing" || phase.drawer !== seat) return "You are not drawing.";
  const fault = check(state.drawing, edit);
  if (fault) return fault;
  state.drawing = apply(state.drawing, edit);
  phase.isBegun = true;
  return step.broadcast(edit);
}

function say(state: State, seat: Seat, typed: string, step: GameStep): Refusal {
  const text = typed
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, GUESS_CHARS)
    .toWellFormed();
  const talksUntil = Math.max(step.now, state.talksUntil[seat] ?? 0) + REMARK_MILLIS;
  if (!text) return "Type something first.";
  if (talksUntil > step.now + BURST * REMARK_MILLIS) return "Not so fast!";
  state.talksUntil[seat] = talksUntil;

  const { phase } = state;
  if (rules.knows(state, seat)) return tell(state, knowers(state), { kind: "aside", seat, text }, step);
  const verdict = phase.name === "drawing" ? judge(text, phase.word) : "wrong";
  if (phase.name !== "drawing" || verdict === "wrong")
    return tell(state, "everyone", { kind: "open", seat, text }, step);
  if (verdict === "near") return tell(state, [seat], { kind: "near", seat, text }, step);
  return change(state, step, () => {
    tell(state, "everyone", { kind: "right", seat, points: rules.score(state, phase, seat, step.at) }, step);
    rules.settle(state, step.now, step.random, true);
  });
}

function tell(state: State, to: Seat[] | "everyone", remark: Remark, step: GameStep): void {
  remember(state.feed, { ...remark, to });
  step.send(to, { type: "remark", remark });
}

function setPresence(state: State, seat: Seat, presence: rules.Player["presence"], step: GameStep): void {
  change(state, step, () => {
    const player = state.players[seat];
    if (player) player.presence = presence;
    rules.settle(state, step.now, step.random);
  });
}

/** Lets the rules change the match, and tells everyone how it stands then. */
function change(state: State, step: GameStep, applyRules: () => void): void {
  const before = state.phase;
  applyRules();
  if (state.phase !== before && state.phase.name === "choosing") {
    [state.drawing, state.feed] = [BLANK, []];
    step.broadcast({ type: "paper", drawing: BLANK, feed: [] });
  }
  const [inside, table] = [knowers(state), tableOf(state)];
  step.send({ except: inside }, { type: "table", table, secret: [] });
  if (inside.length > 0) step.send(inside, { type: "table", table, secret: secretOf(state) });
  if (state.phase.name === "over") {
    step.finish({ ranking: rules.ranking(state), scores: state.players.map((player) => player.score) });
  }
}

function knowers(state: State): Seat[] {
  return rules.seatsOf(state, (_, seat) => rules.knows(state, seat));
}

function secretOf({ phase }: State): string[] {
  return (phase.name === "choosing" ? phase.choices : phase.name === "drawing" ? [phase.word] : []).map(nameOf);
}

function tableOf(state: State): Table {
  const players: Table["players"] = [];
  state.players.forEach(({ presence, score, gained }, seat) => {
    if (presence !== "left") players.push({ seat, score, gained });
  });
  return { round: state.round, players, phase: shown(state.phase) };
}

/** Each field is named, so that none of a phase's secrets can come along. */
function shown(phase: rules.Phase): Table["phase"] {
  if (!("drawer" in phase)) return { name: phase.name };
  const turn = { drawer: phase.drawer, from: phase.from, until: phase.until };
  if (phase.name === "choosing") return { name: "choosing", ...turn };
  if (phase.name === "drawing") return { name: "drawing", ...turn, hint: rules.hint(phase) };
  return { name: "showing", ...turn, word: nameOf(phase.word) };
}
