// Randomness that comes out the same when a match is run again.

/** 2^32, which the engine would work out anew each time. */
const WORDS = 0x1_0000_0000;

/** Where a generator is: its key of eight words, and how many words it has given. */
export interface Position {
  key: readonly number[];
  word: number;
}

/**
 * A cryptographic generator (ChaCha8), so what players have seen tells them nothing about what comes next. A seed
 * gives the same numbers on every machine and in every release of the SDK.
 */
export class Random {
  readonly #key: readonly number[];
  #word: number;
  #block: number[] | undefined;

  constructor({ key, word }: Position) {
    this.#key = key;
    this.#word = word;
  }

  /** A generator that anyone who guesses the number can repeat: for tests, and for what is no secret. */
  static fromNumber(seed: number): Random {
    return new Random({ key: [seed | 0, (seed / WORDS) | 0, 0, 0, 0, 0, 0, 0], word: 0 });
  }

  /** A generator from 32 random bytes. */
  static fromSeed(seed: Uint8Array): Random {
    return new Random({ key: [...new Int32Array(Uint8Array.from(seed).buffer)], word: 0 });
  }

  /** Plain data from which `new Random` goes on. Never send it in a message. */
  get position(): Position {
    return { key: this.#key, word: this.#word };
  }

  /** Goes back to an earlier position of its own, so that the numbers since then come again. */
  rewind({ word }: Position): void {
    [this.#word, this.#block] = [word, undefined];
  }

  /** A number from 0 up to, and not including, 1. It has 32 random bits. */
  fraction(): number {
    const index = this.#word % 16;
    if (index === 0 || !this.#block) this.#block = chacha8(this.#key, (this.#word - index) / 16);
    this.#word++;
    return ((this.#block[index] as number) >>> 0) / WORDS;
  }

  /** A whole number from `min` to `max`, both included, each as likely as any other. */
  integer(min: number, max: number): number {
    const count = max - min + 1;
    if (!(Number.isInteger(count) && count > 0 && count <= WORDS)) {
      throw new RangeError(`There must be from 1 to 2^32 whole numbers to draw from, unlike from ${min} to ${max}.`);
    }
    for (;;) {
      const word = this.fraction() * WORDS;
      if (word < WORDS - (WORDS % count)) return min + (word % count);
    }
  }

  /** True with the given probability. */
  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** One of the items. There must be one. */
  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError("There is nothing to pick from.");
    return items[this.integer(0, items.length - 1)] as T;
  }

  /** Puts the items in a random order, in place, and returns them. */
  shuffle<T>(items: T[]): T[] {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      const item = items[last] as T;
      items[last] = items[other] as T;
      items[other] = item;
    }
    return items;
  }
}

/** One block of 16 words. */
function chacha8(key: readonly number[], counter: number): number[] {
  const start = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, ...key, counter | 0, (counter / WORDS) | 0, 0, 0];
  const words = start.slice();
  for (let turn = 0; turn < 32; turn++) {
    // Rounds take turns between the columns and the diagonals.
    const i = turn & 3;
    const slant = (turn >> 2) & 1;
    const j = 4 + ((i + slant) & 3);
    const k = 8 + ((i + 2 * slant) & 3);
    const l = 12 + ((i + 3 * slant) & 3);
    let a = words[i] as number;
    let b = words[j] as number;
    let c = words[k] as number;
    let d = words[l] as number;
    a = (a + b) | 0;
    d ^= a;
    d = (d << 16) | (d >>> 16);
    c = (c + d) | 0;
    b ^= c;
    b = (b << 12) | (b >>> 20);
    words[i] = a = (a + b) | 0;
    d ^= a;
    words[l] = d = (d << 8) | (d >>> 24);
    words[k] = c = (c + d) | 0;
    b ^= c;
    words[j] = (b << 7) | (b >>> 25);
  }
  return words.map((word, index) => (word + (start[index] as number)) | 0);
}
