// Makes a stroke of a pointer's positions: smooth, with few points, and in batches.

import { type Edit, LINE_INK, LINE_POINTS, MARGIN, PAPER } from "./drawing.ts";

export interface Point {
  x: number;
  y: number;
}

/** How far the line may stray from the pointer's curve, in the paper's units. */
const TOLERANCE = 1.5;
/** A shorter move is a finger's tremble, or the step from one pixel to the next. */
const TREMBLE = 10;
/** How far the others' picture may be behind a pen that rests. */
const SLACK = 30;
/** The cosine of the sharpest turn within a line. Only a line's ends are round, so a sharper turn begins another. */
const SHARPEST = 0.5;

const distance = (from: Point, to: Point) => Math.hypot(to.x - from.x, to.y - from.y);
const between = (from: Point, to: Point, share: number) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});
const onPaper = (number: number) => Math.round(Math.max(-MARGIN, Math.min(PAPER + MARGIN, number)));
const numbers = ({ x, y }: Point) => [onPaper(x), onPaper(y)];

/** The cosine of the turn at `at`. */
function straightness(from: Point, at: Point, to: Point): number {
  const along = (at.x - from.x) * (to.x - at.x) + (at.y - from.y) * (to.y - at.y);
  return along / (distance(from, at) * distance(at, to));
}

/** One stroke, from a press to its release. */
export class Pen {
  readonly #style: { color: number; width: number };
  #ink: number;
  #unsent: Edit[] = [];
  /** The points of the last unsent edit, and how many its whole line has. */
  #batch: number[] | undefined;
  #linePoints = 0;
  /** The pointer's last position. The smooth curve is half a move behind it, at `#tip`. */
  #pointer: Point;
  #tip: Point;
  /** The last two points that were kept, and the curve's length since then. */
  #keptBefore: Point | undefined;
  #kept: Point;
  #length = 0;

  constructor(at: Point, style: { color: number; width: number }, ink: number) {
    this.#style = style;
    this.#ink = ink;
    this.#pointer = this.#tip = this.#kept = at;
    this.#beginLine(false);
  }

  /** A quick hand gives few positions, so the curve bends from the middle of one move to the middle of the next. */
  move(to: Point): void {
    const [start, bend] = [this.#tip, this.#pointer];
    if (distance(bend, to) < TREMBLE) return;
    const end = between(bend, to, 0.5);
    if (straightness(start, bend, to) < 0) {
      this.#follow(bend);
    } else {
      const steps = Math.ceil(Math.sqrt(distance(bend, between(start, end, 0.5)) / (2 * TOLERANCE)));
      for (let step = 1; step < steps; step++) {
        this.#follow(between(between(start, bend, step / steps), between(bend, end, step / steps), step / steps));
      }
    }
    this.#follow(end);
    this.#pointer = to;
  }

  /** What is new since the last call. */
  take(): Edit[] {
    if (this.#length > SLACK) this.#keepTip();
    this.#batch = undefined;
    return this.#unsent.splice(0);
  }

  /** Ends the stroke, and returns the rest of it. */
  lift(): Edit[] {
    this.#follow(this.#pointer);
    if (this.#length > 0) this.#keepTip();
    return this.take();
  }

  /** What the drawer sees beyond what has been taken. It reaches to the pointer. */
  preview(): Edit[] {
    if (this.#ink <= 0 || this.#pointer === this.#kept) return this.#unsent;
    return [...this.#unsent, { type: "extend", points: [this.#tip, this.#pointer].flatMap(numbers) }];
  }

  /** A curve of length l over a chord c strays from it by about √(3l(l − c) / 8). */
  #follow(next: Point): void {
    const step = distance(this.#tip, next);
    const length = this.#length + step;
    const strays = 3 * length * (length - distance(this.#kept, next)) > 8 * TOLERANCE ** 2;
    if (strays && this.#length > 0) this.#keepTip();
    this.#length += step;
    this.#tip = next;
  }

  #keepTip(): void {
    const isThin = this.#style.width === 0;
    const isCorner = !isThin && this.#keptBefore && straightness(this.#keptBefore, this.#kept, this.#tip) < SHARPEST;
    if (isCorner || this.#linePoints === LINE_POINTS) this.#beginLine(true);
    [this.#keptBefore, this.#kept, this.#length] = [this.#kept, this.#tip, 0];
    if (!this.#spend(1)) return;
    if (!this.#batch) {
      this.#batch = [];
      this.#unsent.push({ type: "extend", points: this.#batch });
    }
    this.#batch.push(...numbers(this.#kept));
    this.#linePoints++;
  }

  #beginLine(joined: boolean): void {
    if (!this.#spend(LINE_INK + 1)) return;
    this.#batch = numbers(this.#kept);
    this.#linePoints = 1;
    this.#unsent.push({ type: "line", ...this.#style, joined, points: this.#batch });
  }

  /** Once the ink has not sufficed, the stroke is over. */
  #spend(ink: number): boolean {
    this.#ink -= ink;
    return this.#ink >= 0;
  }
}
