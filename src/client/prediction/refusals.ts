/** The reasons that say only that an order came too early, so that a later one may start the same swing. */
export const TOO_EARLY: ReadonlySet<string> = new Set(["cooldown", "busy", "no-ammo", "replaced"]);
/** The view can tell for itself when these no longer hold. */
const SEEN_TO_PASS = new Set([
  ...Array.from(TOO_EARLY),
  "stunned",
  "rooted",
  "not-turnable",
  "dead",
  "stopped",
  "out-of-range",
  "too-close",
  "no-swing",
  "no-reload",
  "invalid-target",
]);
/** Refusals are one run if they are no further apart than this, on the local clock. */
const RUN_GAP_MS = 500;

interface Run {
  readonly attack: string;
  readonly reason: string;
  readonly length: number;
  readonly clock: number;
}

/**
 * Notices when the server keeps refusing an attack for a reason that the view cannot see, such as mana or a wall. A key
 * that is held down would otherwise draw a false start in every round trip.
 */
export class RefusalRuns {
  /** By unit. */
  readonly #runs = new Map<string, Run>();

  /** `attack` is undefined if the order was not predicted. Such a refusal can only prolong a run. */
  add(unit: string, attack: string | undefined, reason: string, clock: number): void {
    if (SEEN_TO_PASS.has(reason)) return;
    const run = this.#current(unit, clock);
    if (run?.reason === reason && (attack ?? run.attack) === run.attack)
      this.#runs.set(unit, { ...run, length: run.length + 1, clock });
    else if (attack !== undefined) this.#runs.set(unit, { attack, reason, length: 1, clock });
  }

  /** The server has started the attack. With no `attack`, the unit is gone. */
  end(unit: string, attack?: string): void {
    if (attack === undefined || this.#runs.get(unit)?.attack === attack) this.#runs.delete(unit);
  }

  expectsAnother(unit: string, attack: string, clock: number): boolean {
    const run = this.#current(unit, clock);
    return run?.attack === attack && run.length > 1;
  }

  #current(unit: string, clock: number): Run | undefined {
    const run = this.#runs.get(unit);
    return run && clock - run.clock <= RUN_GAP_MS ? run : undefined;
  }
}
