// Where the parts of the screen go, from an upright phone with its keyboard open to a television.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  header: Box;
  paper: Box;
  /** The drawer's tools, or the field for guesses. */
  footer: Box;
  feed: Box;
  /** It has no height where there is no room. The scores also take the paper's place between turns. */
  scores: Box;
}

export const GAP = 6;
export const SCORE_ROW = 22;
const HEADER = 54;
/** The least width of a column of guesses, the least of one that has the header and the tools too, and the most. */
const [NARROW_COLUMN, COLUMN, WIDE_COLUMN] = [110, 300, 420];
const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };

/** The view's size. A unit is a pixel on a phone, and more on a larger display. */
function sizeFor(pixelsHigh: number, aspect: number): [number, number] {
  const least = Math.max(260, 340 / aspect);
  const most = Math.max(540, 420 / aspect);
  const height = Math.max(least, Math.min(most, pixelsHigh || most));
  return [Math.round(height * aspect), Math.round(height)];
}

/** `players` is how many scores to find room for. */
export function layOut(pixelsHigh: number, aspect: number, footerHeight: number, players: number): Layout {
  const [width, height] = sizeFor(pixelsHigh, aspect);
  const inner = { x: GAP, y: GAP, width: width - 2 * GAP, height: height - 2 * GAP };
  const [header, middle, footer] = stack(inner, footerHeight);
  // How large the paper can be above the feed, beside it, and beside all other parts.
  const above = Math.min(middle.width, middle.height - 2 * SCORE_ROW - GAP);
  const beside = Math.min(middle.height, middle.width - NARROW_COLUMN - GAP);
  const apart = Math.min(inner.height, inner.width - COLUMN - GAP);

  if (apart > 1.08 * Math.max(above, beside)) {
    const [paper, column] = cutPaper(inner, apart);
    const [header, rest, footer] = stack(column, footerHeight);
    return { width, height, header, paper, footer, ...scoresOverFeed(rest, players) };
  }
  if (beside > above) {
    const [paper, rest] = cutPaper(middle, beside);
    return { width, height, header, paper, footer, ...scoresOverFeed(rest, players) };
  }
  const [top, rest] = cutTop(middle, above);
  const [feed, scores] = players > 0 ? cutLeft(rest, Math.round(rest.width * 0.55)) : [rest, NOWHERE];
  const paper = { ...top, x: Math.round((width - above) / 2), width: above };
  return { width, height, header, paper, footer, feed, scores };
}

/** A square, and a column to its right. Together they are in the middle of the box. */
function cutPaper(box: Box, side: number): [Box, Box] {
  const width = Math.min(box.width, side + GAP + WIDE_COLUMN);
  const [left, column] = cutLeft({ ...box, x: box.x + Math.round((box.width - width) / 2), width }, side);
  return [{ ...left, y: box.y + Math.round((box.height - side) / 2), height: side }, column];
}

function scoresOverFeed(box: Box, players: number): { scores: Box; feed: Box } {
  const rows = Math.min(players, Math.floor((box.height - 150) / SCORE_ROW), box.width >= COLUMN ? 6 : 12);
  const [scores, feed] = rows >= 3 ? cutTop(box, rows * SCORE_ROW) : [NOWHERE, box];
  return { scores, feed };
}

function stack(box: Box, footerHeight: number): [Box, Box, Box] {
  const [header, rest] = cutTop(box, HEADER);
  return [header, ...cutTop(rest, rest.height - footerHeight - GAP)];
}

function cutTop(box: Box, height: number): [Box, Box] {
  return [
    { ...box, height },
    { ...box, y: box.y + height + GAP, height: box.height - height - GAP },
  ];
}

function cutLeft(box: Box, width: number): [Box, Box] {
  return [
    { ...box, width },
    { ...box, x: box.x + width + GAP, width: box.width - width - GAP },
  ];
}
