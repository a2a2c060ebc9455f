// The manual's code must fit the SDK's types.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";

test("the code in the pages on turn games has no type errors", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "parlor-manual-"));
  context.after(() => rmSync(folder, { recursive: true }));
  for (const page of ["typescript-turns", "boardgame-io"]) {
    const blocks = [...readFileSync(`../../docs/authors/${page}.md`, "utf8").matchAll(/^```tsx?\n(.*?)^```/gms)];
    assert.notEqual(blocks.length, 0);
    for (const [, code = ""] of blocks) {
      const name = code.match(/^\/\/ (\S+\.tsx?)\n/)?.[1];
      assert.ok(name, `A block of ${page}.md must begin with its file's name in a comment.`);
      mkdirSync(dirname(join(folder, page, name)), { recursive: true });
      writeFileSync(join(folder, page, name), code);
    }
  }
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ extends: resolve("tsconfig.game.json") }));
  const checked = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", folder], { encoding: "utf8" });
  assert.equal(checked.status, 0, checked.stdout + checked.stderr);
});
