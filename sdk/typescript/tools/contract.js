// Writes src/contract.ts: the WIT's types as componentize-qjs passes them, which is not as other generators have them.
// It reads only as much of WIT as the contract uses, and fails on the rest. With `--check` it only compares.

import { readFileSync, writeFileSync } from "node:fs";

const FILES = ["game.wit", "views.wit", "extensions/extensions.wit"];
const PRIMITIVES = { bool: "boolean", string: "string", u64: "bigint", s64: "bigint", _: "void" };

const camel = (name) => name.replace("%", "").replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const pascal = (name) => camel(`-${name}`);

/** Parts a list at the commas that are outside every bracket. */
function items(list) {
  const parts = [""];
  let depth = 0;
  for (const character of list) {
    depth += Number("<(".includes(character)) - Number(">)".includes(character));
    if (character === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function type(wit) {
  const [, name, list] = wit.trim().match(/^([\w-]+)(?:<(.*)>)?$/);
  if (list === undefined) return PRIMITIVES[name] ?? (/^[usf]\d+$/.test(name) ? "number" : pascal(name));
  const inner = items(list).map(type);
  if (name === "list") return list === "u8" ? "Uint8Array" : `ReadonlyArray<${inner}>`;
  if (name === "option") return `${inner} | null`;
  if (name === "tuple") return `readonly [${inner.join(", ")}]`;
  // A function returns its result's value, and throws its error.
  if (name === "result") return inner[0];
  throw new Error(`The type ${wit} is not known here.`);
}

const field = (wit) => wit.replace(/^(\S+): (.*)$/, (_, name, kind) => `${camel(name)}: ${type(kind)}`);
const variant = (wit) =>
  wit.replace(/^([\w-]+)(?:\((.*)\))?$/, (_, tag, kind) => `{ tag: "${tag}"${kind ? `; val: ${type(kind)}` : ""} }`);

const DEFINITIONS = {
  record: (fields) => `{ ${fields.map(field).join("; ")} }`,
  flags: (names) => `{ ${names.map((name) => `${camel(name)}: boolean`).join("; ")} }`,
  enum: (names) => names.map((name) => `"${name}"`).join(" | "),
  variant: (cases) => cases.map(variant).join(" | "),
};

function namespace(name, body) {
  /** @type {string[][]} */
  const [types, functions] = [[], []];
  const define = (name, definition) => types.push(`  export type ${pascal(name)} = ${definition};\n`);
  /** @type {[RegExp, (...groups: string[]) => unknown][]} */
  const statements = [
    [
      /use (?:\S+\/)?([\w-]+)\S*\.\{(.*?)\};/g,
      (from, list) => items(list).map((it) => define(it, `${from}.${pascal(it)}`)),
    ],
    [
      /(record|flags|enum|variant) ([\w-]+) \{(.*?)\}/g,
      (kind, name, list) => define(name, DEFINITIONS[kind](items(list))),
    ],
    [/type ([\w-]+) = (.*?);/g, (name, kind) => define(name, type(kind))],
    [
      /([\w-]+): func\((.*?)\)(?: -> (.*?))?;/g,
      (name, list, result) =>
        functions.push(`    ${camel(name)}(${items(list).map(field).join(", ")}): ${type(result ?? "_")};\n`),
    ],
  ];
  let unread = body.replace(/\s+/g, " ");
  for (const [pattern, read] of statements) {
    for (const match of unread.matchAll(pattern)) read(...match.slice(1));
    unread = unread.replace(pattern, "");
  }
  if (unread.trim()) throw new Error(`The interface ${name} has WIT that is not known here: ${unread.trim()}`);
  const calls = functions.length ? `  export interface Functions {\n${functions.join("")}  }\n` : "";
  return `export declare namespace ${name} {\n${types.join("")}${calls}}\n`;
}

/** The text of src/contract.ts. */
function contract() {
  const wit = FILES.map((file) => readFileSync(new URL(`../../../wit/${file}`, import.meta.url), "utf8")).join("\n");
  const interfaces = wit.replace(/\/\/.*/g, "").matchAll(/^interface (\w+) \{(.*?)^\}/gms);
  const heading = "// Written by tools/contract.js from the WIT, which documents these types. Do not edit it.\n";
  return [heading, ...Array.from(interfaces, ([, name, body]) => namespace(name, body))].join("\n");
}

const file = new URL("../src/contract.ts", import.meta.url);
if (process.argv[2] !== "--check") {
  writeFileSync(file, contract());
} else if (readFileSync(file, "utf8") !== contract()) {
  console.error("The WIT has changed. Run `node sdk/typescript/tools/contract.js`, and then mend what tsc finds.");
  process.exitCode = 1;
}
