// `node test.js [FOLDER] [FILE…] [--FLAG…]` is a game's `npm test`: it builds the module, and runs test/*.test.ts on
// it with node:test. Flags go to Node, as `--test-name-pattern=bank` does.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BuildError, checkTypes, options, tool } from "./bundle.js";

const node = (words, env) => spawnSync(process.execPath, words, { env, stdio: "inherit" }).status ?? 1;

/** Returns the module's path. The build does little if the sources are as they were. */
function buildGame() {
  const module = resolve("target", `${basename(resolve())}.wasm`);
  if (node([fileURLToPath(new URL("build.js", import.meta.url)), ".", module]) === 0) return module;
  throw new BuildError("the game could not be built, so no test has run");
}

function findTests() {
  const files = existsSync("test") ? readdirSync("test", { recursive: true, encoding: "utf8" }) : [];
  const tests = files.filter((file) => /\.test\.[jt]sx?$/.test(file)).map((file) => join("test", file));
  if (tests.length === 0) throw new BuildError("there are no tests. They are the files test/*.test.ts");
  return tests;
}

async function test(words) {
  const flags = words.filter((word) => word.startsWith("-"));
  const named = words.filter((word) => !flags.includes(word));
  if (named[0] && statSync(named[0], { throwIfNoEntry: false })?.isDirectory()) process.chdir(named.shift());
  const entryPoints = named.length > 0 ? named : findTests();
  const env = { ...process.env, PARLOR_GAME: process.env.PARLOR_GAME ?? buildGame() };
  await checkTypes("test");
  // Node 20 runs no TypeScript. From within the game's folder, the joined files find its packages.
  mkdirSync("target", { recursive: true });
  const outdir = mkdtempSync(join("target", "tests-"));
  try {
    const forNode = { platform: "node", packages: "external", sourcemap: "inline", outExtension: { ".js": ".mjs" } };
    const built = tool(".", "esbuild").build({ ...options("."), ...forNode, entryPoints, outdir, metafile: true });
    const { metafile } = await built.catch((error) => {
      throw error.errors ? new BuildError("the tests could not be joined; the messages are above") : error;
    });
    return node(
      ["--enable-source-maps", "--test", "--test-reporter=spec", ...flags, ...Object.keys(metafile.outputs)],
      env,
    );
  } finally {
    rmSync(outdir, { recursive: true });
  }
}

try {
  process.exitCode = await test(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
