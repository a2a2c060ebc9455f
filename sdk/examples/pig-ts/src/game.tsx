// A dice game: roll as often as you dare, but a one loses the pot.
//
// Networking, saving, reconnection, spectators and replays all come from `turnGame`.

import { Outcome, type Seat } from "parlor";
import { turnGame } from "parlor/turns";

const GOAL = 50;

/** All there is to know about a match. It is plain JSON. */
interface State {
  scores: number[];
  mover: Seat;
  /** What the mover has rolled and not yet banked. */
  pot: number;
  die: number | null;
}

function passTheDie(state: State) {
  state.pot = 0;
  state.mover = (state.mover + 1) % state.scores.length;
}

export default turnGame({
  manifest: {
    id: "pig-ts",
    version: "0.1.0",
    title: "Pig",
    summary: "Roll as often as you dare.",
    howToPlay: "Each roll adds to the pot, but a one empties it and ends your turn. Bank 50 points to win.",
    seats: [2, 4],
    start: "by-owner",
  },

  start: ({ seats }): State => ({
    scores: Array(seats).fill(0),
    mover: 0,
    pot: 0,
    die: null,
  }),

  awaits: ({ mover }) => mover,

  moves: {
    roll(state, { random }) {
      state.die = random.integer(1, 6);
      if (state.die === 1) passTheDie(state);
      else state.pot += state.die;
    },
    bank(state, { seat }) {
      if (state.pot === 0) return "Roll before you bank.";
      state.scores[seat] += state.pot;
      passTheDie(state);
    },
  },

  legal: ({ pot }) => (pot > 0 ? [{ type: "roll" }, { type: "bank" }] : [{ type: "roll" }]),

  outcome: ({ scores }) => Math.max(...scores) >= GOAL && Outcome.byScore(scores),

  bots: {
    Steady: ({ pot, scores }, { seat }) => ({ type: pot >= 20 || scores[seat] + pot >= GOAL ? "bank" : "roll" }),
  },

  view: (state, scene) => ({
    width: 420,
    height: 440,
    root: (
      <column gap={12} centered>
        <text size={26} font="bold">
          {scene.status}
        </text>
        <column width={96} height={96} radius={16} fill="raised" centered>
          <text size={56} font="bold">
            {state.die ?? "?"}
          </text>
        </column>
        <text>Pot: {state.pot}</text>
        <row gap={12}>
          <button label="Roll" width={140} height={60} {...scene.choice({ type: "roll" })} />
          <button label="Bank" width={140} height={60} {...scene.choice({ type: "bank" })} />
        </row>
        {state.scores.map((score, seat) => (
          <Score key={seat} nick={scene.nick(seat, 12)} score={score} isMover={seat === state.mover} />
        ))}
      </column>
    ),
  }),
});

function Score({ nick, score, isMover }: { nick: string; score: number; isMover: boolean }) {
  return (
    <row centered>
      <text width={120}>{nick}</text>
      <meter width={200} fraction={score / GOAL} color={isMover ? "accent" : "muted"} />
      <text width={40} align="end">
        {score}
      </text>
    </row>
  );
}
