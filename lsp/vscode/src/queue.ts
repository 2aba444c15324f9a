/** Runs tasks one at a time, in the order given. One that fails does not hold up the rest. */
export class Queue {
  private last: Promise<void> = Promise.resolve();

  run(task: () => Promise<void>): Promise<void> {
    const result = this.last.then(task);
    this.last = result.catch(() => undefined);
    return result;
  }

  idle(): Promise<void> {
    return this.last;
  }
}
