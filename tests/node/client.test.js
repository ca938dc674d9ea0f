import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import ts from "typescript";
import { startServer } from "./server.js";

const source = readFileSync("client.ts", "utf8");

test("the generated client plays a game to its end", async (t) => {
  const { url } = await startServer(t);
  const printed = execFileSync(process.execPath, ["--import", "tsx", "client.ts", url]);
  assert.equal(String(printed), "lose on 2,4,6\n");
});

test("the client needs no cast", () => {
  const isEscape = (node) =>
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    node.kind === ts.SyntaxKind.AnyKeyword ||
    ts.forEachChild(node, isEscape);
  assert.ok(!isEscape(ts.createSourceFile("client.ts", source, ts.ScriptTarget.Latest)));
});

test("the docs show the client as it is", () => {
  assert.ok(readFileSync("../../docs/frontend.md", "utf8").includes(source));
});
