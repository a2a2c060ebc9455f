// Runs a game's referee on the contract's calls, and saves and restores it.

import type { standing, referee as wit } from "../contract.ts";
import type { Outcome, Ranking } from "../outcome.ts";
import { type Position, Random } from "../random.ts";
import type { Audience, Referee, Refusal, Step } from "../referee.ts";
import type { GameTypes, Seat } from "../table.ts";
import { toTime } from "../view/node.ts";
import { large, readOptions, whole } from "./about.ts";
import { current } from "./current.ts";
import { Declined, describe, show } from "./faults.ts";
import { fromAscii, toAscii, toBody, toJson } from "./text.ts";

interface Snapshot {
  version: number;
  random: Position;
  state: unknown;
}

const ALL = 2n ** 64n - 1n;
const GROUPS = {
  everyone: { seats: ALL, spectators: true },
  seats: { seats: ALL, spectators: false },
  spectators: { seats: 0n, spectators: true },
};

const toSeat = (seat: Seat) => whole(seat, "A seat", 0, 63);
const addBit = (bits: bigint, seat: Seat) => bits | (1n << BigInt(toSeat(seat)));
const toBits = (seats: Seat | readonly Seat[]) =>
  Array.isArray(seats) ? seats.reduce(addBit, 0n) : addBit(0n, seats as Seat);

function toAudience(to: Audience): wit.Audience {
  if (typeof to === "string" && to in GROUPS) return GROUPS[to];
  if (typeof to === "object" && to !== null) {
    if ("except" in to) return { seats: ALL ^ toBits(to.except), spectators: true };
    if ("seats" in to) return { seats: toBits(to.seats), spectators: to.spectators };
  }
  return { seats: toBits(to as Seat | Seat[]), spectators: false };
}

function toRefusal(refusal: Refusal, from: string): string | null {
  if (refusal === undefined) return null;
  if (typeof refusal === "string") return refusal.toWellFormed();
  const given = (refusal as unknown) instanceof Promise ? "a Promise" : show(refusal);
  throw new TypeError(`\`${from}\` must return nothing, or a string to refuse. It returned ${given}.`);
}

function toResults({ ranking, scores, teams, sharedWin, reason, highScores }: Ranking): standing.Results {
  const length = Math.max(scores?.length ?? 0, teams?.length ?? 0, sharedWin === undefined ? 0 : ranking.flat().length);
  const seats = Array.from({ length }, (_, seat) => {
    const [score = null, team = null] = [scores?.[seat], teams?.[seat]];
    return {
      score: score === null ? null : large(score, "A score"),
      team: team === null ? null : whole(team, "A team", 0, 255),
      won: sharedWin ?? null,
    };
  });
  return { seats, reason: reason?.toWellFormed() ?? null, table: highScores ?? null };
}

class OpenStep implements Step<GameTypes> {
  readonly messages: wit.AddressedMessage[] = [];
  outcome: wit.Outcome | null = null;
  results: standing.Results | undefined;

  constructor(
    readonly now: number,
    readonly at: number,
    readonly random: Random,
  ) {
    current.now = now;
    current.random = random;
  }

  send(to: Audience, message: GameTypes["message"]): void {
    this.messages.push({ to: toAudience(to), body: toBody(message, "A message") });
  }

  broadcast(message: GameTypes["message"]): void {
    this.send("everyone", message);
  }

  finish(outcome: Outcome): void {
    if ("void" in outcome) {
      this.outcome = { tag: "void", val: outcome.void.toWellFormed() };
    } else {
      this.outcome = { tag: "ranking", val: outcome.ranking.map((place) => place.map(toSeat)) };
      this.results = toResults(outcome);
    }
  }
}

/** The exports `referee` and `standing`. */
export function refereeExports(referee: Referee<GameTypes, unknown>): [wit.Functions, standing.Functions] {
  const version = referee.stateVersion ?? 1;
  let state: unknown;
  let random: Random;
  let results: standing.Results | undefined;

  function checkOptions(json: string) {
    const read = readOptions(json);
    const refusal = toRefusal(referee.checkOptions?.(read.options), "checkOptions");
    if (refusal !== null) throw new Declined(refusal);
    return read;
  }

  /** What is asked from here on must follow from the state alone. */
  function wakeAt(): bigint | null {
    current.now = current.random = undefined;
    const time = referee.wakeAt?.(state) ?? null;
    return time === null ? null : toTime(time);
  }

  function close(step: OpenStep, refusal: string | null): wit.Step {
    results = step.results;
    return { messages: step.messages, refusal, wakeAt: wakeAt(), outcome: step.outcome };
  }

  function read(bytes: Uint8Array): Snapshot {
    const saved: Snapshot = JSON.parse(fromAscii(bytes));
    if (!saved.random || !(saved.version >= 1)) throw new Error("it is not of a game that was made with this SDK");
    if (saved.version > version)
      throw new Error(`it has state version ${saved.version}, and this module has ${version}`);
    for (; saved.version < version; saved.version++) {
      saved.state = referee.migrate?.(saved.state, saved.version);
      if (saved.state === undefined) throw new Error(`there is no migration from state version ${saved.version}`);
    }
    return saved;
  }

  const core: wit.Functions = {
    checkOptions: (json) => void checkOptions(json),
    start({ seats, options, seed, rewind }) {
      const setup = { seats, rewind, ...checkOptions(options) };
      random = Random.fromSeed(seed);
      const step = new OpenStep(0, 0, random);
      state = referee.start(setup, step);
      if (typeof state !== "object" || state === null || state instanceof Promise) {
        throw new TypeError("`start` must return the state, as an object or an array.");
      }
      return close(step, null);
    },
    handle(time, event) {
      const now = Number(time);
      if (event.tag === "action") {
        const step = new OpenStep(now, Number(event.val.at), random);
        const action = referee.readAction(JSON.parse(event.val.body));
        const refusal = typeof action === "string" ? action : referee.act(state, event.val.seat, action, step);
        return close(step, toRefusal(refusal, "act"));
      }
      const step = new OpenStep(now, now, random);
      if (event.tag === "wake") referee.wake?.(state, step);
      else referee[event.tag]?.(state, event.val, step);
      return close(step, null);
    },
    snapshot: () => toAscii(toJson({ version, random: random.position, state } satisfies Snapshot, "The state")),
    restore(bytes) {
      current.now = undefined;
      try {
        const saved = read(bytes);
        [state, random] = [saved.state, new Random(saved.random)];
      } catch (error) {
        throw new Declined(`cannot read the snapshot: ${describe(error)}`);
      }
      return wakeAt();
    },
    catchUp(viewer, time) {
      current.now = Number(time);
      const bodies = referee.catchUp(state, viewer, current.now).map((message) => toBody(message, "A message"));
      current.now = undefined;
      return bodies;
    },
  };
  const standing: standing.Functions = {
    status() {
      const awaited = referee.awaiting?.(state);
      return {
        awaiting: awaited ? toBits(awaited) : null,
        bots: referee.botSeats ? toBits(referee.botSeats(state)) : 0n,
      };
    },
    describeResults: () => results ?? { seats: [], reason: null, table: null },
  };
  return [core, standing];
}
