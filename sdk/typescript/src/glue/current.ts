// Where `Math.random` and `Date` get their answers.

import type { Random } from "../random.ts";

/** What the call that is running may use. Packages often ask for the time as they load, so it begins at 0. */
export const current: { random: Random | undefined; now: number | undefined } = { random: undefined, now: 0 };
