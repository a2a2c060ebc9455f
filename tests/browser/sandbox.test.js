// A module is a stranger's code: whatever it does costs its own picture, and nothing else.

import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { arrive, button, eventually, newPage } from "./browser.js";
import { Host } from "./host.js";
import { WirePlayer } from "./wire.js";

let visitors = 0;

/** Ann in a browser and Bo on a socket, in a match of the game `hostile` with these options. */
async function play(t, host, options, prepare = async () => {}) {
  const number = ++visitors;
  const bo = await WirePlayer.connect(t, host, `Bo ${number}`);
  const ann = await newPage(t);
  await prepare(ann);
  await arrive(ann, `${host.url}/room/${await bo.createRoom("hostile", options)}`, `Ann ${number}`);
  await button(ann, "Leave the room").waitFor();
  bo.send("start");
  await bo.next("match_started");
  return { ann, bo };
}

function said(page, count) {
  return page.getByText(`${count} said`, { exact: true }).waitFor();
}

async function fault(page) {
  return (await page.locator(".slot").getByRole("alert").innerText()).replace(/\s+/g, " ");
}

async function chatAndLeave(ann, bo) {
  await ann.getByRole("textbox", { name: "Chat message" }).fill("It broke");
  await ann.keyboard.press("Enter");
  await bo.next("chat", ({ text }) => text === "It broke");
  await button(ann, "Leave the room").click();
  await button(ann, "Leave the match").click();
  await button(ann, "New room: Hostile").waitFor();
}

/** The parts of a transpiled module. */
function parts(file) {
  if (file.length === 0) return [];
  const end = 4 + file.readUInt32LE();
  return [file.subarray(4, end), ...parts(file.subarray(end))];
}

/** Adds code to a module's script, as a module could if the transpiler had a bug. */
function withScript(host, code) {
  return (page) =>
    page.route("**/modules/*.screen*", async (route) => {
      const answer = await fetch(`http://127.0.0.1:${host.port}${new URL(route.request().url()).pathname}`);
      const [manifest, drawings, script, ...cores] = parts(Buffer.from(await answer.arrayBuffer()));
      const changed = [manifest, drawings, Buffer.concat([script, Buffer.from(`\n${code}`)]), ...cores];
      const length = (part) => Buffer.from(Uint32Array.of(part.length).buffer);
      await route.fulfill({ body: Buffer.concat(changed.flatMap((part) => [length(part), part])) });
    });
}

/** Runs in a page, a frame or a worker. Resolves to the names of the ways out that are open. */
async function waysOut(url) {
  const opened = (it, event) =>
    new Promise((resolve, reject) => Object.assign(it, { [`on${event}`]: resolve, onerror: reject }));
  const ways = {
    fetch: () => fetch(`${url}/healthz`, { mode: "no-cors" }),
    socket: () => opened(new WebSocket(`${url.replace("http", "ws")}/ws`), "open"),
    database: () => opened(indexedDB.open("test"), "success"),
    storage: () => localStorage.length,
    page: () => parent.document.title,
    worker: () => Worker.name,
  };
  const names = [];
  for (const [name, way] of Object.entries(ways)) {
    try {
      await way();
      names.push(name);
    } catch {}
  }
  return names;
}

describe("a hostile module", { concurrency: 2 }, () => {
  let started;
  const endings = [];
  const host = () => (started ??= Host.start({ after: (end) => endings.push(end) }, { modules: ["hostile"] }));
  test.after(() => Promise.all(endings.map((end) => end())));

  test("that loops leaves chat and Leave working, and its worker is ended", async (t) => {
    const { ann, bo } = await play(t, await host(), { part: "draw", how: "loop" });
    assert.match(await fault(ann), /has stopped .* 5000 ms that CALL_MILLIS allows/);
    const answers = (worker) => Promise.race([worker.evaluate(() => true).catch(() => true), once(worker, "close")]);
    await Promise.all(ann.workers().map(answers));
    await chatAndLeave(ann, bo);
  });

  test("is stopped with the cause, whatever it does, and the next screen works", async (t) => {
    const { ann, bo } = await play(t, await host(), {});
    for (const [part, how, cause] of [
      ["draw", "panic", /crashed.*planted panic/],
      ["draw", "trap", /crashed.*unreachable/],
      ["draw", "recurse", /crashed.*a stack overflow/],
      ["draw", "overflow", /crashed.*out of bounds/],
      ["draw", "memory", /MEMORY_BYTES/],
      ["draw", "huge", /6004 nodes in a view, where VIEW_NODES allows/],
      ["draw", "cells", /VIEW_CELLS/],
      ["draw", "aliases", /an answer of more than 8388608 bytes/],
      ["draw", "invalid", /the number NaN/],
      ["draw", "cycle", /has a cycle/],
      ["screen_update", "flood", /REACTION_ACTIONS/],
      ["screen_update", "gigantic", /an answer of more than 8388608 bytes/],
      ["screen_update", "invalid", /an action is malformed/],
    ]) {
      await said(ann, 0);
      bo.send("act", { seq: 1, action: { type: "misbehave", part, how } });
      assert.match(await fault(ann), cause);
      bo.send("act", { seq: 2, action: { type: "end" } });
      await button(ann, "Rematch").click();
      bo.send("rematch");
      await bo.next("match_started");
    }
    await said(ann, 0);
    assert.ok(ann.frames().length <= 3, "the frames of stopped screens are gone");
    bo.act({ type: "misbehave", part: "draw", how: "memory" });
    await fault(ann);
    await chatAndLeave(ann, bo);
  });

  test("whose script breaks the rules of the channel is stopped", async (t) => {
    const replying = (code) =>
      `{ const send = MessagePort.prototype.postMessage; MessagePort.prototype.postMessage = function (reply) { ${code} }; }`;
    for (const [code, cause] of [
      [replying("for (;;) send.call(this, reply);"), /nobody asked for|cannot be read/],
      [replying("send.call(this, { nodes: [] });"), /something that is no answer/],
      [replying("send.call(this, new ArrayBuffer(6e7));"), /an answer of more than/],
      ["for (;;) postMessage(0);", /a message to its frame/],
      ["throw new Error('<b>planted</b>');", /<b>planted<\/b>/],
    ]) {
      const { ann, bo } = await play(t, await host(), {}, withScript(await host(), code));
      assert.match(await fault(ann), cause);
      await chatAndLeave(ann, bo);
      await ann.close();
    }
  });

  test("cannot reach the page, storage or the network, from its worker or its frame", async (t) => {
    const { url } = await host();
    const lines = [];
    const attempts = (place) =>
      `(${waysOut})("${url}").then((names) => console.log("${place}:", names.join() || "none"))`;
    const open = async (place) =>
      eventually(`the ${place} has tried`, () => lines.find((line) => line.startsWith(`${place}:`)));
    const { ann } = await play(t, await host(), {}, async (page) => {
      page.on("console", (message) => lines.push(message.text()));
      await withScript(await host(), attempts("worker"))(page);
    });
    await said(ann, 0);
    assert.equal(await open("worker"), "worker: none");
    await ann.evaluate(attempts("page"));
    assert.equal(await open("page"), "page: fetch,socket,database,storage,page,worker");
    // The name tells the harness that these refusals are not the page's own.
    await ann
      .frames()
      .at(-1)
      .evaluate(`${attempts("frame")}\n//# sourceURL=frame.html`);
    assert.equal(await open("frame"), "frame: worker");
  });

  test("is not blamed for a shortage, and its assets are asked for again", async (t) => {
    const { ann } = await play(t, await host(), {}, (page) =>
      page.addInitScript(() => {
        window.Channel = MessageChannel;
        window.MessageChannel = undefined;
      }),
    );
    assert.match(await fault(ann), /This device is short/);
    await ann.evaluate(() => void Object.assign(window, { MessageChannel: window.Channel }));
    await button(ann, "Restart the screen").click();
    await said(ann, 0);
  });

  test("is not blamed for an hour's sleep in the middle of a call", async (t) => {
    // The worker holds back its reply to a draw until the test lets it go.
    const code = `{ const send = MessagePort.prototype.postMessage; MessagePort.prototype.postMessage = function (reply) {
      if (self.holds) self.release = () => send.call(this, reply); else send.call(this, reply); }; }`;
    const { ann, bo } = await play(t, await host(), {}, withScript(await host(), code));
    await said(ann, 0);
    const inWorkers = (work) => Promise.all(ann.workers().map((worker) => worker.evaluate(work).catch(() => {})));
    await inWorkers(() => Object.assign(self, { holds: true }).holds);
    bo.act({ type: "say" });
    await eventually("a reply is held", async () => (await inWorkers(() => !!self.release)).includes(true));
    await ann.evaluate(() => {
      const { now } = Date;
      Date.now = () => now() + 3_600_000;
      // This timer is slower than the watchdog's, which has then had its turn.
      return new Promise((resolve) => setTimeout(resolve, 300));
    });
    await inWorkers(() => Object.assign(self, { holds: false }).release?.());
    await said(ann, 1);
  });
});

test("a host serves any stored version to any page", async (t) => {
  const host = await Host.start(t, { modules: ["relay"] });
  const { games } = (await WirePlayer.connect(t, host, "Bo")).heard[0];
  const hashOf = (id) => games.find((game) => game.id === id).hash;
  await host.install("relay-second");
  const get = (name) => fetch(`http://127.0.0.1:${host.port}/modules/${name}`);

  for (const answer of await Promise.all([1, 2, 3].map(() => get(`${hashOf("relay")}.screen2`)))) {
    const file = Buffer.from(await answer.arrayBuffer());
    assert.equal(answer.headers.get("access-control-allow-origin"), "*");
    assert.match(answer.headers.get("cache-control"), /immutable/);
    assert.equal(Number(answer.headers.get("parlor-plain-length")), file.length);
    const [manifest, , , ...cores] = parts(file);
    assert.equal(JSON.parse(manifest).version, "1.0.0");
    assert.ok(cores.length > 0 && cores.every((core) => WebAssembly.validate(core)));
  }
  const cover = Buffer.from(await (await get(`${hashOf("minefield")}.cover2`)).arrayBuffer());
  assert.ok(cover.includes("PNG") && !cover.includes("WAVE"));
  for (const name of [`${"0".repeat(64)}.screen2`, `${hashOf("relay")}.screen0`, "x.cover2"]) {
    assert.equal((await get(name)).status, 404);
  }
});
