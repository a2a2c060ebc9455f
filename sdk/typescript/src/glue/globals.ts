// The globals that a game finds. Chance and time come from the match, so that it can be run again.

import { Random } from "../random.ts";
import { structuredClone } from "./clone.ts";
import { current } from "./current.ts";
import { show, write } from "./faults.ts";
import { fromUtf8, refuseInJson, toUtf8 } from "./text.ts";

function random(): number {
  if (current.random) return current.random.fraction();
  throw new Error(
    "There is no randomness here, or a match could not be run again. Draw in a function of the referee that is " +
      "given a `step`, and keep the result in the state. A screen and a bot can draw too.",
  );
}

function now(): number {
  if (current.now !== undefined) return current.now;
  throw new Error("There is no time here, or a match could not be run again. Keep `step.now` in the state.");
}

function missing(name: string, instead: string) {
  return () => {
    throw new Error(`A game has no ${name}. ${instead}`);
  };
}

function logger(level: Parameters<typeof write>[0]) {
  return (...values: unknown[]) => write(level, values.map(show).join(" "));
}

function getRandomValues<View extends ArrayBufferView>(view: View): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  bytes.set(bytes.map(() => random() * 256));
  return view;
}

function randomUUID(): string {
  const digit = (kind: string) => (kind === "x" ? (random() * 16) | 0 : (random() * 4) | 8).toString(16);
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, digit);
}

const MatchDate = new Proxy(Date, {
  construct: (target, parts, newTarget) => Reflect.construct(target, parts.length > 0 ? parts : [now()], newTarget),
  apply: (target) => new target(now()).toString(),
});
const WAKE = "Return the time from `wakeAt`, and act in the referee's `wake` or in `advance`.";

Math.random = random;
Date.now = now;
Date.prototype.constructor = MatchDate;
Object.assign(globalThis, {
  Date: MatchDate,
  performance: { now, timeOrigin: 0 },
  crypto: { getRandomValues, randomUUID },
  console: {
    log: logger("info"),
    info: logger("info"),
    debug: logger("debug"),
    warn: logger("warn"),
    error: logger("error"),
  },
  setTimeout: missing("setTimeout", WAKE),
  setInterval: missing("setInterval", WAKE),
  requestAnimationFrame: missing("requestAnimationFrame", "Give the view a `redrawAt`."),
  fetch: missing("network", "Import the data, so that it is part of the module."),
  self: globalThis,
  structuredClone,
  TextEncoder: class {
    encode = (text = "") => toUtf8(text);
  },
  TextDecoder: class {
    decode = (bytes: ArrayBuffer | ArrayBufferView = new ArrayBuffer(0)) =>
      fromUtf8(
        "buffer" in bytes ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes),
      );
  },
});

refuseInJson(Map.prototype, "a Map", "an object or an array");
refuseInJson(Set.prototype, "a Set", "an array");
refuseInJson(Object.getPrototypeOf(Uint8Array.prototype), "a typed array", "an array");
refuseInJson(Date.prototype, "a Date", "a number");
refuseInJson(Promise.prototype, "a Promise", "no `async` function");
refuseInJson(Random.prototype, "a Random", "`step.random` each time, which the SDK keeps");
