import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Queue } from "../src/queue";

test("a queue keeps its order, even past a failure", async () => {
  const queue = new Queue();
  const finished: string[] = [];
  const slow = queue.run(async () => {
    await setImmediate();
    finished.push("slow");
    throw new Error("spilt");
  });
  void queue.run(() => {
    finished.push("quick");
    return Promise.resolve();
  });
  await assert.rejects(slow, /spilt/);
  await queue.idle();
  assert.deepEqual(finished, ["slow", "quick"]);
});
