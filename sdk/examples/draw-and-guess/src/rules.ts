// The course of a match: whose turn it is, which word they draw, and who scores. It sends nothing.

import type { Random } from "parlor";
import { blanks, mask, nameOf } from "./spelling.ts";
import { WORDS } from "./word-list.ts";

export const CHOICES = 3;
export const CHOOSING_MILLIS = 15_000;
export const SHOWING_MILLIS = 5_000;
/** How long a turn waits for a drawer or the last guesser to come back, and for a first line. */
export const AWAY_MILLIS = 12_000;
export const IDLE_MILLIS = 25_000;
/** A right guess scores from the first to the second, by the time that is left. */
const [LEAST_POINTS, MOST_POINTS] = [100, 500];

export interface Player {
  score: number;
  /** In this turn. */
  gained: number;
  presence: "here" | "away" | "left";
  /** In this round. */
  hasDrawn: boolean;
}

export interface Turn {
  drawer: number;
  from: number;
  until: number;
}

/** A word is an entry of a list here, with its other names. */
export type Phase =
  | ({ name: "choosing"; choices: string[] } & Turn)
  | ({ name: "drawing"; word: string; revealed: number[]; isBegun: boolean } & Turn)
  | ({ name: "showing"; word: string } & Turn)
  | { name: "waiting" }
  | { name: "over" };

export type DrawingPhase = Extract<Phase, { name: "drawing" }>;

export interface Match {
  round: number;
  rounds: number;
  drawingMillis: number;
  /** How long after a deadline an action that was made in time may still arrive. */
  rewind: number;
  phase: Phase;
  /** By seat. */
  players: Player[];
  /** Since when the turn has lacked its drawer, or anyone to guess. */
  awaySince: number | null;
  /** The room's own words that are still to be drawn, and how many of them a choice offers. */
  ownWords: string[];
  ownChoices: number;
  drawn: string[];
}

export function newPlayer(): Player {
  return { score: 0, gained: 0, presence: "here", hasDrawn: false };
}

export function seatsOf(match: Match, test: (player: Player, seat: number) => boolean): number[] {
  const seats: number[] = [];
  match.players.forEach((player, seat) => {
    if (player.presence !== "left" && test(player, seat)) seats.push(seat);
  });
  return seats;
}

/** Whether a seat knows what the others are still to guess. */
export function knows({ phase, players }: Match, seat: number): boolean {
  if (phase.name === "choosing") return seat === phase.drawer;
  return phase.name === "drawing" && (seat === phase.drawer || (players[seat]?.gained ?? 0) > 0);
}

/** Whoever is away is passed over, and still draws if they are back within the round. */
export function nextTurn(match: Match, now: number, random: Random): void {
  const here = seatsOf(match, (player) => player.presence === "here");
  const due = here.find((seat) => !match.players[seat]?.hasDrawn);
  const drawer = due ?? here[0];
  const isLastRound = match.round >= match.rounds;
  const isOver = here.length < 2 ? seatsOf(match, (player) => !player.hasDrawn).length === 0 : due === undefined;
  for (const player of match.players) player.gained = 0;
  match.awaySince = null;
  if (isLastRound && isOver) {
    match.phase = { name: "over" };
  } else if (drawer === undefined || here.length < 2) {
    match.phase = { name: "waiting" };
  } else {
    if (due === undefined) {
      match.round++;
      for (const player of match.players) player.hasDrawn = false;
    }
    match.phase = { name: "choosing", drawer, from: now, until: now + CHOOSING_MILLIS, choices: offer(match, random) };
  }
}

function offer({ ownWords, ownChoices, drawn }: Match, random: Random): string[] {
  const own = ownWords.slice();
  const choices: string[] = [];
  while (choices.length < ownChoices && own.length > 0) {
    choices.push(...own.splice(random.integer(0, own.length - 1), 1));
  }
  // A match has far fewer turns than the list has words.
  while (choices.length < CHOICES) {
    const word = random.pick(WORDS);
    const name = nameOf(word);
    if (!drawn.includes(name) && !choices.some((it) => nameOf(it).toLowerCase() === name)) choices.push(word);
  }
  return choices;
}

export function beginDrawing(match: Match, drawer: number, word: string, now: number): void {
  const own = match.ownWords.indexOf(word);
  if (own >= 0) match.ownWords.splice(own, 1);
  match.drawn.push(nameOf(word).toLowerCase());
  const until = now + match.drawingMillis;
  match.phase = { name: "drawing", drawer, from: now, until, word, revealed: [], isBegun: false };
}

/** Returns the guesser's points. The drawer gets them too, shared out over all who could guess. */
export function score(match: Match, phase: DrawingPhase, seat: number, at: number): number {
  const timeLeft = Math.max(0, Math.min(1, (phase.until - at) / (phase.until - phase.from)));
  const points = Math.round(LEAST_POINTS + (MOST_POINTS - LEAST_POINTS) * timeLeft);
  const guessers = seatsOf(match, (player, other) => other !== phase.drawer && player.presence === "here");
  give(match.players[seat], points);
  give(match.players[phase.drawer], Math.round(points / Math.max(1, guessers.length)));
  return points;
}

function give(player: Player | undefined, points: number): void {
  if (!player) return;
  player.score += points;
  player.gained += points;
}

/** Ends what has nobody left to wait for, after a right guess or a change of presence. */
export function settle(match: Match, now: number, random: Random, isAfterGuess = false): void {
  const { phase, players } = match;
  const drawer = "drawer" in phase ? players[phase.drawer] : undefined;
  const isGuessing = (player: Player, seat: number) => player.presence === "here" && !knows(match, seat);
  const lacksGuessers = phase.name === "drawing" && seatsOf(match, isGuessing).length === 0;
  match.awaySince = drawer?.presence === "away" || lacksGuessers ? (match.awaySince ?? now) : null;
  if (seatsOf(match, () => true).length < 2) {
    match.phase = { name: "over" };
  } else if (phase.name === "waiting" || (phase.name === "choosing" && drawer?.presence === "left")) {
    nextTurn(match, now, random);
  } else if (phase.name === "drawing" && (drawer?.presence === "left" || (lacksGuessers && isAfterGuess))) {
    show(match, phase, now);
  }
}

function show(match: Match, { drawer, word }: DrawingPhase, now: number): void {
  const player = match.players[drawer];
  if (player) player.hasDrawn = true;
  match.phase = { name: "showing", drawer, from: now, until: now + SHOWING_MILLIS, word };
}

function endOf({ phase, rewind, awaySince }: Match): number | undefined {
  if (!("until" in phase)) return undefined;
  if (phase.name === "showing") return phase.until;
  const idle = phase.name === "drawing" && !phase.isBegun ? phase.from + IDLE_MILLIS : Infinity;
  return Math.min(phase.until + rewind, idle, (awaySince ?? Infinity) + AWAY_MILLIS);
}

/** Up to a third of the letters are revealed, from two fifths of the time on. */
function nextHintAt({ word, revealed, from, until }: DrawingPhase): number {
  const hints = Math.floor(blanks(nameOf(word)).length / 3);
  if (revealed.length >= hints) return Infinity;
  return from + Math.round((until - from) * (0.4 + (0.5 * revealed.length) / hints));
}

export function hint({ word, revealed }: DrawingPhase): string[] {
  return mask(nameOf(word), revealed);
}

export function wakeAt(match: Match): number | undefined {
  const end = endOf(match);
  return end !== undefined && match.phase.name === "drawing" ? Math.min(end, nextHintAt(match.phase)) : end;
}

export function wake(match: Match, now: number, random: Random): void {
  const { phase } = match;
  if (now < (endOf(match) ?? Infinity)) {
    if (phase.name !== "drawing" || now < nextHintAt(phase)) return;
    const hidden = blanks(nameOf(phase.word)).filter((place) => !phase.revealed.includes(place));
    phase.revealed.push(random.pick(hidden));
  } else if (phase.name === "drawing") {
    show(match, phase, now);
  } else if (phase.name === "choosing" && phase.choices[0] && match.awaySince === null) {
    beginDrawing(match, phase.drawer, phase.choices[0], now);
  } else {
    nextTurn(match, now, random);
  }
}

/** By score, and whoever has left comes last. */
export function ranking({ players }: Match): number[][] {
  const places = new Map<number, number[]>();
  players.forEach(({ presence, score }, seat) => {
    const worth = presence === "left" ? -1 : score;
    places.set(worth, (places.get(worth) ?? []).concat(seat));
  });
  return [...places].sort(([one], [other]) => other - one).map(([, seats]) => seats);
}
