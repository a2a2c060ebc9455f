// What a game finds beside the language itself: a few globals, and files that it can import.

interface Console {
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  debug(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
}
declare var console: Console;

declare function structuredClone<T>(value: T): T;

declare module "*.png" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "*.wav" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "*.svg" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}
