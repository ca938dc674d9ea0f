import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const BINARY = process.env.TICTACTOE_BINARY ?? "../../target/debug/tictactoe";

/** Starts the real server, and stops it when the test ends. */
export async function startServer(t, flags = [], port = 0) {
  const { child, stop } = await run(t, BINARY, ["--port", port, ...flags]);
  const lines = createInterface(child.stdout);
  const [greeting] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  if (!greeting) throw new Error("The server did not start");
  const [url] = greeting.match(/http:\/\/[\d.:]+/);
  return { url, port: new URL(url).port, stop };
}

/** Answers the URL of a real Redis that keeps nothing on disk. */
export async function startRedis(t) {
  const port = await freePort();
  const flags = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", scratchFolder(t)];
  await listening(port, await run(t, "redis-server", flags));
  return `redis://127.0.0.1:${port}`;
}

/** Answers the URL of a real nginx whose one server has these `location` blocks. */
export async function startNginx(t, locations) {
  const port = await freePort();
  const folder = scratchFolder(t);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      server { listen 127.0.0.1:${port}; ${locations} }
    }`,
  );
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  await listening(port, await run(t, "nginx", flags));
  return `http://127.0.0.1:${port}`;
}

export function scratchFolder(t) {
  const folder = mkdtempSync(`${tmpdir()}/tictactoe-`);
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  return folder;
}

export async function run(t, program, flags, env) {
  const child = spawn(program, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = () => child.kill("SIGKILL") && exited;
  t.after(stop);
  return { child, stop };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function listening(port, { child }) {
  while (child.exitCode === null) {
    const socket = connect(port, "127.0.0.1");
    const [attempt] = await Promise.allSettled([once(socket, "connect")]);
    socket.destroy();
    if (attempt.status === "fulfilled") return;
    await sleep(20);
  }
  throw new Error(`${child.spawnfile} did not start`);
}
