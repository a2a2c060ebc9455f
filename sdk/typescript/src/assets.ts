// The images and sounds inside a module.

/** An image or a sound. Importing a `.png` or `.wav` file gives its bytes, and an `.svg` or `.txt` file its text. */
export type Asset = { name: string } & (
  | { png: Uint8Array }
  /** `synthesize` can make one. */
  | { wav: Uint8Array }
  /** Shapes and gradients, drawn at this many pixels. Twice its size in a view is sharp. */
  | { svg: string; width: number; height: number }
  /** A part of the PNG or SVG image with that name, in its pixels. */
  | { sheet: string; x: number; y: number; width: number; height: number }
);

/** The equal cells of a sheet, named row by row from the top. */
export function sprites(sheet: string, width: number, height: number, names: readonly (readonly string[])[]): Asset[] {
  return names.flatMap((row, y) => row.map((name, x) => ({ name, sheet, x: x * width, y: y * height, width, height })));
}
