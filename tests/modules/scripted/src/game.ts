// A game in TypeScript for tests: whoever takes the total to 20 wins. The option `plan` makes it do other things:
// `deeds` lets an action name a deed, and the name of a deed has every move do it.

import { defineGame, Outcome, sprites, synthesize } from "parlor";
import { DEEDS, makeCycles, records } from "./deeds.ts";
import { screen } from "./screen.tsx";
import { options, readAction, type Scripted, type State } from "./types.ts";

const DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="red"/></svg>';
let outsideTheState = 0;

export default defineGame<Scripted, State>({
  manifest: {
    id: "scripted",
    version: "1.0.0",
    title: "Scripted",
    options,
    botLevels: ["Only"],
    translations: { de: { "Total: {}": "Summe: {}" } },
  },
  assets: () => [
    { name: "beep", wav: synthesize({ hertz: 440, millis: 20 }) },
    { name: "dot", svg: DOT, width: 16, height: 16 },
    ...sprites("dot", 8, 16, [["half"]]),
  ],
  referee: {
    stateVersion: 2,
    migrate: ({ sum, ...rest }) => ({ ...rest, total: sum }),
    checkOptions: ({ plan }) => (plan === "refuse" ? "Not that plan." : undefined),
    readAction,
    start: ({ options: { plan = "", count } }) => ({ plan, count, total: 0, kept: plan in DEEDS ? records(100) : [] }),
    act(state, seat, action, step) {
      if (action.type === "do") {
        if (state.plan !== "deeds") return "No deeds here.";
        return step.broadcast({ type: "said", value: DEEDS[action.deed](action.count ?? 1, state, step) });
      }
      if (state.plan in DEEDS) DEEDS[state.plan](state.count, state, step);
      state.total += state.plan === "forget" ? ++outsideTheState : 1 + Math.floor(Math.random() * 2);
      step.broadcast({ type: "total", total: state.total });
      if (state.total >= 20) step.finish(Outcome.winner(seat, 2));
    },
    left: (_, seat, step) => step.finish(Outcome.winner(1 - seat, 2)),
    awaiting: () => [0, 1],
    catchUp: ({ plan, total }) => [{ type: "total", total: plan === "draw late" ? Math.random() : total }],
  },
  screen,
  bot(context) {
    let next = 0;
    return {
      message() {},
      advance() {
        if (context.options.plan === "cycles") makeCycles(context.options.count, 1024);
        if (context.now < next) return;
        next = context.now + context.random.integer(200, 600);
        context.act({ type: "add" });
      },
      wakeAt: () => next,
    };
  },
});
