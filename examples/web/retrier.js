// Sends a request again and again, until it is answered or replaced.

import { Refusal } from "./api.js";

const RETRY_MS = 2000;
const SLOW_MS = 1500;

/** Runs one request at a time. A new one replaces the last, whose answer is then ignored. */
export class Retrier {
  /** Why the request has not succeeded, for as long as that is so. @type {unknown} */
  failure = null;
  /** @type {"idle" | "sent" | "slow"} */
  progress = "idle";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #slowTimer;
  /** Rises whenever a request is replaced or cancelled, which ends its loop. */
  #generation = 0;
  #onChange;
  #onRefusal;

  /**
   * @param {() => void} onChange
   * @param {(refusal: Refusal) => void} [onRefusal] Hears of a refusal that is final.
   */
  constructor(onChange, onRefusal) {
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
  }

  /**
   * @template T
   * @param {() => Promise<T>} request Must be safe to repeat.
   * @param {(answer: T) => void} use
   * @returns {Promise<boolean>} Whether it succeeded.
   */
  async run(request, use) {
    this.cancel();
    const generation = this.#generation;
    this.progress = "sent";
    this.#slowTimer = setTimeout(() => {
      this.progress = "slow";
      this.#onChange();
    }, SLOW_MS);
    while (generation === this.#generation) {
      const sentAt = performance.now();
      const [result] = await Promise.allSettled([request()]);
      if (generation !== this.#generation) break;
      if (result.status === "fulfilled") {
        this.cancel();
        use(result.value);
        this.#onChange();
        return true;
      }
      const refusal = result.reason instanceof Refusal ? result.reason : undefined;
      if (refusal?.isFinal) {
        this.cancel();
        this.#onRefusal?.(refusal);
      }
      this.failure = result.reason;
      this.#onChange();
      if (refusal?.isFinal) break;
      // A request that was given up has waited long enough, and a clock may be running.
      const unanswered = sentAt + RETRY_MS - performance.now();
      const pause = refusal ? refusal.retrySeconds * 1000 || RETRY_MS : unanswered;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return false;
  }

  /** The failure, if it is one that no retry will mend. */
  get refusal() {
    return this.failure instanceof Refusal && this.failure.isFinal ? this.failure : undefined;
  }

  cancel() {
    clearTimeout(this.#slowTimer);
    this.#generation += 1;
    this.progress = "idle";
    this.failure = null;
  }
}
