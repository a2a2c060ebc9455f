// What has been said in a turn.

/** A `near` one goes only to its author, and an `aside` only to those who know the word. */
export type Remark =
  { kind: "open" | "near" | "aside"; seat: number; text: string } | { kind: "right"; seat: number; points: number };

/** How many of a kind are kept. For `near`, that is for each seat. */
const KEPT = { open: 10, right: 11, aside: 6, near: 2 };

/**
 * Adds a remark, and drops the oldest of its kind if there are too many. What a viewer is not told never pushes out
 * what they are, so their part of the referee's feed is the same as the feed that their screen has kept.
 */
export function remember<R extends Remark>(feed: R[], remark: R): void {
  feed.push(remark);
  const alike = feed.filter(({ kind, seat }) => kind === remark.kind && (kind !== "near" || seat === remark.seat));
  if (alike.length > KEPT[remark.kind]) feed.splice(feed.indexOf(alike[0] as R), 1);
}
