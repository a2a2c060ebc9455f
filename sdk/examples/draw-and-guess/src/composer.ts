// The field in which a player types guesses.

import type { ScreenContext } from "parlor";
import type { DrawAndGuess } from "./messages.ts";
import { fold } from "./spelling.ts";

const NOTICE_MILLIS = 2500;

export class Composer {
  /** A client empties the field only when its value changes, so this is what was sent for one view, and then blank. */
  value = "";
  /** Why the last guess went nowhere. */
  notice = "";
  readonly #context: ScreenContext<DrawAndGuess>;
  readonly #said = new Set<string>();
  #submittedAt = 0;

  constructor(context: ScreenContext<DrawAndGuess>) {
    this.#context = context;
  }

  submit(text: string): void {
    this.value = text;
    this.#submittedAt = this.#context.now;
    this.notice = this.#said.has(gist(text)) ? "You have said that already" : "";
    if (this.notice || !text.trim()) return;
    this.#said.add(gist(text));
    this.#context.act({ type: "say", text });
  }

  refused(text: string, reason: string): void {
    this.#said.delete(gist(text));
    this.notice = reason;
  }

  /** What was said before may be right from now on. */
  forget(): void {
    this.#said.clear();
  }

  advance(): void {
    if (this.#context.now > this.#submittedAt) this.value = "";
    if (this.#context.now >= this.#submittedAt + NOTICE_MILLIS) this.notice = "";
  }

  wakeAt(): number {
    return this.#submittedAt + (this.value ? 1 : this.notice ? NOTICE_MILLIS : Infinity);
  }
}

/** Emoji fold to nothing. */
function gist(text: string): string {
  return fold(text) || text;
}
