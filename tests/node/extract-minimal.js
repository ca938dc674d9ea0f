// Copies the script of examples/minimal to where tsc can read it, with the same line numbers. The page
// is for beginners and has no annotations, so the types come from here.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

const page = readFileSync("../../examples/minimal/index.html", "utf8");
const [before, script] = page.split(/<script type="module">|<\/script>/);

const GAME = '/** @type {import("tictactoe-api").components["schemas"]["Game"]} */';
const typed = script.replaceAll(/(function \w+\()game\b/g, `$1${GAME} game`);
assert.notEqual(typed, script, "no function takes a `game`, so no field would be checked");

writeFileSync("generated/minimal.js", `${before.replace(/[^\n]/g, "")}${typed}export {};\n`);
writeFileSync(
  "generated/minimal-dom.d.ts",
  "interface ParentNode { querySelector(selector: string): HTMLElement }\n",
);
