// Runs each command of docs/clients.md, and then a program that uses the client that it made.

import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { promisify } from "node:util";
import ts from "typescript";
import { startServer } from "./server.js";

const page = readFileSync("../../docs/clients.md", "utf8");

/**
 * From a game that began with four given moves and was then resigned and restarted: `given_moves` of
 * the game and of its listed round, `undos`, and the moves in that round's review. Then the version
 * of an online game by its presence, and whether its free seat is null there.
 */
const LOOKING_BACK = "4 4 0 4 1 true\n";

const TYPE_CHECK =
  "npx tsc --strict --noUncheckedIndexedAccess --noEmit --skipLibCheck --target es2023 --module preserve";
// The generator's jar holds the Jackson classes that its Java client needs, and lacks one annotation.
const JAVA_BUILD = `
  cp "$(python3 -c 'import openapi_generator_cli as cli; print(cli.__path__[0])')"/*.jar all.jar
  echo 'package javax.annotation; public @interface Generated { String value(); String date() default ""; String comments(); }' > Generated.java
  javac -nowarn -proc:none -cp all.jar -d classes *.java $(find client/src/main -name '*.java')`;

const typescript = (file) => ({ file, build: `${TYPE_CHECK} ${file}`, run: `npx tsx ${file}` });
const CLIENTS = {
  Java: { file: "Play.java", build: JAVA_BUILD, run: "java -cp classes:all.jar Play" },
  Go: { file: "play.go", build: "GO111MODULE=off go build play.go", run: "./play" },
  Python: { file: "play.py", build: "cp play.py client", run: "python3 client/play.py" },
  "openapi-typescript": typescript("openapi-fetch.ts"),
  "hey-api": typescript("hey-api.ts"),
  orval: typescript("orval.ts"),
};

/** Stands in for a later release, which has a new field, error code and way to end a round. */
async function startLaterRelease(t, url) {
  const server = createServer(async (request, response) => {
    const body = (await text(request)) || undefined;
    const real = await fetch(url + request.url, { method: request.method, body });
    const json = JSON.stringify({ ...(await real.json()), new_field: 1 });
    response.writeHead(real.status, { "Content-Type": real.headers.get("Content-Type") });
    response.end(json.replaceAll('"line"', '"new_ending"').replace('"game_over"', '"new_code"'));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

for (const [name, { file, build, run }] of Object.entries(CLIENTS)) {
  test(`the ${name} client plays 300 games, reads a 409, analyses, looks back, and survives growth`, async (t) => {
    const cwd = `generated/${name}`;
    rmSync(cwd, { recursive: true, force: true });
    mkdirSync(cwd, { recursive: true });
    cpSync(`clients/${file}`, `${cwd}/${file}`);
    cpSync("../../openapi/openapi.json", `${cwd}/openapi.json`);
    const shell = (script) =>
      promisify(exec)(`set -e\n${script}`, { cwd }).then(
        ({ stdout }) => stdout,
        (error) => assert.fail(`${error.message}${error.stdout}`),
      );

    await shell(page.split(`# ${name}\n`)[1].split("```sh\n")[1].split("```")[0]);
    await shell(build);
    const { url } = await startServer(t);
    assert.equal(await shell(`${run} ${url} 300`), `lose line game_over 2\n${LOOKING_BACK}`);
    const later = await shell(`${run} ${await startLaterRelease(t, url)} 1`);
    assert.match(later, /^lose (new_ending new_code|unknown\w+ unknown\w+) 2\n/);
    assert.ok(later.endsWith(LOOKING_BACK), later);
  });
}

test("no TypeScript client needs a cast", () => {
  const isEscape = (node) =>
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    node.kind === ts.SyntaxKind.AnyKeyword ||
    ts.forEachChild(node, isEscape);
  for (const { file } of Object.values(CLIENTS).filter(({ file }) => file.endsWith(".ts"))) {
    const source = readFileSync(`clients/${file}`, "utf8");
    assert.ok(!isEscape(ts.createSourceFile(file, source, ts.ScriptTarget.Latest)), file);
  }
});
