// What the builder and the host give the glue.

declare module "parlor:author" {
  const game: import("../game.ts").Game;
  export default game;
}

declare module "parlor:game/log@1.0.0" {
  const log: import("../contract.ts").log.Functions;
  export default log;
}
