// Every kind of node and shape, or for the benchmark many of one kind.

import { type Child, caption, circle, path, rectangle, type Screen, type ScreenContext, sprite, tiles } from "parlor";
import { makeCycles } from "./deeds.ts";
import type { Scripted } from "./types.ts";

const board = {
  columns: 2,
  pitch: 20,
  looks: [{ fill: "accent" }, { fill: "#f00", text: "x" }],
  cells: [0, 1],
} as const;
const stroke = { width: 2, color: "good" } as const;

function Gallery({ children }: { children: Child }) {
  return (
    <>
      {children}
      <wrap gap={4}>
        <toggle id="toggle" label="Toggle" on />
        <slider id="slider" label="Slider" value={1} min={0} max={4} width={80} />
        <textInput id="input" label="Input" width={80} />
        <grid id="grid" label="Grid" {...board} byCell draggable dropTarget hoverable />
        <twoSided side="back" motion={{ key: "card", millis: 100 }} angle={0.1}>
          <text>Front</text>
          <image asset="half" width={20} height={20} />
        </twoSided>
      </wrap>
      <meter fraction={0.5} />
      <countdown from={0} until={60_000} />
      <scroll height={30} followsEnd>
        <text countsDownTo={60_000} />
      </scroll>
      <canvas id="canvas" label="Canvas" width={200} height={40} pointer>
        {rectangle({ x: 0, y: 0, width: 30, height: 30, fill: "#08f", fadeTo: "#fff" })}
        {[circle({ x: 50, y: 20, radius: 10, stroke }), caption({ x: 70, y: 20 }, "Caption")]}
        {sprite({ asset: "dot", x: 130, y: 0, width: 20, height: 20 })}
        {tiles({ x: 160, y: 0, ...board })}
      </canvas>
    </>
  );
}

function many(kind: string | undefined, length: number): Child {
  const each = <Item,>(make: (index: number) => Item) => Array.from({ length }, (_, index) => make(index));
  const shapes = {
    shapes: () => each((x) => rectangle({ x, y: 0, width: 1, height: 1, fill: "good" })),
    points: () => path({ points: each((x) => ({ x, y: x % 9 })), stroke }),
  };
  if (kind === "nodes") return each((index) => <text>{index}</text>);
  if (kind !== "shapes" && kind !== "points") return undefined;
  return (
    <canvas width={99} height={9}>
      {shapes[kind]()}
    </canvas>
  );
}

export function screen(context: ScreenContext<Scripted>): Screen<Scripted> {
  const { plan, count } = context.options;
  let total = 0;
  let last = "";
  return {
    message(message) {
      if (message.type === "total") total = message.total;
      context.play("beep");
    },
    input(input) {
      last = JSON.stringify(input);
      if (input.type === "clicked") context.act({ type: "add" });
    },
    advance() {
      if (plan === "cycles") makeCycles(count, 1024);
    },
    view: () => ({
      width: 400,
      height: 400,
      root: (
        <column gap={8} padding={8}>
          {many(plan, count) ?? (
            <Gallery>
              <text size={20}>{context.translate("Total: {}", total + context.pending.length)}</text>
              <text size={9}>{last}</text>
              <button id="add" label="Add" />
            </Gallery>
          )}
        </column>
      ),
    }),
  };
}
