// A match whose words the test knows.

import { Match, type MatchSetup } from "parlor/testing";
import type { Action, Message } from "../src/messages.ts";
import type { State } from "../src/referee.ts";
import { nameOf } from "../src/spelling.ts";

export class Party extends Match<Action, Message> {
  constructor(options: MatchSetup["options"] = {}, setup: MatchSetup = {}) {
    super({ seats: 3, options: { rounds: 1, ...options }, ...setup });
  }

  get state(): State {
    return (this.snapshot() as { state: State }).state;
  }

  /** Such as `choosing 2`, with the drawer's seat. */
  get phase(): string {
    const { phase } = this.state;
    return "drawer" in phase ? `${phase.name} ${phase.drawer}` : phase.name;
  }

  /** The drawer takes their first word, and makes a dot. Returns the word. */
  begin(): string {
    const { phase } = this.state;
    if (phase.name !== "choosing") throw new Error(`the phase is ${phase.name}`);
    const drawer = this.player(phase.drawer);
    drawer.click("word 0");
    drawer.trace("Paper", [[50, 50]]);
    return nameOf(phase.choices[0] ?? "");
  }

  say(seat: number, text: string): void {
    this.player(seat).type("Your guess", text);
  }
}
