import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const BINARY = process.env.TICTACTOE_BINARY ?? "../../target/debug/tictactoe";

/** Starts the real server, and stops it when the test ends. */
export async function startServer(t, flags = [], port = 0) {
  const child = spawn(BINARY, ["--port", port, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = () => child.kill("SIGKILL") && exited;
  t.after(stop);
  const [greeting] = await once(createInterface(child.stdout), "line");
  const url = greeting.match(/http:\S+/)[0];
  return { url, port: new URL(url).port, stop };
}
