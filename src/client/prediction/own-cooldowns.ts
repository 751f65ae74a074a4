import type { CooldownNotice, StatsInfo } from "../../protocol/notices.ts";
import type { SentFighter } from "../../protocol/sent-fighter.ts";
import { cooldownAt, groupCooldownOf } from "../../shared/fighter/cooldowns.ts";
import type { CooldownState } from "../../shared/fighter/state.ts";
import type { CooldownView } from "../scene/picture.ts";
import type { SceneUnit } from "../scene/unit.ts";
import type { Rules } from "./rules.ts";

/** A view that draws no frames must not pile notices up. */
const MAX_WAITING = 100;

const NEVER_USED: CooldownView = Object.freeze({ readyAt: 0, durationMs: 0 });

/** The cooldowns of one of this client's units. */
export class OwnCooldowns {
  /** The cooldowns as last received, by attack. They are ahead of what is drawn. */
  readonly received = new Map<string, CooldownState>();
  /** By attack, the numbers that the server's `stats` hook gave its latest swing. */
  readonly stats = new Map<string, StatsInfo>();
  readonly #shown = new Map<string, CooldownState>();
  /** The notices whose time has not been drawn yet, oldest first. */
  #waiting: CooldownNotice[] = [];

  /** `wasPredicted` says that the view is already drawing this cooldown, even if the server began it later. */
  receive(notice: CooldownNotice, wasPredicted: boolean): void {
    const { attack, stats } = notice;
    this.received.set(attack, notice);
    if (stats) this.stats.set(attack, stats);
    this.#waiting.push(notice);
    if (wasPredicted) this.#show((waiting) => waiting.attack === attack);
    if (this.#waiting.length > MAX_WAITING) this.showAll();
  }

  /** A reset shows the true state. */
  showAll(): void {
    this.#show(() => true);
  }

  /** Brings `unit.cooldowns` to `time`. `predicted` has the changes that the server has yet to tell of. */
  draw(
    unit: SceneUnit,
    time: number,
    rules: Rules,
    predicted: ReadonlyMap<string, CooldownState>,
    sent: SentFighter | undefined,
  ): void {
    const { id } = unit.drawn;
    const drawn = unit.ownCooldowns();
    if (this.#waiting.length > 0) this.#show(({ at }) => at <= time);
    let count = 0;
    for (const name of rules.attacksOf(id)) {
      const attack = rules.attacks.get(name);
      if (!attack) continue;
      count++;
      const ofGroup =
        attack.sharedCooldown && sent && !this.received.has(name) ? groupCooldownOf(sent, attack) : undefined;
      const state = predicted.get(name) ?? this.#shown.get(name) ?? ofGroup;
      // Most attacks of a unit that has many are idle.
      if (state ?? attack.ammo) drawn.set(name, cooldownAt(attack, state ?? NEVER_USED, time));
      else if (drawn.get(name) !== NEVER_USED) drawn.set(name, NEVER_USED);
    }
    if (drawn.size !== count)
      for (const name of drawn.keys()) if (!rules.attackOf(id, name)) drawn.delete(name);
  }

  /** The notices for one attack are shown in their order, although a backdated one may have an earlier time. */
  #show(isDue: (notice: CooldownNotice) => boolean): void {
    const waiting: CooldownNotice[] = [];
    for (const notice of this.#waiting) {
      if (isDue(notice) && !waiting.some(({ attack }) => attack === notice.attack))
        this.#shown.set(notice.attack, notice);
      else waiting.push(notice);
    }
    this.#waiting = waiting;
  }
}
