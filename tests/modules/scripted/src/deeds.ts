// What a test or the benchmark can have the referee do. Whatever a deed returns is sent to everyone.

import { Outcome, rectangle, type Step } from "parlor";
import type { Scripted, State } from "./types.ts";

// biome-ignore lint/suspicious/noExplicitAny: These globals are for packages, so a game's types do not have them.
const world: any = globalThis;

/** Garbage that counting references does not free. */
export function makeCycles(count: number, bytes: number): void {
  for (let made = 0; made < count; made++) {
    const ring = { next: {}, load: new ArrayBuffer(bytes) };
    ring.next = ring;
  }
}

function fail(): never {
  throw new RangeError("planted");
}

const recurse = (depth: number): number => recurse(depth + 1) + 1;
export const records = (count: number) =>
  Array.from({ length: count }, (_, id) => ({ id, name: "Zoë", score: id % 7 }));

export const DEEDS: Record<string, (count: number, state: State, step: Step<Scripted>) => unknown> = {
  draw: (_, __, step) => [Math.random(), step.random.integer(1, 1e9), world.crypto.randomUUID()],
  time: () => [Date.now(), new Date().toISOString(), world.performance.now(), new Date(2020, 1, 2).getDay()],
  globals() {
    const looped = { map: new Map([[1, new Set([2])]]), self: {} };
    looped.self = looped;
    const copy = structuredClone(looped);
    const bytes = new world.TextEncoder().encode("é🎲%41");
    const isCopied = copy.self === copy && copy.map !== looped.map && copy.map.get(1)?.has(2);
    return [isCopied, bytes.length, new world.TextDecoder().decode(bytes)];
  },
  log: () => console.log("The deck", { cards: [1, 2] }, new Set([3])),
  throw: fail,
  recurse,
  timer: () => world.setTimeout(() => {}, 1),
  map: () => new Map(),
  seat: (_, __, step) => step.send(-1, { type: "said" }),
  score: (_, __, step) => step.finish(Outcome.byScore([0.5, 1])),
  whisper(_, __, step) {
    for (const to of [1, [0, 63], { except: 0 }, "spectators"] as const) step.send(to, { type: "said" });
  },
  win: (_, __, step) => step.finish(Outcome.byTeamScore([3, 8], [1, 0], { reason: "Planted" })),
  shape: () => rectangle({ x: [0][1], y: 0, width: 1, height: 1 }),
  cycles: (count) => makeCycles(count, 1024),

  loop(count) {
    let sum = 0;
    for (let turn = 0; turn < count; turn++) sum += turn % 7;
    return sum;
  },
  objects: (count) => records(count).length,
  shuffle: (count, _, step) => step.random.shuffle(Array(count).fill(0)).length,
  keep(count, state) {
    state.kept.push(...Array(count / 100).fill(records(100)));
  },
  clone: (count, state) => structuredClone(state.kept.slice(0, count)).length,
  send: (count, state, step) => step.broadcast({ type: "said", value: state.kept.slice(0, count) }),
};
