// `node build.js FOLDER MODULE` builds a game's folder into a module. `parlor-dev build` runs it.

import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { place } from "../src/glue/lines.js";
import { BuildError, bundle, checkTypes, tool } from "./bundle.js";

const WIT = new URL("../../../wit/", import.meta.url);

/** The small engine makes a smaller module and quicker builds. The fast one needs less fuel. */
function chosenEngine(folder) {
  const file = join(folder, "package.json");
  const engine = (existsSync(file) && JSON.parse(readFileSync(file, "utf8")).parlor?.engine) || "small";
  if (engine === "small" || engine === "fast") return engine;
  throw new BuildError(`parlor.engine in ${file} is ${JSON.stringify(engine)}, and must be "small" or "fast"`);
}

/** Runs the script's top level in the engine, and keeps the engine as it then is. */
async function componentize(folder, { script, lines, engine }, scratch) {
  // The folder is laid out as componentize-qjs looks for packages.
  cpSync(new URL("extensions", WIT), scratch, { recursive: true });
  for (const file of ["game.wit", "views.wit"]) cpSync(new URL(file, WIT), join(scratch, "deps/game", file));
  const jsSource = `${script}var PARLOR_LINES = ${JSON.stringify(lines)};\n`;
  const settings = { witPath: scratch, world: "extended", jsSource, sync: true, stubWasi: true, disableGc: true };
  const built = tool(folder, "componentize-qjs").componentize({ ...settings, optSize: engine === "small" });
  const { component } = await built.catch(({ message }) => {
    const thrown = message.match(/module evaluation: (.*?)\s+at /s)?.[1] ?? message;
    const frames = [...new Set(place(message, lines))];
    throw new BuildError([`the game failed as it was loaded: ${thrown}`, ...frames].join("\n    "));
  });
  return component;
}

/** Tells whether a module was made of this script, by these tools and for this contract. */
function fingerprint(bundled, component) {
  const contract = ["game.wit", "views.wit", "extensions/extensions.wit"].map((file) => new URL(file, WIT));
  const hash = createHash("sha256").update(JSON.stringify(bundled)).update(component);
  for (const file of [...contract, new URL(import.meta.url), new URL("../package.json", import.meta.url)]) {
    hash.update(readFileSync(file));
  }
  return hash.digest("hex");
}

async function build(folder, module) {
  const bundled = { ...(await bundle(folder)), engine: chosenEngine(folder) };
  // Two builds of one script differ, so keeping the module also keeps what has been compiled of it.
  const note = `${module}.built`;
  const wasBuilt = existsSync(module) && existsSync(note);
  if (wasBuilt && readFileSync(note, "utf8") === fingerprint(bundled, readFileSync(module))) return checkTypes(folder);
  mkdirSync(dirname(module), { recursive: true });
  const scratch = mkdtempSync(`${module}.`);
  try {
    const [types, component] = await Promise.allSettled([checkTypes(folder), componentize(folder, bundled, scratch)]);
    if (types.status === "rejected") throw types.reason;
    if (component.status === "rejected") throw component.reason;
    // Whoever watches the module never sees half of it.
    writeFileSync(join(scratch, "module"), component.value);
    renameSync(join(scratch, "module"), module);
    writeFileSync(note, fingerprint(bundled, component.value));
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
