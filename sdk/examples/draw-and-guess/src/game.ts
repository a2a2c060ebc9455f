// Draw and Guess: one player draws a word, and the others race to type it.

import { type Asset, defineGame, synthesize } from "parlor";
import { options } from "./messages.ts";
import { referee } from "./referee.ts";
import { GameScreen } from "./screen.ts";
import { cover } from "./view/cover.tsx";

const HOW_TO_PLAY = `Take turns to draw. The drawer chooses one of three words, and draws it with a finger or the mouse. \
No letters or numbers, please! Ink is limited, and Undo and Clear give it back.

Everyone else types guesses, as many as they like. Case, accents and spaces do not matter. Only you are told when you \
are close, and nobody sees a right guess. Some letters appear as time runs out.

A right guess scores from 500 points down to 100, by how quick it is. The drawer scores the guessers' average. The most \
points win.

Once you have the word, what you type in the game goes only to those who have it too. The room's chat is for everyone, \
so keep the word out of it.

Friends can join at any time. In a room together, put the big screen on a television and play on your phones.`;

/** Notes that follow each other. */
function chime(name: string, ...notes: number[]): Asset {
  const tones = notes.map((hertz, index) => ({ wave: "triangle" as const, hertz, millis: 220, after: 80 * index }));
  return { name, wav: synthesize(...tones) };
}

const SOUNDS = [
  chime("right", 523, 659, 784, 1047),
  chime("other-right", 784),
  chime("near", 440, 466),
  chime("turn", 587, 880),
  chime("reveal", 659, 523, 392),
];

export default defineGame({
  manifest: {
    id: "draw-and-guess",
    version: "1.0.0",
    title: "Draw and Guess",
    summary: "One draws, and the others race to name it.",
    howToPlay: HOW_TO_PLAY,
    seats: [3, 12],
    start: "by-owner",
    lateJoin: true,
    realTime: true,
    // A phone that locks loses its connection, and the game goes on without whoever is away.
    holdSeconds: 180,
    neverRated: true,
    options,
  },
  assets: () => SOUNDS,
  cover,
  referee,
  screen: (context) => new GameScreen(context),
});
