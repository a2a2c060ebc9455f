// Puts the view together.

import type { View } from "parlor";
import type { Remark } from "../feed.ts";
import { GUESS_CHARS, type Table } from "../messages.ts";
import { Header } from "./header.tsx";
import { type Layout, layOut } from "./layout.ts";
import { Panel } from "./panel.tsx";
import { Paper } from "./paper.tsx";
import { NICK_CHARS, type Part, placed, type Scene } from "./scene.ts";
import { Scores } from "./scores.tsx";
import { TOOLS_HEIGHT, Tools } from "./tools.tsx";

const FIELD_HEIGHT = 44;

const showsPicture = ({ phase }: Table) => phase.name === "drawing" || phase.name === "showing";

export function layoutOf({ context, table, isDrawer }: Scene): Layout {
  const footer = isDrawer ? TOOLS_HEIGHT : context.viewer === null ? 0 : FIELD_HEIGHT;
  // Otherwise the scores are in the paper's place.
  const scores = showsPicture(table) || isDrawer ? table.players.length : 0;
  return layOut(context.area.height, context.aspect, footer, scores);
}

/** Each part is a child of the root in every layout. A field that changed parents would close a phone's keyboard. */
export function view(scene: Scene): View {
  const { context, table, easel, isDrawer } = scene;
  const { width, height, header, paper, footer, feed, scores } = layoutOf(scene);
  const hasPicture = showsPicture(table);
  const hasField = context.viewer !== null && !isDrawer && table.phase.name !== "over";
  const drawing = easel.drawing;
  // A modal root gives the field the focus. On a phone, opening the keyboard is left to the player.
  const root = (
    <overlay align="start" label="Draw and Guess" modal={hasField && !context.touch}>
      <Header scene={scene} box={header} />
      {hasPicture ? <Paper scene={scene} box={paper} drawing={drawing} /> : <Panel scene={scene} box={paper} />}
      <column {...placed(scores)}>{scores.height > 0 && <Scores scene={scene} box={scores} />}</column>
      <Feed scene={scene} box={feed} />
      {isDrawer && hasPicture && <Tools scene={scene} box={footer} drawing={drawing} />}
      {hasField && <Field scene={scene} box={footer} />}
    </overlay>
  );
  return { width, height, root, redrawAt: easel.clearsUntil > context.now ? easel.clearsUntil : null };
}

function Field({ scene: { table, secret, composer }, box }: Part) {
  const isGuessing = table.phase.name === "drawing" && secret.length === 0;
  const prompt = isGuessing ? "Type your guess" : secret.length > 0 ? "Chat with those who know" : "Chat with everyone";
  return (
    <textInput
      {...placed(box)}
      id="guess"
      label="Your guess"
      value={composer.value}
      placeholder={composer.notice || prompt}
      maxChars={GUESS_CHARS}
      border={{ width: 2, color: composer.notice ? "bad" : isGuessing ? "accent" : "raised" }}
    />
  );
}

function Feed({ scene, box }: Part) {
  const size = box.height > 220 && box.width > 250 ? 17 : 14;
  return (
    <scroll {...placed(box)} label="Guesses" followsEnd fill="surface" radius={8} paddingX={8} paddingY={4} gap={1}>
      {scene.feed.map((remark) => said(scene, remark, size))}
    </scroll>
  );
}

function said({ context }: Scene, remark: Remark, size: number) {
  const nick = context.nick(remark.seat, NICK_CHARS);
  switch (remark.kind) {
    case "open":
      return <text size={size}>{`${nick}: ${remark.text}`}</text>;
    case "aside":
      return <text size={size} color="muted">{`${nick} whispers: ${remark.text}`}</text>;
    case "near":
      return <text size={size} color="accent" font="bold">{`“${remark.text}” is close!`}</text>;
    case "right":
      return <text size={size} color="good" font="bold">{`${nick} got it! +${remark.points}`}</text>;
  }
}
