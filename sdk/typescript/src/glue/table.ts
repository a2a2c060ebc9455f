// Keeps a screen's or a bot's own actions, and passes it the host's news.

import type { types } from "../contract.ts";
import type { Game } from "../game.ts";
import type { GameTypes, Listener, Pending, Table } from "../table.ts";
import { toTime } from "../view/node.ts";
import { readOptions } from "./about.ts";
import { current } from "./current.ts";
import { toBody } from "./text.ts";

type Action = GameTypes["action"];

declare const __cqjs: { runGc(): void };

/**
 * Frees garbage that has cycles; all other is freed at once. The engine never does so by itself, since that could use
 * up the fuel of any call. A referee is not asked to: the sandbox gives it a fresh heap.
 */
export const collectCycles = () => __cqjs.runGc();

export class OpenTable implements Table<GameTypes> {
  now = 0;
  readonly options: object;
  readonly daysPerMove: number | undefined;
  readonly rewind: number;
  catchingUp = false;
  pending: (Pending<Action> & { seq: number })[];
  #lastSeq: number;
  #outgoing: types.StampedAction[] = [];

  constructor(game: Game, { options, rewind, seq, pending }: types.Table) {
    ({ options: this.options, daysPerMove: this.daysPerMove } = readOptions(options));
    this.rewind = rewind;
    this.#lastSeq = Number(seq) + pending.length;
    // What an earlier version's screen sent may be unreadable now. It still has its number.
    this.pending = pending.flatMap(({ at, body }, index) => {
      const action = game.referee.readAction(JSON.parse(body));
      return typeof action === "string" ? [] : { at: Number(at), action, seq: Number(seq) + index + 1 };
    });
  }

  act(action: Action, at = this.now): void {
    this.#outgoing.push({ at: toTime(at), body: toBody(action, "An action") });
    this.pending = [...this.pending, { at, action, seq: ++this.#lastSeq }];
  }

  moveTo(now: bigint): void {
    this.now = current.now = Number(now);
  }

  hear({ tag, val }: types.News, listener: Listener<GameTypes>): void {
    const seq = Number(tag === "acknowledged" ? val : val.seq);
    const refused = tag === "refused" && this.pending.find((pending) => pending.seq === seq);
    if (this.pending.length > 0) this.pending = this.pending.filter((pending) => pending.seq > seq);
    if (refused) listener.refused?.(refused.action, val.reason);
    if (tag === "message") {
      this.catchingUp = val.catchUp;
      listener.message(JSON.parse(val.body));
      this.catchingUp = false;
    }
  }

  /** Ends an update. */
  react(listener: Listener<GameTypes>): { actions: types.StampedAction[]; wakeAt: bigint | null } {
    listener.advance?.();
    const time = listener.wakeAt?.() ?? null;
    return { actions: this.#outgoing.splice(0), wakeAt: time === null ? null : toTime(time) };
  }
}
