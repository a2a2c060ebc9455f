// The line to `parlor-dev drive`, which plays the built module on the host's own engine.

import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";

/** The game's log during one request, and then the answer to it. */
interface Reply {
  log: string[];
  value?: unknown;
  error?: string;
}

/**
 * A thread waits on the program's pipes, so that a test can block on it and needs no `await`. It is text because a
 * worker would not get the loader that runs the test's TypeScript.
 */
const RELAY = `
(async () => {
  const { program, path, port, replied } = (await import("node:worker_threads")).workerData;
  const { spawn } = await import("node:child_process");
  const { createInterface } = await import("node:readline");
  const child = spawn(program, ["drive", path], { stdio: ["pipe", "pipe", "inherit"] });
  const log = [];
  let isAsked = false;
  let ended;
  const reply = (answer) => {
    isAsked = false;
    port.postMessage({ log: log.splice(0), ...answer });
    Atomics.store(replied, 0, 1);
    Atomics.notify(replied, 0);
  };
  const end = (error) => {
    ended ??= { error };
    if (isAsked) reply(ended);
  };
  child.on("error", (error) => end("cannot run " + program + " (" + error.code + "). Put it on the PATH, or name it in PARLOR_DEV"));
  child.on("close", (status, signal) => end(program + " has ended with " + (signal ?? "the status " + status)));
  child.stdin.on("error", () => {});
  createInterface(child.stdout).on("line", (line) =>
    line.startsWith("reply ") ? reply(JSON.parse(line.slice(6))) : log.push(line.trim()),
  );
  port.on("message", (line) => {
    isAsked = true;
    if (ended) reply(ended);
    else child.stdin.write(line + "\\n");
  });
})();
`;

const drivers = new Map<string, Driver>();

/** One running program, which serves all matches of one game. It ends with the test's process. */
export class Driver {
  readonly #port: MessagePort;
  readonly #replied = new Int32Array(new SharedArrayBuffer(4));

  static of(path: string): Driver {
    const driver = drivers.get(path) ?? new Driver(path);
    drivers.set(path, driver);
    return driver;
  }

  private constructor(path: string) {
    const { port1, port2: port } = new MessageChannel();
    const workerData = { program: process.env.PARLOR_DEV ?? "parlor-dev", path, port, replied: this.#replied };
    new Worker(RELAY, { eval: true, execArgv: [], workerData, transferList: [port] }).unref();
    this.#port = port1;
  }

  /** Prints what the game logs meanwhile, and adds it to `log`. */
  ask(request: object, log: string[]): unknown {
    Atomics.store(this.#replied, 0, 0);
    this.#port.postMessage(JSON.stringify(request));
    Atomics.wait(this.#replied, 0, 0);
    const reply: Reply = receiveMessageOnPort(this.#port)?.message;
    for (const line of reply.log) console.log(line);
    log.push(...reply.log);
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply.value;
  }
}
