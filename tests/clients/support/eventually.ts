import { setTimeout } from "node:timers/promises";

/** Generous, as it is spent only on a failure. */
export const PATIENCE_MILLISECONDS = 30_000;
const POLL_MILLISECONDS = 50;

/** Tries a check until it no longer throws. If time runs out, its last error is the test's. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  patience = PATIENCE_MILLISECONDS,
): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(POLL_MILLISECONDS);
    }
  }
}
