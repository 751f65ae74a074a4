import type { AttackInfo } from "../../protocol/notices.ts";
import type { StateShape } from "../../protocol/snapshot.ts";
import { canFireAt, fullMagazine, spendRound, startReload, type Magazine } from "../../shared/ammo.ts";
import { lastOf, lastWhere } from "../../shared/arrays.ts";
import { cooldownAt } from "../../shared/cooldown.ts";
import type { Readiness } from "../../shared/order-checks.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { Cooldowns, NEVER_USED } from "./cooldowns.ts";
import type { Prediction } from "./prediction.ts";
import { Reloads, type PendingReload } from "./reloads.ts";
import type { OwnFields, Rules } from "./rules.ts";

/** What a view knows of its client's own units beyond the picture: which attacks they have, and when each is ready. */
export class OwnUnits {
  /** Undefined until the server has sent them. */
  rules: Rules | undefined;
  readonly cooldowns = new Cooldowns();
  readonly reloads = new Reloads();
  readonly sessionId: string;
  readonly #findState: () => StateShape | undefined;

  constructor(sessionId: string, findState: () => StateShape | undefined) {
    this.sessionId = sessionId;
    this.#findState = findState;
  }

  /** The combat time of the state that the room holds. */
  get stateTime(): number {
    return this.#findState()?.now ?? 0;
  }

  /** The unit that an order is for, if this client owns it. With no `id`, it must own exactly one. */
  find({ units }: Scene, id: string | undefined): SceneUnit | undefined {
    const candidates = id === undefined ? Array.from(units.received.values()) : [units.get(id)];
    const owned = candidates.filter(
      (unit) => unit?.received.traits.owner === this.sessionId && !unit.received.hasLeft,
    );
    return owned.length === 1 ? owned[0] : undefined;
  }

  /** An attack that the unit may use, with the numbers that `stats` last gave it. */
  attackOf({ drawn: { id } }: SceneUnit, name: string): AttackInfo | undefined {
    if (!this.rules?.mayUse(this.#fieldsOf(id), name)) return undefined;
    return { ...this.rules.attack(name)!, ...this.cooldowns.stats(id, name) };
  }

  attackSpeed(unit: SceneUnit, time: number): number {
    return (this.#fieldsOf(unit.drawn.id)?.attackSpeed ?? 1) * this.rules!.haste(unit, time);
  }

  /** Whether its `moveSpeed` is 0 although no status roots it, so that the view cannot tell when that will end. */
  isImmobile(unit: SceneUnit): boolean {
    return this.#fieldsOf(unit.drawn.id)?.moveSpeed === 0 && this.rules!.rootedUntil(unit) === 0;
  }

  /**
   * When the server will find the unit ready, once it has obeyed the `earlier` orders that it has yet to answer.
   * `interruptAt` is when it gets an order that may cancel a windup. Reloads count if they come before `key`.
   */
  readiness(
    unit: SceneUnit,
    info: AttackInfo,
    earlier: readonly Prediction[],
    interruptAt = Infinity,
    key = Infinity,
  ): Readiness {
    const attack = info.name;
    const { id } = unit.drawn;
    const sameAttack = lastWhere(earlier, (prediction) => prediction.attack.name === attack);
    const last = lastOf(earlier);
    const { swing } = unit.received;
    const busyUntil = last ? last.times.endAt : (swing?.busyUntil ?? 0);
    const hitAt = last ? last.times.hitAt : (swing?.hitAt ?? []);
    const isSameAttack = (last?.attack.name ?? swing?.drawn.attack) === attack;
    // A swing that has struck cannot be cut short by its own attack.
    const canInterrupt = ((isSameAttack ? hitAt[0] : lastOf(hitAt)) ?? 0) > interruptAt;
    const cutsRecovery = info.cancelsRecovery && !isSameAttack;
    const magazine = this.expectedMagazine(id, info, earlier, key);
    return {
      stunnedUntil: this.rules!.stunnedUntil(unit),
      busyUntil: canInterrupt ? 0 : Math.min(busyUntil, cutsRecovery ? (lastOf(hitAt) ?? 0) : Infinity),
      cooldownUntil: Math.max(this.cooldowns.received(id, attack).readyAt, sameAttack?.times.readyAt ?? 0),
      loadedAt: magazine && canFireAt(info.ammo!, magazine),
      rootedUntil: info.dash && this.rules!.rootedUntil(unit),
    };
  }

  /** A magazine once the server has obeyed the `predicted` orders, and the reloads that come before `key`. */
  expectedMagazine(
    unit: string,
    attack: AttackInfo,
    predicted: readonly Prediction[],
    key = Infinity,
  ): Magazine | undefined {
    if (!attack.ammo) return undefined;
    const reloads = this.reloads.of(unit, attack.name).filter((reload) => reload.key < key);
    return magazineAfter(attack, this.cooldowns.received(unit, attack.name).magazine, predicted, reloads);
  }

  /** Brings `unit.cooldowns` to `time`. `predicted` are its orders that the server has yet to answer. */
  drawCooldowns(unit: SceneUnit, time: number, predicted: readonly Prediction[]): void {
    const { id } = unit.drawn;
    const { rules } = this;
    if (!rules) return;
    const fields = this.#fieldsOf(id);
    const drawn = unit.ownCooldowns();
    const started = predicted.filter(({ swing }) => swing);
    let count = 0;
    for (const name of rules.attacksOf(fields)) {
      const attack = rules.attack(name);
      if (!attack) continue;
      count++;
      const shown = this.cooldowns.shownAt(id, name, time);
      const latest = lastWhere(started, (prediction) => prediction.attack.name === name);
      // Most attacks of a unit that has many are idle.
      if (shown === NEVER_USED && !latest && !attack.ammo) {
        if (drawn.get(name) !== NEVER_USED) drawn.set(name, NEVER_USED);
        continue;
      }
      const readyAt = latest ? latest.times.readyAt : shown.readyAt;
      const durationMs = latest ? readyAt - latest.startAt : shown.durationMs;
      const magazine =
        attack.ammo &&
        magazineAfter(
          attack,
          shown.magazine,
          started,
          this.reloads.of(id, name).filter(({ isDrawn }) => isDrawn),
        );
      drawn.set(name, cooldownAt(attack, { readyAt, durationMs, magazine }, time));
    }
    if (drawn.size !== count)
      for (const name of drawn.keys()) if (!rules.mayUse(fields, name)) drawn.delete(name);
  }

  #fieldsOf(id: string): OwnFields | undefined {
    return this.#findState()?.units?.get(id) as OwnFields | undefined;
  }
}

/** Applies unanswered swings and reloads to a magazine, in the order in which they were given. */
function magazineAfter(
  { name, ammo, maxBackdateMs }: AttackInfo,
  before: Magazine | undefined,
  predicted: readonly Prediction[],
  reloads: readonly PendingReload[],
): Magazine {
  const rule = ammo!;
  const swings = predicted.filter(({ attack }) => attack.name === name);
  const steps = [...swings.map(({ order: { key }, startAt }) => ({ key, startAt })), ...reloads];
  // `define` may have made the magazine smaller.
  let magazine = before && before.rounds <= rule.size ? before : fullMagazine(rule);
  for (const step of steps.sort((a, b) => a.key - b.key)) {
    if ("startAt" in step) {
      const spent = spendRound(rule, magazine, step.startAt);
      if (spent.rounds >= 0) magazine = spent;
    } else {
      const startAt = Math.max(step.at, Math.ceil(step.arrivesAt - maxBackdateMs), magazine.usableAt);
      magazine = startReload(rule, magazine, startAt) ?? magazine;
    }
  }
  return magazine;
}
