// Keeps what one viewer knows, and hands their input to the easel or the field.

import type { Input, Screen, ScreenContext, View } from "parlor";
import { Composer } from "./composer.ts";
import { apply, PAPER } from "./drawing.ts";
import { Easel } from "./easel.ts";
import { type Remark, remember } from "./feed.ts";
import type { Action, DrawAndGuess, Message, Table } from "./messages.ts";
import { layoutOf, view } from "./view/index.tsx";
import type { Scene } from "./view/scene.ts";

export class GameScreen implements Screen<DrawAndGuess>, Scene {
  table: Table = { round: 1, players: [], phase: { name: "waiting" } };
  secret: string[] = [];
  feed: Remark[] = [];
  readonly context: ScreenContext<DrawAndGuess>;
  readonly easel: Easel;
  readonly composer: Composer;

  constructor(context: ScreenContext<DrawAndGuess>) {
    this.context = context;
    this.easel = new Easel(context);
    this.composer = new Composer(context);
  }

  get isDrawer(): boolean {
    const { phase } = this.table;
    return (phase.name === "choosing" || phase.name === "drawing") && phase.drawer === this.context.viewer;
  }

  message(message: Message): void {
    switch (message.type) {
      case "table":
        this.#follow(message.table);
        this.secret = message.secret;
        break;
      case "paper":
        this.easel.confirmed = message.drawing;
        this.feed = message.feed;
        break;
      case "remark": {
        const { kind, seat } = message.remark;
        remember(this.feed, message.remark);
        if (kind === "near") this.context.play("near");
        if (kind === "right") this.context.play(seat === this.context.viewer ? "right" : "other-right");
        break;
      }
      default:
        this.easel.confirmed = apply(this.easel.confirmed, message);
    }
  }

  #follow(table: Table): void {
    const [{ name }, wasDrawer] = [this.table.phase, this.isDrawer];
    this.table = table;
    if (this.isDrawer && !wasDrawer) {
      this.context.requestAttention();
      this.context.play("turn");
    }
    if (table.phase.name === name) return;
    this.easel.reset();
    if (table.phase.name === "drawing") this.composer.forget();
    if (table.phase.name === "showing") this.context.play("reveal");
  }

  refused(action: Action, reason: string): void {
    if (action.type === "say") this.composer.refused(action.text, reason);
  }

  input(input: Input): void {
    if (input.type === "submitted") {
      this.composer.submit(input.text);
    } else if (this.isDrawer && this.table.phase.name === "drawing") {
      this.easel.input(input, PAPER / layoutOf(this).paper.width);
    } else if (this.isDrawer && input.type === "clicked" && input.id.startsWith("word ")) {
      this.context.act({ type: "choose", index: Number(input.id.slice("word ".length)) });
    }
  }

  advance(): void {
    this.easel.advance();
    this.composer.advance();
  }

  wakeAt(): number | null {
    const soonest = Math.min(this.easel.wakeAt(), this.composer.wakeAt());
    return soonest < Infinity ? soonest : null;
  }

  view(): View {
    return view(this);
  }
}
