// The network between a browser and its host, as a relay on loopback that a test can break.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Transform } from "node:stream";
import { HOME_NAME } from "./host.js";

/** Passes everything on in order, `millis` later. */
function delay(millis) {
  return new Transform({
    transform(chunk, _, done) {
      setTimeout(() => this.push(chunk), millis);
      done();
    },
    flush: (done) => setTimeout(done, millis),
  });
}

export class Network {
  /** What the host has sent through it. */
  bytes = 0;
  #sockets = new Set();
  #server;

  /** `roundTrip` is in milliseconds. */
  static async start(test, host, { roundTrip = 0 } = {}) {
    const network = new Network();
    const server = createServer({ noDelay: true }, (near) => {
      const far = connect({ port: host.port, host: "127.0.0.1", noDelay: true });
      far.on("data", (chunk) => {
        network.bytes += chunk.length;
      });
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        network.#sockets.add(from);
        from.on("error", () => to.destroy());
        (roundTrip ? from.pipe(delay(roundTrip / 2)) : from).pipe(to);
      }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    network.url = `http://${HOME_NAME}:${server.address().port}`;
    network.#server = server;
    test.after(() => network.close());
    return network;
  }

  /** The open connections lead nowhere from now on, and neither end is told. New ones work. */
  strand() {
    for (const socket of this.#sockets) socket.unpipe();
  }

  /** No new connection works either. */
  close() {
    this.#server.close();
    this.cut();
  }

  cut() {
    for (const socket of this.#sockets) socket.destroy();
  }
}
