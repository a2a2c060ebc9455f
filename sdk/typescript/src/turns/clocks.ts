// The players' clocks. They are plain data, since they are in messages and snapshots.

import type { MatchTime, Seat } from "../table.ts";

/** Milliseconds for each move, or for the whole match with `increment` more after each move. */
export type TimeControl = { perMove: number } | { total: number; increment?: number };

export interface Clocks {
  /** Without an increment, a clock is set back after each move. */
  control: { millis: number; increment: number | null };
  /** The milliseconds on each when it last started or stopped, and when it started if it runs. */
  seats: { left: number; since: MatchTime | null }[];
}

export function newClocks(control: TimeControl): Clocks {
  const [millis, increment] = "perMove" in control ? [control.perMove, null] : [control.total, control.increment ?? 0];
  return { control: { millis, increment }, seats: [] };
}

/** Runs the clocks of the awaited seats from now on, and stops the others. */
export function runClocks(clocks: Clocks, seats: number, awaited: readonly Seat[], now: MatchTime): void {
  while (clocks.seats.length < seats) clocks.seats.push({ left: clocks.control.millis, since: null });
  clocks.seats.forEach((clock, seat) => {
    if (awaited.includes(seat)) clock.since ??= now;
    else stopClock(clocks, seat, now, 0);
  });
}

/** After a move, give its stamp, so that the way to the host costs the player nothing. */
export function stopClock(clocks: Clocks, seat: Seat, at: MatchTime, bonus = clocks.control.increment): void {
  const clock = clocks.seats[seat];
  if (!clock || clock.since === null) return;
  const { millis, increment } = clocks.control;
  clock.left = increment === null ? millis : timeLeft(clocks, seat, at) + (bonus ?? 0);
  clock.since = null;
}

export function timeLeft(clocks: Clocks, seat: Seat, now: MatchTime): number {
  const { left = 0, since = null } = clocks.seats[seat] ?? {};
  return Math.max(0, left - Math.max(0, now - (since ?? now)));
}

/** When a seat's clock runs out, which is never while it stands. */
export function runsOutAt(clocks: Clocks | undefined, seat: Seat): MatchTime {
  const clock = clocks?.seats[seat];
  return clock && clock.since !== null ? clock.since + clock.left : Infinity;
}

/** As a client shows a running clock. */
export function formatTime(millis: number): string {
  const seconds = Math.floor(millis / 1000);
  const two = (count: number) => String(Math.floor(count) % 60).padStart(2, "0");
  if (seconds < 10) return `${seconds}.${Math.floor((millis % 1000) / 100)}`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${two(seconds)}`;
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}
