// The log, and how an exception gets there with the author's file and line.

import host from "parlor:game/log@1.0.0";
import type { log } from "../contract.ts";
import { type Lines, place } from "./lines.js";

/** The builder appends it to the bundle. */
declare const PARLOR_LINES: Lines;

const MOST_FRAMES = 5;
/** A module has no clock, so asking the engine's own is a sure trap. */
const trap = Date.now;
/** Nothing can be logged while the module is built. */
let isRunning = false;

export function write(level: log.Level, text: string): void {
  if (isRunning) host.write(level, text.toWellFormed());
}

/** One line, with the frames that are not the SDK's. */
export function describe(error: unknown): string {
  if (!(error instanceof Error)) return `Something that is no Error was thrown, so it has no place: ${show(error)}`;
  return [String(error), ...place(error.stack ?? "", PARLOR_LINES).slice(0, MOST_FRAMES)].join(" ");
}

/** A value as `console.log` shows it. */
export function show(value: unknown): string {
  if (value instanceof Error) return isRunning ? describe(value) : String(value);
  if (typeof value !== "object" || value === null) return String(value);
  try {
    return JSON.stringify(value, (_, part) => {
      if (part instanceof Map || part instanceof Set) return [...part];
      return typeof part === "bigint" ? `${part}n` : part;
    });
  } catch {
    return "[an object with a cycle]";
  }
}

/** The error of a call whose answer is a `result`. */
export class Declined {
  constructor(readonly reason: string) {}
}

/** Makes every function log its exception before it traps, since a trap says nothing of its cause. */
export function reporting<Functions extends object>(functions: Functions): Functions {
  const wrap = (call: (...parts: unknown[]) => unknown) => (a: unknown, b: unknown, c: unknown, d: unknown) => {
    isRunning = true;
    try {
      return call(a, b, c, d);
    } catch (error) {
      if (error instanceof Declined) throw error.reason.toWellFormed();
      write("error", describe(error));
      return trap();
    }
  };
  return Object.fromEntries(Object.entries(functions).map(([name, call]) => [name, wrap(call)])) as Functions;
}
