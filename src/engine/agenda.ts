import FlatQueue from "flatqueue";

/** The order of what happens within one ms. */
export const Phase = { statusTick: 0, statusExpiry: 1, hit: 2, newSwing: 3 } as const;

const IDLE = -1;

/** Something that happens at a combat time. It is on the agenda for one time at most. */
export abstract class Task {
  dueAt = IDLE;
  readonly rank: number;

  /** Within a phase, tasks run by `id`. */
  constructor(phase: number, id: number) {
    this.rank = phase * 2 ** 50 + id;
  }

  abstract run(): void;
}

/** A task that calls a function. */
export class Timer extends Task {
  readonly run: () => void;

  constructor(phase: number, id: number, run: () => void) {
    super(phase, id);
    this.run = run;
  }
}

/** The time-ordered queue. An entry whose task was since moved or cancelled stays in it, and is skipped. */
export class Agenda {
  readonly #later = new FlatQueue<Task>();
  readonly #due = new FlatQueue<Task>();
  #scheduled = 0;

  schedule(task: Task, at: number): void {
    if (task.dueAt === at) return;
    if (task.dueAt === IDLE) this.#scheduled++;
    task.dueAt = at;
    this.#later.push(task, at);
    if (this.#later.length > 2 * this.#scheduled + 1024) this.#compact();
  }

  cancel(task: Task): void {
    if (task.dueAt !== IDLE) this.#scheduled--;
    task.dueAt = IDLE;
  }

  /** No task is due before this. */
  get nextAt(): number {
    return this.#later.peekValue() ?? Infinity;
  }

  /** Runs the tasks of this ms by rank, with those that they schedule for it. */
  runDue(now: number): void {
    for (;;) {
      while (this.nextAt <= now) {
        const task = this.#later.pop()!;
        if (task.dueAt === now) this.#due.push(task, task.rank);
      }
      const task = this.#due.pop();
      if (!task) return;
      if (task.dueAt !== now) continue;
      this.cancel(task);
      task.run();
    }
  }

  /** Without this, cancelled tasks with distant times would pile up, and keep their units in memory. */
  #compact(): void {
    const { ids, values, length } = this.#later;
    const live = new Set(ids.filter((task, i) => i < length && task.dueAt === values[i]));
    this.#later.clear();
    this.#later.shrink();
    for (const task of live) this.#later.push(task, task.dueAt);
  }
}
