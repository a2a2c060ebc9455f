// `node bench.js PARLOR_DEV` measures how long a saved edit takes to reach a running match, and how much JavaScript fits
// a call's fuel. It needs a display. `./x bench-typescript` runs it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const EDITS = 5;
/**
 * What one more of each costs: the plan in tests/modules/scripted, the limit, and two counts to take the slope from.
 * @type {[string, string, string, number, number][]}
 */
const WORK = [
  ["Turns of a loop with a sum", "loop", "an event", 1000, 3000],
  ["Objects of three fields made", "objects", "an event", 100, 300],
  ["The same sent in messages", "send", "an event", 30, 90],
  ["The same copied by `structuredClone`", "clone", "an event", 30, 90],
  ["Items shuffled", "shuffle", "an event", 64, 128],
  ["Nodes with text", "nodes", "a call", 100, 200],
  ["Rectangles", "shapes", "a call", 200, 400],
  ["Points of a path", "points", "a call", 1000, 2000],
];

const program = process.argv[2];
const dev = (...words) => execFileSync(program, words, { encoding: "utf8" });

async function reload(folder) {
  dev("new", folder, "--language", "typescript");
  execFileSync("npm", ["install", "--silent", "--ignore-scripts"], { cwd: folder });
  const run = spawn(program, ["run", folder, "--no-sound"], { stdio: ["ignore", "pipe", "pipe"] });
  try {
    const lines = createInterface(run.stderr)[Symbol.asyncIterator]();
    await once(run.stdout, "data");
    const source = join(folder, "src/game.tsx");
    const seconds = [];
    // The first edit may come before the match has begun.
    for (let edit = 0; seconds.length < EDITS; edit++) {
      const began = performance.now();
      writeFileSync(source, readFileSync(source, "utf8").replace(/version: ".*?"/, `version: "0.2.${edit}"`));
      let line;
      do {
        line = (await lines.next()).value;
        if (line === undefined) throw new Error("`parlor-dev run` has ended");
      } while (!/^(Swapped|Built)/.test(line));
      if (line.startsWith("Swapped")) seconds.push((performance.now() - began) / 1000);
    }
    const [least, , median, , most] = seconds.sort((a, b) => a - b).map((time) => time.toFixed(1));
    console.log(`| From a save to the running match | ${median} s (${least} to ${most}) |`);
  } finally {
    if (run.kill()) await once(run, "exit");
  }
}

function fuel() {
  const module = dev("build", fileURLToPath(new URL("../../tests/modules/scripted", import.meta.url))).trim();
  for (const [what, plan, limit, ...counts] of WORK) {
    const [[, few, most], [, many]] = counts.map((count) => {
      const report = dev("check", module, "--matches", "1", "--options", JSON.stringify({ plan, count }));
      const found = report.match(`(\\d+) of (\\d+) fuel for ${limit}`);
      if (!found) throw new Error(`the report has no fuel for ${limit}:\n${report}`);
      return found.map(Number);
    });
    const each = (many - few) / (counts[1] - counts[0]);
    console.log(`| ${what} | ${Math.round(each)} fuel each | ${Math.floor(most / each)} in ${limit} |`);
  }
}

const scratch = mkdtempSync(join(tmpdir(), "parlor-bench-"));
await reload(join(scratch, "game")).finally(() => rmSync(scratch, { recursive: true }));
fuel();
