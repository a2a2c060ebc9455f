// A drawing, and the edits that make it. The referee and every screen apply them with this code.

/** The side of the square paper. Points are whole numbers. */
export const PAPER = 2000;
/** How far a line may leave the paper, which is enough to take the thickest out of sight. */
export const MARGIN = 100;

/** A `mark` can be read on its colour. */
export const COLORS = [
  { name: "Black", value: "#1d1d26", mark: "#fff" },
  { name: "Red", value: "#e5383b", mark: "#fff" },
  { name: "Yellow", value: "#ffbe0b", mark: "#000" },
  { name: "Green", value: "#2ba84a", mark: "#fff" },
  { name: "Blue", value: "#2176ff", mark: "#fff" },
  { name: "Pink", value: "#f783c4", mark: "#000" },
  { name: "Brown", value: "#8d5524", mark: "#fff" },
  { name: "Eraser", value: "#ffffff", mark: "#000" },
] as const;

export const WIDTHS = [
  { name: "Thin", value: 16 },
  { name: "Medium", value: 48 },
  { name: "Thick", value: 150 },
] as const;

/**
 * A screen hands the whole drawing over in each frame, so its size is bounded. A point takes one unit of ink, and a
 * line as much more as it costs a frame.
 */
export const INK = 2200;
export const LINE_INK = 15;
/** A screen converts the line that grows again in each frame, so a long stroke is made of several. */
export const LINE_POINTS = 60;

export interface Line {
  /** Indices into `COLORS` and `WIDTHS`. */
  readonly color: number;
  readonly width: number;
  /** It goes on from the line before without the pen being lifted, so one undo takes both. */
  readonly joined: boolean;
  /** x and y in turn. */
  readonly points: number[];
}

export interface Drawing {
  readonly lines: readonly Line[];
  /** What is left. Undo and clear give it back. */
  readonly ink: number;
}

export type Edit =
  ({ type: "line" } & Line) | { type: "extend"; points: number[] } | { type: "undo" } | { type: "clear" };

export const BLANK: Drawing = { lines: [], ink: INK };

/** Lines that do not change stay the same objects, by which a screen knows them again. */
export function apply(drawing: Drawing, edit: Edit): Drawing {
  const { lines, ink } = drawing;
  switch (edit.type) {
    case "line": {
      const { color, width, joined, points } = edit;
      return { lines: lines.concat({ color, width, joined, points }), ink: ink - LINE_INK - points.length / 2 };
    }
    case "extend": {
      const last = lines.at(-1);
      if (!last) return drawing;
      const longer = { ...last, points: last.points.concat(edit.points) };
      return { lines: lines.slice(0, -1).concat(longer), ink: ink - edit.points.length / 2 };
    }
    case "undo": {
      let [kept, freed] = [lines.length, 0];
      for (let line = lines[kept - 1]; line; line = line.joined ? lines[kept - 1] : undefined) {
        freed += LINE_INK + line.points.length / 2;
        kept--;
      }
      return { lines: lines.slice(0, kept), ink: ink + freed };
    }
    case "clear":
      return BLANK;
  }
}

/** What is wrong with an edit, if anything. */
export function check(drawing: Drawing, edit: Edit): string | undefined {
  if (edit.type === "undo" || edit.type === "clear") return undefined;
  const before = edit.type === "line" ? 0 : drawing.lines.at(-1)?.points.length;
  if (before === undefined) return "There is no line to extend.";
  if (edit.points.length === 0 || edit.points.length % 2 !== 0) return "Points come as x and y.";
  if (before + edit.points.length > 2 * LINE_POINTS) return `A line has up to ${LINE_POINTS} points.`;
  return apply(drawing, edit).ink < 0 ? "You are out of ink." : undefined;
}
