import { MAX_REWIND_MS } from "../protocol/claims.ts";
import { clamp } from "../shared/geometry.ts";

/**
 * The shortest window, unless `maxRewindMs` is shorter. In slow motion, the steps and patches alone make a view this
 * late.
 */
const MIN_REWIND_MS = 100;
/** The rate is taken to be 1 until the room has stepped in this many ticks of its clock, with no pause between them. */
const STEADY_TICKS = 10;
const PAUSE_MS = 1000;

/** Turns `maxRewindMs`, which is real time, into the combat time that has passed in that long. */
export class RewindWindow {
  combatMs: number;

  readonly #realMs: number;
  /** For each recent tick of the room's clock, the combat time before its first step. Oldest first. */
  readonly #ticks: { readonly clock: number; readonly now: number }[] = [];

  constructor(realMs: number) {
    this.combatMs = this.#realMs = realMs;
  }

  /** Call it before each step. `clock` is the room's, and `now` the combat time. */
  update(clock: number, now: number): void {
    const ticks = this.#ticks;
    const sinceLast = clock - (ticks.at(-1)?.clock ?? -Infinity);
    if (sinceLast === 0) return;
    if (!(sinceLast > 0 && sinceLast <= PAUSE_MS)) ticks.length = 0;
    ticks.push({ clock, now });
    while (ticks.length > STEADY_TICKS && ticks[1]!.clock <= clock - this.#realMs) ticks.shift();

    const oldest = ticks[0]!;
    const rate = ticks.length < STEADY_TICKS ? 1 : (now - oldest.now) / (clock - oldest.clock);
    // Ticks and steps beat against each other, which must not make the window of an ordinary room waver.
    const combatMs = Math.abs(rate - 1) < 0.15 ? this.#realMs : Math.round(this.#realMs * rate);
    this.combatMs = clamp(combatMs, Math.min(this.#realMs, MIN_REWIND_MS), MAX_REWIND_MS);
  }
}
