import { type ActionOf, actions, fields, is, type ValuesOf } from "parlor";

export const readAction = actions({ add: {}, do: { deed: is.string(20), count: is.optional(is.integer(0)) } });

export const options = fields({
  plan: { kind: "text", label: "Plan", help: "What the test wants", folded: true },
  count: { kind: "integer", label: "Count", min: 0, max: 100_000, default: 1, unrates: true },
});

export interface Scripted {
  action: ActionOf<typeof readAction>;
  message: { type: "total"; total: number } | { type: "said"; value?: unknown };
  options: ValuesOf<typeof options>;
}

export interface State {
  plan: string;
  count: number;
  total: number;
  kept: object[];
}
