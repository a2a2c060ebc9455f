// Types are gone when a game runs, and a player can send any JSON. These checks give an action its type and its guard.

/** Says whether a value is a `T`. Any type guard is one. */
export type Check<T> = (value: unknown) => value is T;

type Checks = Record<string, Check<unknown>>;
type Passing<C> = C extends Check<infer T> ? T : never;
type Plain<T> = { [K in keyof T]: T[K] };
/** The fields that pass some checks. */
export type Checked<C> = { -readonly [K in keyof C as undefined extends Passing<C[K]> ? never : K]: Passing<C[K]> } & {
  -readonly [K in keyof C as undefined extends Passing<C[K]> ? K : never]?: Passing<C[K]>;
};
type Action<Kinds> = { [Type in keyof Kinds & string]: Plain<{ type: Type } & Checked<Kinds[Type]>> }[keyof Kinds &
  string];

/** The union of the actions that a function from `actions` reads. */
export type ActionOf<Reader extends (sent: never) => unknown> = Exclude<ReturnType<Reader>, string>;

/** Checks for the fields of an action. Ranges include both ends. */
export const is = {
  boolean: (value: unknown): value is boolean => typeof value === "boolean",
  integer:
    (min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER): Check<number> =>
    (value): value is number =>
      Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
  number:
    (min = -Number.MAX_VALUE, max = Number.MAX_VALUE): Check<number> =>
    (value): value is number =>
      typeof value === "number" && value >= min && value <= max,
  /** Text of at most this `length`. */
  string:
    (maxLength: number): Check<string> =>
    (value): value is string =>
      typeof value === "string" && value.length <= maxLength && value.isWellFormed(),
  oneOf:
    <const T extends readonly (string | number | boolean | null)[]>(...values: T): Check<T[number]> =>
    (value): value is T[number] =>
      values.includes(value as string),
  optional:
    <T>(check: Check<T>): Check<T | undefined> =>
    (value): value is T | undefined =>
      value === undefined || check(value),
  array:
    <T>(item: Check<T>, maxLength: number): Check<T[]> =>
    (value): value is T[] =>
      Array.isArray(value) && value.length <= maxLength && value.every(item),
  /** An object with these fields and no others. */
  object:
    <C extends Checks>(fields: C): Check<Plain<Checked<C>>> =>
    (value): value is Plain<Checked<C>> =>
      typeof value === "object" &&
      value !== null &&
      !Array.isArray(value) &&
      Object.keys(value).every((key) => Object.hasOwn(fields, key)) &&
      Object.entries(fields).every(([key, check]) => check((value as Record<string, unknown>)[key])),
};

/**
 * Makes a referee's `readAction` from the fields of each type of action. Other fields are dropped.
 *
 *     const readAction = actions({ bid: { amount: is.integer(1, 13) }, pass: {} });
 *     type Action = ActionOf<typeof readAction>;
 */
export function actions<Kinds extends Record<string, Checks>>(kinds: Kinds) {
  return (sent: { type: string; [field: string]: unknown }): Action<Kinds> | string => {
    const fields = Object.hasOwn(kinds, sent.type) ? kinds[sent.type] : undefined;
    if (!fields) return `That is not an action of this game: its types are ${Object.keys(kinds).join(", ")}.`;
    const action: Record<string, unknown> = { type: sent.type };
    for (const key in fields) {
      const value = sent[key];
      if (!fields[key]?.(value)) return `That is not an action of this game: its "${key}" is missing or not allowed.`;
      if (value !== undefined) action[key] = value;
    }
    return action as Action<Kinds>;
  };
}
