import FlatQueue from "flatqueue";

/** Runs callbacks in time order, as fast as it can. Promises settle between them. */
export class VirtualClock {
  now = 0;
  #queue = new FlatQueue<() => void>();

  at(time: number, run: () => void) {
    this.#queue.push(run, time);
  }

  /** `periodMs` is asked again after each run. Returns the function that stops it. */
  every(periodMs: () => number, run: () => void) {
    let stopped = false;
    const again = () => {
      if (stopped) return;
      this.at(this.now + periodMs(), again);
      run();
    };
    this.at(this.now + periodMs(), again);
    return () => void (stopped = true);
  }

  async run(ms: number) {
    const end = this.now + ms;
    while ((this.#queue.peekValue() ?? Infinity) <= end) {
      this.now = this.#queue.peekValue()!;
      this.#queue.pop()!();
      // Enough turns for a reply to pass through the SDK and the view.
      for (let turn = 0; turn < 4; turn++) await undefined;
    }
    this.now = end;
  }
}
