// The peer for turn games: boardgame.io with the rules of the module `marks`. Its matches are only in memory.
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

function mark({ G, playerID }, cell) {
  if (!(cell in G.cells)) return INVALID_MOVE;
  G.cells[cell] = Number(playerID);
  G.moves += 1;
}

const marks = {
  name: "marks",
  setup: () => ({ cells: new Array(9).fill(null), moves: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { mark },
};

Server({ games: [marks], origins: true })
  .run({ port: { port: 0, host: "127.0.0.1" } })
  .then(({ appServer }) => console.log(`listening on 127.0.0.1:${appServer.address().port}`));
