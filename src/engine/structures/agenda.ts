import FlatQueue from "flatqueue";

/** The `dueAt` of a task that is not on the agenda. */
export const IDLE = -1;

/** Something that happens at a combat time. It is on the agenda for one time at most. */
export interface Scheduled {
  dueAt: number;
  /** Its place among the tasks of one ms. */
  readonly rank: number;
}

/** The time-ordered queue. An entry whose task was since moved or cancelled stays in it, and is skipped. */
export class Agenda<Task extends Scheduled> {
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

  /** Takes the first, by rank, of the tasks of this ms off the agenda. */
  takeDue(now: number): Task | undefined {
    for (;;) {
      while (this.nextAt <= now) {
        const task = this.#later.pop()!;
        if (task.dueAt === now) this.#due.push(task, task.rank);
      }
      const task = this.#due.pop();
      if (!task) return undefined;
      if (task.dueAt !== now) continue;
      this.cancel(task);
      return task;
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
