// Writes a module's answers in postcard's format, which the page reads into its own types and then checks.
// Fields and cases are in the order of wit/, and so are the page's.

/** @typedef {(value: any) => void} Writer */

const encoder = new TextEncoder();
let bytes = new Uint8Array(1 << 16);
let numbers = new DataView(bytes.buffer);
let written = 0;

/** Makes room, and returns where it begins. It may replace `bytes` and `numbers`. @param {number} count */
function reserve(count) {
  if (written + count > bytes.length) {
    const larger = new Uint8Array(2 * (written + count));
    larger.set(bytes);
    bytes = larger;
    numbers = new DataView(bytes.buffer);
  }
  written += count;
  return written - count;
}

/** @type {Writer} */
const u8 = (value) => {
  const at = reserve(1);
  bytes[at] = value;
};
/** @type {Writer} */
const u32 = (value) => {
  let rest = value >>> 0;
  for (; rest > 127; rest >>>= 7) u8(rest | 128);
  u8(rest);
};
/** @type {Writer} */
const u64 = (value) => {
  let rest = BigInt.asUintN(64, value);
  for (; rest > 127n; rest >>= 7n) u8(Number(rest & 127n) | 128);
  u8(Number(rest));
};
/** @type {Writer} */
const f32 = (value) => {
  const at = reserve(4);
  numbers.setFloat32(at, value, true);
};
/** @type {Writer} */
const f64 = (value) => {
  const at = reserve(8);
  numbers.setFloat64(at, value, true);
};
/** @type {Writer} */
const bool = (value) => u8(value ? 1 : 0);
/** @type {Writer} */
const blob = (value) => {
  u32(value.length);
  const at = reserve(value.length);
  bytes.set(value, at);
};
/** @type {Writer} */
const string = (value) => blob(encoder.encode(value));

/** @type {(item: Writer) => Writer} */
const option = (item) => (value) => {
  bool(value !== undefined);
  if (value !== undefined) item(value);
};
/** @type {(item: Writer) => Writer} */
const list = (item) => (values) => {
  u32(values.length);
  for (let index = 0; index < values.length; index++) item(values[index]);
};
/** @type {(fields: Record<string, Writer>) => Writer} */
const record = (fields) => {
  const names = Object.keys(fields);
  const writers = Object.values(fields);
  return (value) => {
    for (let index = 0; index < names.length; index++) writers[index](value[names[index]]);
  };
};
/** @type {(cases: Record<string, Writer | null>) => Writer} */
const variant = (cases) => {
  const tags = Object.keys(cases);
  const writers = Object.values(cases);
  return ({ tag, val }) => {
    const index = tags.indexOf(tag);
    u8(index);
    writers[index]?.(val);
  };
};
/** @type {(...names: string[]) => Writer} */
const oneOf =
  (...names) =>
  (name) =>
    u8(names.indexOf(name));
/** @type {(...names: string[]) => Writer} */
const flags =
  (...names) =>
  (set) =>
    u8(names.reduce((bits, name, bit) => bits | (set[name] << bit), 0));

const color = variant({ rgba: u32, theme: oneOf("text", "muted", "surface", "raised", "accent", "good", "bad") });
const fill = option(color);
const stroke = option(record({ width: f32, color }));
const point = record({ x: f32, y: f32 });
const area = record({ x: f32, y: f32, width: f32, height: f32 });
const align = oneOf("start", "center", "end", "stretch");
const text = record({ content: string, size: f32, font: oneOf("regular", "bold", "monospace"), color, align });
const image = record({ asset: string, tint: fill });
const look = record({ fill, border: stroke, radius: f32, bevel: f32, text: option(text), image: option(image) });
const grid = record({ columns: u32, pitch: f32, gap: f32, looks: list(look), cells: blob });
const shape = variant({
  rectangle: record({ area, radius: f32, fill, fadeTo: fill, blur: f32, stroke }),
  ellipse: record({ area, fill, stroke }),
  path: record({ points: list(point), closed: bool, fill, stroke }),
  text: record({ at: point, text, angle: f32 }),
  image: record({ area, image, angle: f32 }),
  grid: record({ at: point, grid }),
});
const widget = variant({
  row: null,
  column: null,
  wrap: null,
  overlay: null,
  scroll: null,
  text,
  button: null,
  toggle: bool,
  slider: record({ value: f64, min: f64, max: f64, step: f64 }),
  "text-input": record({ value: string, placeholder: string, maxChars: u32 }),
  grid,
  image,
  meter: record({ fraction: f32, color }),
  countdown: record({ from: u64, until: u64, color }),
  canvas: list(shape),
});
const style = record({
  width: option(f32),
  height: option(f32),
  grow: f32,
  paddingX: f32,
  paddingY: f32,
  gap: f32,
  align,
  justify: oneOf("start", "center", "end", "space-between"),
  offset: point,
  fill,
  border: stroke,
  radius: f32,
  opacity: f32,
});
const gestures = flags("click", "drag", "drop", "pointer");
const control = option(record({ id: string, enabled: bool, selected: bool, gestures }));
const node = record({ widget, style, children: list(u32), label: option(string), tooltip: option(string), control });
const view = record({ width: f32, height: f32, background: fill, nodes: list(node) });
const note = record({
  node: u32,
  traits: record({ modal: bool, followsEnd: bool, hover: bool, cells: bool }),
  motion: option(record({ key: string, millis: u32, delay: u32, from: option(string) })),
  angle: f32,
  side: option(oneOf("front", "back")),
  countsDownTo: option(u64),
  copies: option(string),
});
const frame = record({ view, redrawAt: option(u64), nodes: list(note), idleControls: list(string) });
const reaction = record({
  actions: list(record({ at: u64, body: string })),
  sounds: list(record({ asset: string, volume: f32 })),
  wakeAt: option(u64),
  attention: bool,
});
const assetKind = variant({
  image: null,
  sound: null,
  drawing: record({ width: u32, height: u32 }),
  sprite: record({ sheet: string, x: u32, y: u32, width: u32, height: u32 }),
});
const assets = list(record({ name: string, kind: assetKind, bytes: blob }));

const failure = record({ kind: oneOf("trap", "stack", "memory", "too-large", "invalid", "shortage"), cause: string });
/** How a call into the module went, and the milliseconds that it took. @type {(answer: Writer) => Writer} */
const outcome = (answer) => variant({ ok: record({ answer, millis: u32 }), failed: failure });

// biome-ignore lint/correctness/noUnusedVariables: calls.js follows in the same script.
const replies = {
  start: outcome(() => {}),
  assets: outcome(assets),
  call: record({ update: outcome(reaction), draw: option(outcome(frame)) }),
};

/** @param {Writer} writer @param {unknown} value */
// biome-ignore lint/correctness/noUnusedVariables: calls.js follows in the same script.
function encode(writer, value) {
  written = 0;
  writer(value);
  const encoded = bytes.buffer.slice(0, written);
  // The assets need far more room than any later answer.
  if (written > 1 << 20) {
    bytes = new Uint8Array(1 << 16);
    numbers = new DataView(bytes.buffer);
  }
  return encoded;
}
