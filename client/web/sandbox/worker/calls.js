// Runs a module in a worker: makes its instances, and answers each of the page's requests with one buffer.
// The module's own script follows this one and can undo all of it, so the page relies on nothing here for its safety.

/** @type {any} */
const scope = self;
// A worker's workers would have no watchdog.
scope.Worker = undefined;
// No game is asynchronous, but the module's script tries this on a dozen functions of each instance. Where a browser
// lacks it, those failures take thirty times as long as the rest of making an instance.
scope.WebAssembly.promising = (/** @type {Function} */ call) => call;

/** What reading one field of an answer counts as, in bytes. */
const FIELD_BYTES = 4;
const LOG_LINES = 300;
const LOG_CHARS = 1000;

class TooLarge extends Error {}

/** @type {WebAssembly.Module[]} */
let cores = [];
/** The exports of the instance that is a screen. @type {any} */
let game;
let lastError = "";
let logLinesLeft = LOG_LINES;
let mostBytes = 0;
let bytesLeft = 0;

// A small answer can name the same long list or text a million times. Reading all that would fill the heap, and that
// ends the whole tab. So the three ways in which the module's script reads memory are metered.

/** @param {number} count */
function spend(count) {
  bytesLeft -= count;
  if (bytesLeft < 0) throw new TooLarge();
}

scope.TextDecoder = class extends TextDecoder {
  /** These are the rules for text under wasmtime. @param {string} [encoding] */
  constructor(encoding) {
    super(encoding, { fatal: true, ignoreBOM: true });
  }

  /** @param {Uint8Array} input */
  decode(input) {
    spend(input.byteLength);
    return super.decode(input);
  }
};

/** @param {WebAssembly.Memory} memory */
function meter(memory) {
  const fetchBuffer = () => {
    const buffer = Reflect.get(WebAssembly.Memory.prototype, "buffer", memory);
    buffer.slice = (/** @type {number} */ start, /** @type {number} */ end) => {
      spend(Math.max(0, end - start));
      if (start < 0 || end < start || end > buffer.byteLength) throw new TypeError("a list is out of bounds");
      return ArrayBuffer.prototype.slice.call(buffer, start, end);
    };
    return buffer;
  };
  let buffer = fetchBuffer();
  const get = () => {
    spend(FIELD_BYTES);
    // Growth leaves the old buffer empty.
    if (buffer.byteLength === 0) buffer = fetchBuffer();
    return buffer;
  };
  Object.defineProperty(memory, "buffer", { get, configurable: true });
}

/** @param {"debug" | "info" | "warn" | "error"} level @param {string} line */
function write(level, line) {
  // The log is no part of the answer.
  bytesLeft = mostBytes;
  if (level === "error") lastError = line.slice(0, LOG_CHARS);
  if (logLinesLeft-- > 0) console[level]("%s", `game: ${line.slice(0, LOG_CHARS)}`);
}

function newInstance() {
  /** @type {(name: string) => WebAssembly.Module} */
  const core = (name) => cores[Number(/\d+/.exec(name) ?? 1) - 1];
  /** @type {(module: WebAssembly.Module, imports: WebAssembly.Imports) => WebAssembly.Instance} */
  const instantiateCore = (module, imports) => {
    const instance = new WebAssembly.Instance(module, imports);
    for (const item of Object.values(instance.exports)) {
      if (item instanceof WebAssembly.Memory) meter(item);
    }
    return instance;
  };
  logLinesLeft = LOG_LINES;
  return scope.instantiate(core, { "parlor:game/log": { write } }, instantiateCore);
}

/** Browsers have no types for most of these, and each has its own words. @param {any} error */
function explain(error) {
  const cause = String(error?.message ?? error).slice(0, LOG_CHARS);
  const isTrap = error instanceof WebAssembly.RuntimeError;
  if (error instanceof TooLarge) return { kind: "too-large", cause };
  if (/call stack|too much recursion/i.test(cause)) return { kind: "stack", cause };
  if (/out of memory|allocat/i.test(cause) && !isTrap) return { kind: "shortage", cause };
  if (!isTrap) return { kind: "invalid", cause };
  // The host has made a refused `memory.grow` end in a conversion that fails.
  if (/unrepresentable|invalid conversion|integer overflow|trunc/i.test(cause)) return { kind: "memory", cause };
  return { kind: "trap", cause: lastError || cause };
}

/** @param {number} answerBytes @param {() => unknown} call */
function attempt(answerBytes, call) {
  const began = performance.now();
  mostBytes = bytesLeft = answerBytes;
  lastError = "";
  try {
    return { tag: "ok", val: { answer: call(), millis: performance.now() - began } };
  } catch (error) {
    return { tag: "failed", val: explain(error) };
  }
}

/** A module may lack an extension. @param {any} instance @param {string} name */
const extension = (instance, name) => instance[`parlor:game/${name}@1.1.0`];

function readAssets() {
  const instance = newInstance();
  /** @type {any[]} */
  const files = instance["parlor:game/about@1.0.0"].assets();
  /** @type {Record<string, any[]>} */
  const { drawings = [], sprites = [] } = extension(instance, "extras")?.assets() ?? {};
  return [
    ...files.map((file) => ({ ...file, kind: { tag: file.kind } })),
    ...drawings.map((val) => ({ name: val.name, kind: { tag: "drawing", val }, bytes: encoder.encode(val.svg) })),
    ...sprites.map((val) => ({ name: val.name, kind: { tag: "sprite", val }, bytes: [] })),
  ];
}

/** @param {any} request */
function callScreen({ open, now, shownAt, events, conditions, staged, aspect, reactionBytes, viewBytes }) {
  if (open) {
    const opened = attempt(reactionBytes, () => {
      game = newInstance();
      extension(game, "staging")?.setConditions(open.conditions);
      game["parlor:game/screen@1.0.0"].open(open.viewer, open.table, open.surroundings);
    });
    if (opened.tag !== "ok") return { update: opened };
  }
  const [screen, staging] = [game["parlor:game/screen@1.0.0"], extension(game, "staging")];
  const update = attempt(reactionBytes, () => {
    if (conditions) staging?.setConditions(conditions);
    if (staged.length > 0) staging?.addInput(staged);
    return screen.update(now, shownAt, events);
  });
  if (update.tag !== "ok" || aspect === null) return { update };
  const draw = () => ({ ...screen.draw(aspect), ...(staging?.annotate() ?? { nodes: [], idleControls: [] }) });
  return { update, draw: attempt(viewBytes, draw) };
}

/** The first request is the core modules, and the others are JSON. @param {Uint8Array<ArrayBuffer>[] | string} message */
function reply(message) {
  if (typeof message !== "string") {
    const compile = () => {
      cores = message.map((core) => new WebAssembly.Module(core));
    };
    return encode(replies.start, attempt(0, compile));
  }
  const request = JSON.parse(message);
  if (!request.assetBytes) return encode(replies.call, callScreen(request));
  return encode(replies.assets, attempt(request.assetBytes, readAssets));
}

self.onmessage = ({ ports: [port] }) => {
  port.onmessage = ({ data }) => {
    // A screen that is closed gives its memory back, and needs no reply.
    if (data === null) {
      game = undefined;
      return;
    }
    const buffer = reply(data);
    port.postMessage(buffer, [buffer]);
  };
};
