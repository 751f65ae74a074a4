import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers";
import FakeTimers from "@sinonjs/fake-timers";
import { CombatError } from "../shared/combat-error.ts";
import { noting, type Callback, type Failures } from "./failures.ts";

/**
 * The date at which virtual time starts. It is fixed so that runs repeat, and is in the past so that a token which a
 * test has signed has not expired.
 */
const START = Date.UTC(2025, 0, 1);
/**
 * How fast time passes while some work is awaited. Work that is not done early on may be waiting for something real,
 * such as a database, so for a while time runs at its real pace. A long wait of the game's own should still be quick.
 */
const PATIENCE = [
  { untilMs: 3000, stepMs: 3000 },
  { untilMs: 4000, stepMs: 10 },
  { untilMs: 120_000, stepMs: 200 },
];
/** The real time between two such steps. */
const PAUSE_MS = 10;

/** The event loop runs after this many timers, so that real I/O, such as a replay's file, keeps up. */
const TURNS_PER_YIELD = 32;

interface Wait {
  readonly isOver: () => boolean;
  readonly end: () => void;
}

/**
 * Fake timers and clocks, and the loop that moves them. Time passes only while something waits for it, one timer at
 * a time. Between two timers, promises settle and real I/O has its turn.
 */
export class VirtualTime {
  /** False while code runs that a real timer or real I/O has woken, which may be nothing to do with the game. */
  isInTurn = true;
  readonly #failures: Failures;
  readonly #realTimeout = timers.setTimeout;
  readonly #clock: FakeTimers.Clock;
  /** The clock's own `setTimeout` and `setInterval`, which report no failures. */
  readonly #plainSetters: Record<string, Callback> = {};
  readonly #waits = new Set<Wait>();
  /** By their time, the callbacks given to `at`. Those whose time has come wait in `#due`, last first. */
  readonly #batches = new Map<number, (() => void)[]>();
  #due: (() => void)[] = [];
  #isPumping = false;
  #turns = 0;
  #isFollowing = true;
  #hasStopped = false;

  constructor(failures: Failures) {
    if ("isFake" in Date) {
      throw new CombatError(
        "simulate: the timers are already fake. Dispose of the last simulation, or turn off the test runner's own fake timers.",
      );
    }
    this.#failures = failures;
    this.#clock = FakeTimers.install({
      now: START,
      toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
      shouldClearNativeTimers: true,
    });
    for (const name of ["setTimeout", "setInterval"] as const) {
      const set = (this.#plainSetters[name] = this.#clock[name] as Callback);
      const notingSet = (run: Callback, ...rest: unknown[]) => set(run && noting(run, failures.add), ...rest);
      // The library keeps on its functions what it needs to restore the real ones.
      Object.assign(this.#clock, { [name]: Object.assign(notingSet, set) });
    }
    syncBuiltinESMExports();
  }

  /** The ms since the start. */
  get now(): number {
    return this.#clock.now - START;
  }

  /**
   * Schedules a packet or a frame. They fall on whole ms, and those of one ms run in the order in which they were
   * added.
   */
  at(time: number, run: () => void): void {
    const dueAt = Math.max(Math.round(time), this.now + 1);
    const batch = this.#batches.get(dueAt);
    if (batch) return void batch.push(run);
    // A fake timer for each would cost more than most of them do.
    this.#batches.set(dueAt, [run]);
    this.#clock.setTimeout(() => {
      this.#due = this.#batches.get(dueAt)!.reverse();
      this.#batches.delete(dueAt);
      this.#due.pop()!();
    }, dueAt - this.now);
  }

  /** Lets time pass until a condition holds, for `ms` at most. Resolves to whether it does. Rejects at the game's first error. */
  async until(condition: () => unknown, ms: number): Promise<boolean> {
    let holds = false;
    await this.#wait(() => this.#failures.hasAny || (holds = Boolean(condition())), ms);
    this.#failures.throwIfAny();
    return holds;
  }

  /**
   * Lets time pass until `work` is done. `what` names the work in the error if it never finishes. The game's errors are
   * not thrown meanwhile.
   */
  async finish<Result>(work: Promise<Result>, what: string): Promise<Result> {
    const isDone = watch(work);
    let waitedMs = 0;
    for (const { untilMs, stepMs } of PATIENCE) {
      for (; waitedMs < untilMs; waitedMs += stepMs) {
        await this.#wait(isDone, stepMs);
        if (isDone()) return work;
        await new Promise((resolve) => this.#realTimeout(resolve, PAUSE_MS));
      }
    }
    throw new CombatError(`${what} did not finish in ${waitedMs / 1000} seconds of virtual time.`);
  }

  /** A test may await a client's request. If it awaits nothing else, time passes until the answer is there. */
  follow<Request extends Promise<unknown>>(request: Request): Request {
    if (this.#isFollowing) this.finish(request, "A request").catch(() => {});
    return request;
  }

  /** Runs code that is not the test's own, so that its requests make no time pass. */
  unfollowed(run: () => unknown): void {
    const was = this.#isFollowing;
    this.#isFollowing = false;
    try {
      run();
    } finally {
      this.#isFollowing = was;
    }
  }

  stop(): void {
    this.#hasStopped = true;
    this.#clock.uninstall();
    // Jest keeps every value that was ever a global, the fake timers too. Their callbacks must not keep the whole run alive.
    const { now } = this.#clock;
    this.#clock.reset();
    Object.assign(this.#clock, this.#plainSetters, { now });
    this.#batches.clear();
    this.#due = [];
    syncBuiltinESMExports();
  }

  async #wait(condition: () => boolean, ms: number): Promise<void> {
    if (this.#hasStopped)
      throw new CombatError("This simulation has been disposed. Only one can run at a time.");
    let isTimeUp = ms < 0.5;
    const timer = this.#clock.setTimeout(() => (isTimeUp = true), Math.round(ms));
    await new Promise<void>((end) => {
      this.#waits.add({ isOver: () => condition() || isTimeUp, end });
      if (!this.#isPumping) void this.#pump();
    });
    this.#clock.clearTimeout(timer);
  }

  async #pump(): Promise<void> {
    const nextTimer = () => this.#clock.next();
    this.#isPumping = true;
    while (this.#waits.size > 0) {
      await this.#nextTurn();
      // The code that has waited goes on before any more time passes.
      if (this.#endWaits()) continue;
      try {
        this.unfollowed(this.#due.pop() ?? nextTimer);
      } catch (error) {
        this.#failures.add(error);
      }
    }
    this.#isPumping = false;
  }

  /** Resolves once every promise that can settle has. Now and then it lets the event loop run too, which costs more. */
  #nextTurn(): Promise<void> {
    return new Promise((resolve) => {
      if (++this.#turns % TURNS_PER_YIELD > 0) return process.nextTick(resolve);
      process.nextTick(() => {
        this.isInTurn = false;
        timers.setImmediate(() => ((this.isInTurn = true), resolve()));
      });
    });
  }

  #endWaits(): boolean {
    const { size } = this.#waits;
    for (const wait of this.#waits) {
      try {
        if (!this.#hasStopped && !wait.isOver()) continue;
      } catch (error) {
        this.#failures.add(error);
      }
      this.#waits.delete(wait);
      wait.end();
    }
    return this.#waits.size < size;
  }
}

/** Returns the function that tells whether a promise has settled. */
function watch(promise: Promise<unknown>): () => boolean {
  let hasSettled = false;
  const settle = () => (hasSettled = true);
  promise.then(settle, settle);
  return () => hasSettled;
}
