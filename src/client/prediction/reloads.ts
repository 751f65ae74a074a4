import type { PendingCommand } from "./prediction.ts";

export interface PendingReload extends PendingCommand {
  readonly unit: string;
  readonly attack: string;
  /** False in a view that does not predict, which keeps it only so as not to send it twice. */
  readonly isDrawn: boolean;
}

/** The reloads that the server has yet to answer. */
export class Reloads {
  readonly #byKey = new Map<number, PendingReload>();

  add(reload: PendingReload): void {
    this.#byKey.set(reload.key, reload);
  }

  of(unit: string, attack: string): PendingReload[] {
    return Array.from(this.#byKey.values()).filter(
      (reload) => reload.unit === unit && reload.attack === attack,
    );
  }

  remove(key: number | undefined): PendingReload | undefined {
    const reload = this.#byKey.get(key!);
    this.#byKey.delete(key!);
    return reload;
  }

  forgetOverdue(clock: number): void {
    for (const { key, deadline } of this.#byKey.values()) if (clock > deadline) this.#byKey.delete(key);
  }
}
