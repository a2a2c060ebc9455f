// Views as JSX: `<row gap={8}>…</row>` is `row({ gap: 8 }, …)`. A function of props that returns a node is a component.

import type { Child, Node } from "./view/node.ts";
import * as widgets from "./view/widgets.ts";

type Widgets = typeof widgets;
type Attributes<Widget> = Widget extends (props: infer Props, ...children: infer Children) => Node
  ? NonNullable<Props> & JSX.IntrinsicAttributes & { children?: Children[number] }
  : never;

export declare namespace JSX {
  type Element = Node;
  type ElementType = keyof Widgets | ((props: never) => Child);
  type IntrinsicElements = { [Name in keyof Widgets]: Attributes<Widgets[Name]> };
  interface IntrinsicAttributes {
    /** It does nothing: a view is made afresh each time. `motion` follows a node from one view to the next. */
    key?: string | number;
  }
  interface ElementChildrenAttribute {
    children: unknown;
  }
}

type Make = (props: object, children?: unknown) => Node;

export function jsx(type: keyof Widgets | Make, props: { children?: unknown }): Node {
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: An element is a widget by its name.
  return typeof type === "string" ? (widgets[type] as Make)(props, props.children) : type(props);
}

export { jsx as jsxs };

/** `<>…</>` gives its children to the node around it. */
export function Fragment({ children }: { children?: Child }): Child {
  return children;
}
