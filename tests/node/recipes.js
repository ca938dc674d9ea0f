// Runs the recipes of docs/clients.md as a reader would: in a folder that holds the spec.

import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { promisify } from "node:util";

const page = readFileSync("../../docs/clients.md", "utf8");

const env = { ...process.env, FASTMCP_CHECK_FOR_UPDATES: "off", LANGSMITH_TRACING: "false" };

export const TYPE_CHECK =
  "npx tsc --strict --noUncheckedIndexedAccess --noEmit --skipLibCheck --target es2023 --module preserve";

/** The code under a heading of the page. */
export function recipe(heading) {
  const [section] = page.split(`### ${heading}\n`)[1].split(/^##/m);
  return [...section.matchAll(/```\w+\n(.*?)```/gs)].map(([, code]) => code).join("\n");
}

/** A new folder with the spec and these files of `clients`, and a shell that runs in it. */
export function workspace(name, ...files) {
  const cwd = `generated/${name}`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  for (const file of files) cpSync(`clients/${file}`, `${cwd}/${file}`);
  cpSync("../../openapi/openapi.json", `${cwd}/openapi.json`);
  const shell = (script) =>
    promisify(exec)(`set -e\n${script}`, { cwd, env }).then(
      ({ stdout }) => stdout,
      (error) => assert.fail(`${error.message}${error.stdout}`),
    );
  return { cwd, shell };
}
