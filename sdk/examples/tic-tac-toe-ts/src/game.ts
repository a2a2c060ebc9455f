// Tic-tac-toe. Networking, saving, spectators, prediction and the bot all come from `turnGame`.

import { column, is, Outcome, text, wrap } from "parlor";
import { turnGame } from "parlor/turns";

const MOVES = Array.from({ length: 9 }, (_, cell) => ({ type: "mark" as const, cell }));
/** Rows, columns and diagonals, with a bit for each cell. */
const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

export default turnGame({
  manifest: { id: "tic-tac-toe-ts", version: "1.0.0", title: "Tic-tac-toe", summary: "Get three in a line." },
  // Each seat's marks are bits too, which lets the bot try many more matches in its time.
  start: () => ({ marks: [0, 0], mover: 0 }),
  awaits: ({ mover }) => mover,
  moves: {
    mark: {
      takes: { cell: is.integer(0, 8) },
      play(state, { seat }, { cell }) {
        if ((state.marks[0] | state.marks[1]) & (1 << cell)) return "That square is taken.";
        state.marks[seat] |= 1 << cell;
        state.mover = 1 - seat;
      },
    },
  },
  legal: ({ marks }) => MOVES.filter((move) => !((marks[0] | marks[1]) & (1 << move.cell))),
  outcome({ marks, mover }) {
    const last = marks[1 - mover];
    if (LINES.some((line) => (last & line) === line)) return Outcome.winner(1 - mover, 2);
    return (marks[0] | marks[1]) === 0o777 && Outcome.tie(2);
  },
  bots: { Careless: { playouts: 10 }, Careful: { playouts: 2000 } },
  view({ marks }, scene) {
    const squares = MOVES.map(({ cell }) => {
      const mark = ["X", "O"].find((_, seat) => marks[seat] & (1 << cell)) ?? "";
      const label = `Row ${Math.floor(cell / 3) + 1}, column ${(cell % 3) + 1} ${mark}`.trim();
      const square = { ...scene.choice({ type: "mark", cell }), label, width: 110, height: 110, radius: 12 };
      return column({ ...square, fill: "raised", centered: true }, text({ size: 72, font: "bold" }, mark));
    });
    const status = text({ size: 26, font: "bold" }, scene.status);
    const root = column({ gap: 10, centered: true }, status, wrap({ width: 350, gap: 10 }, squares));
    return { width: 400, height: 440, root };
  },
});
