// The drawer's colours and widths, their ink, undo and clear.

import { COLORS, type Drawing, INK, LINE_INK, WIDTHS } from "../drawing.ts";
import { type Part, placed } from "./scene.ts";

const ROW = 42;
const GAP = 4;
const BUTTON = 64;
const EDGE = { width: 1, color: "muted" } as const;
export const TOOLS_HEIGHT = 2 * ROW + GAP;

export function Tools({ scene: { easel, context }, box, drawing }: Part & { drawing: Drawing }) {
  const swatch = (box.width + GAP) / COLORS.length - GAP;
  const colors = COLORS.map(({ name, value, mark }, index) => {
    const selected = index === easel.color;
    const sign = selected ? "✓" : name === "Eraser" ? "Erase" : "";
    return (
      <button id={`color ${index}`} label={name} selected={selected} width={swatch} fill={value} border={EDGE} centered>
        <text size={selected ? 20 : 11} color={mark} font="bold">
          {sign}
        </text>
      </button>
    );
  });
  const widths = WIDTHS.map(({ name }, index) => {
    const side = 6 + 9 * index;
    return (
      <button id={`width ${index}`} label={name} selected={index === easel.width} width={swatch} centered>
        <row width={side} height={side} radius={side / 2} fill="text" />
      </button>
    );
  });
  const isBlank = drawing.lines.length === 0;
  const isDry = drawing.ink <= LINE_INK;
  const isAsking = context.now < easel.clearsUntil;
  return (
    <column {...placed(box)} gap={GAP}>
      <row height={ROW} gap={GAP}>
        {colors}
      </row>
      <row height={ROW} gap={GAP}>
        {widths}
        <column grow={1} justify="center" gap={3} paddingX={3}>
          <text size={11} color={isDry ? "bad" : "muted"} align="center">
            {isDry ? "No ink" : "Ink"}
          </text>
          <meter
            label="Ink left"
            fraction={drawing.ink / INK}
            width={box.width - 3 * swatch - 2 * BUTTON - 5 * GAP - 6}
            height={6}
          />
        </column>
        <button id="undo" label="Undo" width={BUTTON} disabled={isBlank} />
        <button
          id="clear"
          label={isAsking ? "Sure?" : "Clear"}
          width={BUTTON}
          disabled={isBlank}
          fill={isAsking ? "bad" : undefined}
        />
      </row>
    </column>
  );
}
