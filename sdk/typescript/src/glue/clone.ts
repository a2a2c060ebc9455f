// The engine has no `structuredClone`.

/** Copies plain objects, arrays, maps, sets, dates and binary data, with their cycles. */
export function structuredClone<T>(value: T): T {
  return clone(value, new Map()) as T;
}

function clone(value: unknown, copies: Map<object, unknown>): unknown {
  if (typeof value === "function") throw new TypeError("A function cannot be cloned.");
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const keep = <Copy>(copy: Copy) => copies.set(value, copy) && copy;
  if (value instanceof Date) return keep(new Date(value));
  if (value instanceof RegExp) return keep(new RegExp(value));
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return keep((value as Uint8Array).slice(0));
  if (value instanceof Map) {
    const copy = keep(new Map());
    for (const [key, item] of value) copy.set(clone(key, copies), clone(item, copies));
    return copy;
  }
  if (value instanceof Set) {
    const copy = keep(new Set());
    for (const item of value) copy.add(clone(item, copies));
    return copy;
  }
  const copy = keep(Array.isArray(value) ? value.slice() : { ...value }) as Record<string | number, unknown>;
  for (const key of Array.isArray(copy) ? copy.keys() : Object.keys(copy)) {
    const item = copy[key];
    if (typeof item === "object" || typeof item === "function") copy[key] = clone(item, copies);
  }
  return copy;
}
