// JSON and UTF-8, through the engine's own functions: a loop over bytes in JavaScript would not fit a call's fuel.

/** The engine has these, and TypeScript's library for ES2024 has not. */
type Base64 = { fromBase64(text: string): Uint8Array; toBase64(): string };
declare const atob: (base64: string) => string;
declare const btoa: (binary: string) => string;

const toBytes = (binary: string) => (Uint8Array as unknown as Base64).fromBase64(btoa(binary));

/** Gives a character for each byte. */
export const fromAscii = (bytes: Uint8Array) => atob((bytes as unknown as Base64).toBase64());

/** JSON with all but ASCII escaped. Reading UTF-8 would take more fuel for each byte than a restore has. */
export function toAscii(json: string): Uint8Array {
  return toBytes(json.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`));
}

export const toUtf8 = (text: string) => toBytes(unescape(encodeURIComponent(text.toWellFormed())));

/** It throws at bytes that are not UTF-8. */
export const fromUtf8 = (bytes: Uint8Array) => decodeURIComponent(escape(fromAscii(bytes)));

/** What is being written, while something is. */
let writing: string | undefined;

export function toJson(value: unknown, what: string): string {
  writing = what;
  try {
    return JSON.stringify(value);
  } finally {
    writing = undefined;
  }
}

/** A message that is JSON already, so that what has been written once is not paid for again. */
export class Written {
  constructor(readonly json: string) {}
}

/** The JSON of an action or a message. */
export function toBody(value: { type: string }, what: string): string {
  if (value instanceof Written) return value.json;
  if (typeof value?.type !== "string") throw new TypeError(`${what} must be an object with a string as its \`type\`.`);
  return toJson(value, what);
}

/** JSON would turn an object of this class into something else without a word. */
export function refuseInJson(prototype: object, name: string, instead: string): void {
  const usual = (prototype as { toJSON?(): unknown }).toJSON;
  function toJSON(this: object) {
    if (writing) throw new TypeError(`${writing} holds ${name}, which JSON cannot keep. Use ${instead}.`);
    return usual ? usual.call(this) : this;
  }
  Object.defineProperty(prototype, "toJSON", { value: toJSON, writable: true, configurable: true });
}
