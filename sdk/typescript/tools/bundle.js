// Joins a game's files, its packages and the SDK into one script, and notes where each line of that came from.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire, isBuiltin, SourceMap } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const SOURCES = fileURLToPath(new URL("../src", import.meta.url));

/** A problem that the author can mend. Its message says all, so it is shown without a stack. */
export class BuildError extends Error {}

const require = createRequire(import.meta.url);

/** The file of one of the SDK's tools. npm installs them with a game only if the SDK is within the game's folder. */
export function toolPath(folder, name) {
  try {
    return require.resolve(name);
  } catch {
    const where = relative(folder, SOURCES).startsWith("..") ? dirname(SOURCES) : resolve(folder);
    throw new BuildError(`the tools that build the game are not installed. Run \`npm install\` in ${where}`);
  }
}

export const tool = (folder, name) => require(toolPath(folder, name));

/** Nothing checks a value on its way out of the engine, so a game with a type error is not built. */
export async function checkTypes(folder) {
  if (!existsSync(join(folder, "tsconfig.json"))) return;
  const tsc = join(dirname(toolPath(folder, "typescript/package.json")), "bin/tsc");
  await promisify(execFile)(process.execPath, [tsc, "--pretty", "false"], { cwd: folder }).catch((error) => {
    console.error(`${error.stdout}${error.stderr}`.trimEnd());
    throw new BuildError("the game has type errors; they are above");
  });
}

/** esbuild's options for whatever imports a game's files: the module, or a test. */
export function options(folder) {
  const sdk = ({ path }) => {
    const name = join(SOURCES, path.slice("parlor".length));
    const file = [`${name}.ts`, join(name, "index.ts")].find(existsSync);
    return file && { path: file };
  };
  return {
    absWorkingDir: resolve(folder),
    bundle: true,
    format: "esm",
    target: "es2024",
    jsx: "automatic",
    jsxImportSource: "parlor",
    loader: { ".png": "binary", ".wav": "binary", ".svg": "text", ".txt": "text" },
    logLevel: "warning",
    plugins: [{ name: "parlor", setup: (build) => build.onResolve({ filter: /^parlor(\/|$)/ }, sdk) }],
  };
}

/** Names the game's file to the glue, and says why Node's modules are not there. */
function imports(entry) {
  const noNode = (path) =>
    `"${path}" is part of Node, and a game runs without Node: it has no files, network or clock. ` +
    "Use a package that is plain JavaScript";
  const other = Symbol();
  return (build) => {
    build.onResolve({ filter: /^parlor:author$/ }, () => ({ path: entry }));
    build.onResolve({ filter: /^[a-z]/ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
      if (!isBuiltin(path) || pluginData === other) return undefined;
      // A package may have the same name, or say in its `browser` field that it can do without.
      const found = await build.resolve(path, { kind, importer, resolveDir, pluginData: other });
      return found.errors.length > 0 ? { errors: [{ text: noNode(path) }] } : undefined;
    });
  };
}

/** See src/glue/lines.js. */
function lines(script, sourceMap, folder) {
  const map = new SourceMap(JSON.parse(sourceMap));
  const ofSdk = `${relative(folder, SOURCES).replaceAll(sep, "/")}/`;
  const files = [];
  const stretches = script.split("\n").map((text, line) => {
    const places = new Map();
    for (const { index } of text.matchAll(/[\w$]+/g)) {
      const entry = map.findEntry(line, index);
      if (!("generatedLine" in entry)) continue;
      const { generatedLine, originalSource: file, originalLine } = entry;
      if (generatedLine !== line || file.startsWith(ofSdk)) continue;
      if (!files.includes(file)) files.push(file);
      const place = `${files.indexOf(file)},${originalLine + 1}`;
      if (places.get("last") !== place) places.set("last", place).set(index, place);
    }
    places.delete("last");
    return Array.from(places, (stretch) => stretch.join(",")).join(" ");
  });
  return { files, stretches };
}

/** The script of a game's module. */
export async function bundle(folder) {
  const entry = ["tsx", "ts", "jsx", "js"].map((kind) => resolve(folder, `src/game.${kind}`)).find(existsSync);
  if (!entry) throw new BuildError(`there is no src/game.ts or src/game.tsx in ${folder}`);
  const shared = options(folder);
  const built = tool(folder, "esbuild").build({
    ...shared,
    plugins: [...shared.plugins, { name: "imports", setup: imports(entry) }],
    entryPoints: [join(SOURCES, "glue/module.ts")],
    external: ["parlor:game/*"],
    define: { "process.env.NODE_ENV": '"production"' },
    outfile: "game.js",
    sourcemap: "external",
    sourcesContent: false,
    write: false,
  });
  const { outputFiles } = await built.catch((error) => {
    throw error.errors ? new BuildError("the game's files could not be joined; the messages are above") : error;
  });
  const [script, sourceMap] = [".js", ".map"].map((kind) => outputFiles.find(({ path }) => path.endsWith(kind)).text);
  return { script, lines: lines(script, sourceMap, resolve(folder)) };
}
