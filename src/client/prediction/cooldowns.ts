import type { CooldownNotice } from "../../protocol/notices.ts";
import type { CooldownState } from "../../shared/cooldown.ts";
import { isPredictedId } from "./ids.ts";

/** A view that draws no frames must not pile notices up. */
const MAX_WAITING = 100;
export const NEVER_USED: CooldownState = Object.freeze({ readyAt: 0, durationMs: 0 });

/** One attack of one unit. */
interface Cooldown {
  received: CooldownState;
  shown: CooldownState;
  /** The notices whose time has not been drawn yet, oldest first. */
  readonly waiting: CooldownNotice[];
  /** The numbers that `stats` gave its latest swing. */
  stats: CooldownNotice["stats"];
}

/** The cooldowns of this client's units, as the server has told them. They are not in a snapshot, so outlast a reset. */
export class Cooldowns {
  /** By unit, and then by attack. */
  readonly #units = new Map<string, Map<string, Cooldown>>();

  /** `notice.swing` is the view's id. `isPredicted` says that it tells of a reload that is already being drawn. */
  receive(notice: CooldownNotice, isPredicted: boolean): void {
    const attacks = this.#units.get(notice.unit) ?? new Map<string, Cooldown>();
    this.#units.set(notice.unit, attacks);
    const cooldown = attacks.get(notice.attack) ?? {
      received: notice,
      shown: NEVER_USED,
      waiting: [],
      stats: undefined,
    };
    attacks.set(notice.attack, cooldown);
    cooldown.received = notice;
    if (notice.swing !== undefined) cooldown.stats = notice.stats;
    // A predicted swing is already being drawn, even if the server started it later.
    const isDrawn = isPredicted || (notice.swing !== undefined && isPredictedId(notice.swing));
    if (isDrawn) cooldown.waiting.length = 0;
    if (cooldown.waiting.push(isDrawn ? { ...notice, at: -Infinity } : notice) > MAX_WAITING)
      cooldown.waiting.shift();
  }

  /** As last received, which is ahead of what is drawn. */
  received(unit: string, attack: string): CooldownState {
    return this.#units.get(unit)?.get(attack)?.received ?? NEVER_USED;
  }

  stats(unit: string, attack: string): CooldownNotice["stats"] {
    return this.#units.get(unit)?.get(attack)?.stats;
  }

  /** As it stands at `time`, which must not go back. */
  shownAt(unit: string, attack: string, time: number): CooldownState {
    const cooldown = this.#units.get(unit)?.get(attack);
    if (!cooldown) return NEVER_USED;
    while (cooldown.waiting[0] && cooldown.waiting[0].at <= time) cooldown.shown = cooldown.waiting.shift()!;
    return cooldown.shown;
  }

  /** All that has been received is shown from now on, as a reset shows the true state. */
  catchUp(): void {
    for (const [unit, attacks] of this.#units)
      for (const attack of attacks.keys()) this.shownAt(unit, attack, Infinity);
  }

  /** The attack has been defined anew, so its old numbers are no guide. */
  forgetStats(attack: string): void {
    for (const attacks of this.#units.values()) {
      const cooldown = attacks.get(attack);
      if (cooldown) cooldown.stats = undefined;
    }
  }

  forget(unit: string): void {
    this.#units.delete(unit);
  }

  clear(): void {
    this.#units.clear();
  }
}
