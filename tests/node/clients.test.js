// Runs each command of docs/clients.md, and then a program that uses the client that it made.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import ts from "typescript";
import { recipe, TYPE_CHECK, workspace } from "./recipes.js";
import { startServer } from "./server.js";

/**
 * From a game that began with four given moves and was then resigned and restarted: `given_moves` of
 * the game and of its listed round, `undos`, and the moves in that round's review. Then the version
 * of an online game by its presence, and whether its free seat is null there.
 */
const LOOKING_BACK = "4 4 0 4 1 true\n";

/**
 * From an online game in which each kind of offer is first declined, and then made by the other seat
 * and accepted: `takeback_requested_by`, the moves left, `draw_offered_by` and `ended_by`.
 */
const OFFERS = "X 0 O agreement\n";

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
    const { authorization } = request.headers;
    const headers = authorization && { authorization };
    const real = await fetch(url + request.url, { method: request.method, headers, body });
    const json = JSON.stringify({ ...(await real.json()), new_field: 1 });
    response.writeHead(real.status, { "Content-Type": real.headers.get("Content-Type") });
    response.end(json.replaceAll('"line"', '"new_ending"').replace('"game_over"', '"new_code"'));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

for (const [name, { file, build, run }] of Object.entries(CLIENTS)) {
  test(`the ${name} client plays 300 games, reads a 409, analyses, looks back, makes offers, and survives growth`, async (t) => {
    const { shell } = workspace(name, file);
    await shell(recipe(name));
    await shell(build);
    const { url } = await startServer(t);
    assert.equal(
      await shell(`${run} ${url} 300`),
      `lose line game_over 2\n${LOOKING_BACK}${OFFERS}`,
    );
    const later = await shell(`${run} ${await startLaterRelease(t, url)} 1`);
    assert.match(later, /^lose (new_ending new_code|unknown\w+ unknown\w+) 2\n/);
    assert.ok(later.endsWith(LOOKING_BACK + OFFERS), later);
  });
}

test("zod schemas compile, take real games and later ones, and make up no request", async (t) => {
  const { shell } = workspace("zod", "zod-schemas.ts");
  await shell(recipe("zod"));
  await shell(`${TYPE_CHECK} zod-schemas.ts`);
  const { url } = await startServer(t);
  const check = (server) => shell(`npx tsx zod-schemas.ts ${server}`);
  assert.equal(await check(url), "line line\nfalse false false false\n");
  assert.match(await check(await startLaterRelease(t, url)), /^new_ending new_ending\n/);
});

test("the GDScript client parses, and declares each type that its models use", async () => {
  const { shell } = workspace("GDScript");
  await shell(recipe("GDScript"));
  await shell("gdparse client/apis/*.gd client/models/*.gd");
  const models = await shell("cat client/models/*.gd");
  const names = (pattern) => [...models.matchAll(pattern)].map(([, name]) => name);
  const known = [
    "Array",
    "String",
    "Variant",
    "bool",
    "float",
    "int",
    ...names(/^class_name (\w+)/gm),
  ];
  const used = names(/^@export var \w+: (\w+)/gm);
  assert.ok(used.includes("Variant"));
  assert.deepEqual(
    used.filter((name) => !known.includes(name)),
    [],
  );
});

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
