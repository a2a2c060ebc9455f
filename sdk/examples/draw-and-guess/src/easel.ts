// The drawer's side of the screen: their tools, and the stroke that they are making.

import type { Input, ScreenContext } from "parlor";
import { apply, BLANK, type Drawing, type Edit } from "./drawing.ts";
import type { DrawAndGuess } from "./messages.ts";
import { Pen } from "./pen.ts";

/** How often a stroke is sent while it grows. */
const BATCH_MILLIS = 80;
/** How long Clear waits for its second tap. */
const CONFIRM_MILLIS = 2500;

export class Easel {
  /** As the referee has told it. */
  confirmed = BLANK;
  color = 0;
  width = 0;
  /** Until when another tap on Clear wipes the paper. */
  clearsUntil = 0;
  readonly #context: ScreenContext<DrawAndGuess>;
  #pen: Pen | undefined;
  #sentAt = 0;

  constructor(context: ScreenContext<DrawAndGuess>) {
    this.#context = context;
  }

  /** The drawing with all that the viewer has done to it. */
  get drawing(): Drawing {
    let drawing = this.confirmed;
    for (const { action } of this.#context.pending) {
      if (action.type !== "say" && action.type !== "choose") drawing = apply(drawing, action);
    }
    return this.#pen ? this.#pen.preview().reduce(apply, drawing) : drawing;
  }

  /** `scale` is the paper's units in one of the view's. */
  input(input: Input, scale: number): void {
    if (input.type === "pointer-move" || (input.type === "pointer-up" && input.button === "primary")) {
      this.#pen?.move({ x: input.x * scale, y: input.y * scale });
      if (input.type === "pointer-up") this.#lift();
    } else if (input.type === "pointer-down" && input.button === "primary") {
      this.#lift();
      const { color, width } = this;
      this.#pen = new Pen({ x: input.x * scale, y: input.y * scale }, { color, width }, this.drawing.ink);
    } else if (input.type === "clicked") {
      // A second finger can tap a tool during a stroke.
      this.#lift();
      this.#use(input.id);
    }
  }

  advance(): void {
    if (this.#pen && this.#context.now >= this.#sentAt + BATCH_MILLIS) this.#send(this.#pen.take());
  }

  wakeAt(): number {
    return this.#pen ? this.#sentAt + BATCH_MILLIS : Infinity;
  }

  /** The turn is over. */
  reset(): void {
    this.#pen = undefined;
    this.color = this.width = this.clearsUntil = 0;
  }

  #use(id: string): void {
    const [tool, index] = id.split(" ");
    const { now } = this.#context;
    const isSure = now < this.clearsUntil;
    this.clearsUntil = tool === "clear" && !isSure ? now + CONFIRM_MILLIS : 0;
    if (tool === "color" || tool === "width") this[tool] = Number(index);
    if (tool === "undo" || (tool === "clear" && isSure)) this.#send([{ type: tool }]);
  }

  #lift(): void {
    if (this.#pen) this.#send(this.#pen.lift());
    this.#pen = undefined;
  }

  #send(edits: Edit[]): void {
    this.#sentAt = this.#context.now;
    for (const edit of edits) this.#context.act(edit);
  }
}
