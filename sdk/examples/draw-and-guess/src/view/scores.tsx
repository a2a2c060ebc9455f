// The players by their scores.

import type { Table } from "../messages.ts";
import { SCORE_ROW } from "./layout.ts";
import type { Part } from "./scene.ts";

/** The least width of a column. */
const COLUMN = 140;
const GAP = 18;

/** Where not everyone fits, it shows the leaders and the viewer. */
export function Scores({ scene: { context, table }, box, isLarge }: Part & { isLarge?: boolean }) {
  const { phase } = table;
  const ranked = table.players.toSorted((one, other) => other.score - one.score);

  const height = isLarge ? Math.max(SCORE_ROW, Math.min(box.height / 8, box.height / ranked.length)) : SCORE_ROW;
  const rows = Math.floor(box.height / height + 0.01);
  const columns = ranked.length > rows && box.width >= 2 * COLUMN + GAP ? 2 : 1;
  const shown = ranked.slice(0, rows * columns);
  const own = ranked.find(({ seat }) => seat === context.viewer);
  if (own && !shown.includes(own)) shown.splice(-1, 1, own);

  const width = (box.width - GAP * (columns - 1)) / columns;
  const size = Math.round(height * 0.62);
  const entry = ({ seat, score, gained }: Table["players"][number]) => {
    const presence = context.players[seat]?.presence;
    const isDrawing = "drawer" in phase && phase.drawer === seat;
    const color = presence === "away" ? "muted" : isDrawing ? "accent" : gained > 0 ? "good" : "text";
    const font = seat === context.viewer ? "bold" : "regular";
    const place = ranked.findIndex((other) => other.score === score) + 1;
    const mark = isDrawing ? "✎ " : gained > 0 ? "✓ " : "";
    const points = phase.name === "showing" ? `+${gained}` : `${mark}${score}`;
    const room = Math.max(3, Math.floor(width / (0.62 * size)) - points.length - 4);
    return (
      <row width={width} height={height} align="center" justify="space-between" motion={`score ${seat}`}>
        <text size={size} color={color} font={font}>{`${place}. ${context.nick(seat, room)}`}</text>
        <text size={size} color={color} font={font}>
          {points}
        </text>
      </row>
    );
  };
  return (
    <row gap={GAP} label="Scores">
      <column>{shown.slice(0, rows).map(entry)}</column>
      {columns > 1 && <column>{shown.slice(rows).map(entry)}</column>}
    </row>
  );
}
