// What the parts of the view are made from.

import type { ScreenContext } from "parlor";
import type { Composer } from "../composer.ts";
import type { Easel } from "../easel.ts";
import type { Remark } from "../feed.ts";
import type { DrawAndGuess, Table } from "../messages.ts";
import type { Box } from "./layout.ts";

export interface Scene {
  readonly context: ScreenContext<DrawAndGuess>;
  readonly table: Table;
  /** The words to choose from, or the word, if the viewer knows it. */
  readonly secret: readonly string[];
  readonly feed: readonly Remark[];
  readonly easel: Easel;
  readonly composer: Composer;
  /** Whether the viewer is choosing or drawing. */
  readonly isDrawer: boolean;
}

/** The props of a part. */
export interface Part {
  scene: Scene;
  box: Box;
}

export const NICK_CHARS = 14;

/** The props that put a child of the root in its box. */
export function placed(box: Box) {
  return { offset: box, width: box.width, height: box.height };
}
