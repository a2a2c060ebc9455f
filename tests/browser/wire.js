// A player on a bare socket, who sets rooms up and sees what a browser's player has done.

import { once } from "node:events";
import WebSocket from "ws";
import { eventually } from "./browser.js";

export class WirePlayer {
  /** Every message so far. */
  heard = [];
  #taken = 0;
  #seq = 0;
  #socket;

  static async connect(test, host, nick) {
    const player = new WirePlayer();
    player.#socket = new WebSocket(`ws://127.0.0.1:${host.port}/ws`);
    test.after(() => player.#socket.terminate());
    player.#socket.on("message", (frame) => player.heard.push(...[JSON.parse(frame)].flat()));
    await once(player.#socket, "open");
    // Tests kill hosts.
    player.#socket.on("error", () => {});
    player.send("hello", { protocol: 1, nick });
    await player.next("welcome");
    return player;
  }

  send(type, fields = {}) {
    this.#socket.send(JSON.stringify({ type, ...fields }));
  }

  drop() {
    this.#socket.terminate();
  }

  act(action) {
    this.send("act", { seq: ++this.#seq, action });
  }

  /** The next message of this type that passes `check`. Those before it are skipped. */
  next(type, check = () => true) {
    return eventually(`a ${type} message comes`, () => {
      const index = this.heard.findIndex((message, at) => at >= this.#taken && message.type === type && check(message));
      if (index >= 0) this.#taken = index + 1;
      return this.heard[index];
    });
  }

  /** Resolves to the room's code. */
  async createRoom(game, options = {}) {
    this.send("create_room", { game, options });
    return (await this.next("room")).code;
  }
}
