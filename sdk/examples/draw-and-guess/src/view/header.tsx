// What is going on, the time, and the word or its blanks.

import type { Color } from "parlor";
import { NICK_CHARS, type Part, placed, type Scene } from "./scene.ts";

/** About how wide a text is at a size of 1. */
function widthOf(text: string): number {
  const spaces = text.split(" ").length - 1;
  return 1 + 0.25 * spaces + (/[\u2e80-\uffff]/.test(text) ? 1 : 0.62) * (text.length - spaces);
}

export function Header({ scene, box }: Part) {
  const { round, phase } = scene.table;
  const [status, title, color] = words(scene);
  const hint = phase.name === "drawing" && !title ? blanks(phase.hint) : undefined;
  const size = Math.min(26, box.width / widthOf(hint ?? title));
  return (
    <column {...placed(box)} paddingX={2}>
      <row height={20} align="center" gap={8}>
        <text size={13} color="muted" grow={1}>
          {`Round ${round}/${scene.context.options.rounds}${status && ` · ${status}`}`}
        </text>
        {"until" in phase && <countdown from={phase.from} until={phase.until} width={box.width / 4} height={20} />}
      </row>
      <row grow={1} centered>
        <text size={size} font="bold" color={color} align="center">
          {hint ?? title}
        </text>
      </row>
    </column>
  );
}

/** A status, and a title unless the blanks take its place. */
function words({ context, table: { phase }, secret, isDrawer }: Scene): [string, string, Color] {
  if (!("drawer" in phase)) return ["", phase.name === "over" ? "Final scores" : "Waiting for players", "text"];
  const drawer = context.nick(phase.drawer, NICK_CHARS);
  if (phase.name === "showing") return ["The word was", phase.word, "accent"];
  if (phase.name === "choosing") return ["", isDrawer ? "Your turn to draw" : `${drawer} is choosing`, "text"];
  if (isDrawer) return ["Draw this", secret.join(""), "text"];
  if (secret.length > 0) return ["You got it!", secret.join(""), "good"];
  return [`${drawer} ${context.players[phase.drawer]?.presence === "away" ? "is away" : "draws"}`, "", "text"];
}

/** As in `_ c _   _ _ e _ _  (3, 5)`. */
function blanks(hint: string[]): string {
  const lengths = [0];
  for (const character of hint) lengths.push(character === " " ? 0 : (lengths.pop() ?? 0) + 1);
  return `${hint.join(" ").replaceAll("   ", "     ")}   (${lengths.join(", ")})`;
}
