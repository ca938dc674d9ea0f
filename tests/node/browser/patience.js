import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Enough for a debug build to review a 15×15 round on a busy machine. */
export const PATIENCE_MS = 45_000;
/** Two presses on one spot that are closer in time than this are one gesture to the page. */
export const DOUBLE_TAP_MS = 500;

/** Waits until `read` answers what is wanted, and fails with what it answered last. */
export async function becomes(read, wanted) {
  const deadline = Date.now() + PATIENCE_MS;
  let latest = await read();
  while (latest !== wanted && Date.now() < deadline) latest = await sleep(25).then(read);
  assert.equal(latest, wanted);
}
