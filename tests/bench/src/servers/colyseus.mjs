// The peer: a Colyseus room that sends each action to both seats, with no state and no storage.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

class Relay extends Room {
  maxClients = 2;

  onCreate() {
    this.patchRate = null;
    this.onMessage("a", (_client, action) => this.broadcast("a", action));
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("relay", Relay);
await server.listen(0, "127.0.0.1");
console.log(`listening on 127.0.0.1:${transport.server.address().port}`);
