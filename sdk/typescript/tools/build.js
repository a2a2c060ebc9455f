// `node build.js FOLDER MODULE` builds a game's folder into a module. `parlor-dev build` runs it.

import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { place } from "../src/glue/lines.js";
import { BuildError, bundle, tool, toolPath } from "./bundle.js";

const WIT = new URL("../../../wit/", import.meta.url);

/** Nothing checks a value on its way out of the engine, so a game with a type error is not built. */
async function checkTypes(folder) {
  if (!existsSync(join(folder, "tsconfig.json"))) return;
  const tsc = join(dirname(toolPath(folder, "typescript/package.json")), "bin/tsc");
  await promisify(execFile)(process.execPath, [tsc, "--pretty", "false"], { cwd: folder }).catch((error) => {
    console.error(`${error.stdout}${error.stderr}`.trimEnd());
    throw new BuildError("the game has type errors; they are above");
  });
}

/** Runs the script's top level in the engine, and keeps the engine as it then is. */
async function componentize(folder, { script, lines }, scratch) {
  // The folder is laid out as componentize-qjs looks for packages.
  cpSync(new URL("extensions", WIT), scratch, { recursive: true });
  for (const file of ["game.wit", "views.wit"]) cpSync(new URL(file, WIT), join(scratch, "deps/game", file));
  const jsSource = `${script}var PARLOR_LINES = ${JSON.stringify(lines)};\n`;
  const settings = { witPath: scratch, world: "extended", jsSource, sync: true, stubWasi: true, disableGc: true };
  const built = tool(folder, "componentize-qjs").componentize(settings);
  const { component } = await built.catch(({ message }) => {
    const thrown = message.match(/module evaluation: (.*?)\s+at /s)?.[1] ?? message;
    const frames = [...new Set(place(message, lines))];
    throw new BuildError([`the game failed as it was loaded: ${thrown}`, ...frames].join("\n    "));
  });
  return component;
}

async function build(folder, module) {
  const bundled = await bundle(folder);
  mkdirSync(dirname(module), { recursive: true });
  const scratch = mkdtempSync(`${module}.`);
  try {
    const [types, component] = await Promise.allSettled([checkTypes(folder), componentize(folder, bundled, scratch)]);
    for (const { reason } of [types, component]) if (reason) throw reason;
    // Whoever watches the module never sees half of it.
    writeFileSync(join(scratch, "module"), component.value);
    renameSync(join(scratch, "module"), module);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

try {
  await build(process.argv[2], process.argv[3]);
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
