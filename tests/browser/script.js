// For a script that uses the tests' hosts and players, and is no test itself.

import { launch } from "./browser.js";

/** Calls `main` with what stands in for a test, with a `browser`. Afterwards it ends all that was started. */
export async function runScript(main) {
  const cleanups = [];
  const browser = await launch();
  try {
    await main({ after: (cleanup) => cleanups.unshift(cleanup), browser });
  } finally {
    await browser.close();
    for (const cleanup of cleanups) await cleanup();
  }
}
