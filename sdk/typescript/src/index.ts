// What a game imports as `parlor`. docs/authors/typescript.md is the manual.

/// <reference path="./environment.d.ts" />

export * from "./actions.ts";
export * from "./assets.ts";
export * from "./game.ts";
export * from "./manifest.ts";
export * from "./outcome.ts";
export { Random } from "./random.ts";
export * from "./referee.ts";
export * from "./screen.ts";
export * from "./sound.ts";
export * from "./table.ts";
export { alpha, type Color, mix, type Stroke } from "./view/color.ts";
export type { Cell, Input } from "./view/input.ts";
export type { Child, Motion, Node, Props, View } from "./view/node.ts";
export type { GridProps, Look, TextStyle } from "./view/parts.ts";
export * from "./view/shapes.ts";
export * from "./view/widgets.ts";
