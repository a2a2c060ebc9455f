// Tic-tac-toe. Networking, saving, spectators, prediction and the bot all come from `turnGame`.

import { column, is, Outcome, type Seat, text, wrap } from "parlor";
import { turnGame } from "parlor/turns";

const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** Rows, columns and diagonals, with a bit for each cell. */
const LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

export default turnGame({
  manifest: { id: "tic-tac-toe-ts", version: "1.0.0", title: "Tic-tac-toe", summary: "Get three in a line." },
  start: () => ({ cells: CELLS.map((): Seat | null => null), mover: 0 }),
  awaits: ({ mover }) => mover,
  moves: {
    mark: {
      takes: { cell: is.integer(0, 8) },
      play(state, { seat }, { cell }) {
        if (state.cells[cell] !== null) return "That square is taken.";
        state.cells[cell] = seat;
        state.mover = 1 - seat;
      },
    },
  },
  legal: ({ cells }) => CELLS.filter((cell) => cells[cell] === null).map((cell) => ({ type: "mark", cell })),
  outcome({ cells, mover }) {
    const marks = CELLS.reduce((bits, cell) => (cells[cell] === 1 - mover ? bits | (1 << cell) : bits), 0);
    if (LINES.some((line) => (marks & line) === line)) return Outcome.winner(1 - mover, 2);
    return !cells.includes(null) && Outcome.tie(2);
  },
  bots: { Careless: { playouts: 10 }, Careful: { playouts: 1000 } },
  view({ cells }, scene) {
    const squares = cells.map((seat, cell) => {
      const mark = seat === null ? "" : "XO".charAt(seat);
      const label = `Row ${Math.floor(cell / 3) + 1}, column ${(cell % 3) + 1} ${mark}`.trim();
      const square = { ...scene.choice({ type: "mark", cell }), label, width: 110, height: 110, radius: 12 };
      return column({ ...square, fill: "raised", centered: true }, text({ size: 72, font: "bold" }, mark));
    });
    const status = text({ size: 26, font: "bold" }, scene.status);
    const root = column({ gap: 10, centered: true }, status, wrap({ width: 350, gap: 10 }, squares));
    return { width: 400, height: 440, root };
  },
});
