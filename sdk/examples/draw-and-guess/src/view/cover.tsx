// The picture on the game's card.

import { caption, circle, type View } from "parlor";
import { COLORS } from "../drawing.ts";
import { shapesOf } from "./paper.tsx";

/** A house, a sun's rays and grass: each a colour, and then its points. */
const SKETCH = [
  [3, 150, 1690, 700, 1650, 1300, 1700, 1850, 1660],
  [0, 420, 1640, 440, 950],
  [0, 1260, 940, 1290, 1660],
  [1, 290, 980, 840, 420],
  [1, 840, 420, 1410, 960],
  [1, 1410, 960, 290, 980],
  [4, 720, 1640, 720, 1330, 770, 1230, 860, 1200, 950, 1240, 990, 1340, 1000, 1650],
  [2, 1330, 330, 1200, 300],
  [2, 1450, 600, 1370, 700],
  [2, 1730, 620, 1800, 740],
];

export function cover(): View {
  const lines = SKETCH.map(([color = 0, ...points]) => shapesOf({ color, width: 1, joined: false, points }, 0.074));
  const guess = (text: string, x: number, fill: `#${string}`) => (
    <text size={17} font="bold" color="#1d1d26" fill={fill} radius={12} paddingX={12} paddingY={5} offset={{ x, y: 0 }}>
      {text}
    </text>
  );
  const root = (
    <row padding={16} gap={16} align="center">
      <canvas width={148} height={148} fill="#ffffff" radius={6} label="A drawing of a house">
        {lines}
        {circle({ x: 120, y: 27, radius: 13, fill: COLORS[2].value })}
        {caption({ x: 74, y: 136, size: 14, font: "monospace", color: "#1d1d26", align: "center" }, "h _ _ s _")}
      </canvas>
      <column gap={10} align="start">
        {guess("tent?", 0, "#ffffff")}
        {guess("rocket?", 24, "#ffffff")}
        {guess("house! ✓", 6, "#7be3a4")}
      </column>
    </row>
  );
  return { width: 320, height: 180, background: "#5b3fc4", root };
}
