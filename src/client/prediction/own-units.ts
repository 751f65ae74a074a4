import type { AttackInfo } from "../../protocol/notices.ts";
import type { StateShape } from "../../protocol/snapshot.ts";
import type { Readiness } from "../../shared/order-checks.ts";
import type { CooldownView } from "../picture.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { Cooldowns } from "./cooldowns.ts";
import type { Prediction } from "./prediction.ts";
import type { OwnFields, Rules } from "./rules.ts";

/** What a view knows of its client's own units beyond the picture: which attacks they have, and when each is ready. */
export class OwnUnits {
  /** Undefined until the server has sent them. A server of release 0.1 never does. */
  rules: Rules | undefined;
  readonly cooldowns = new Cooldowns();
  readonly sessionId: string;
  readonly #findState: () => StateShape | undefined;

  constructor(sessionId: string, findState: () => StateShape | undefined) {
    this.sessionId = sessionId;
    this.#findState = findState;
  }

  /** The unit that an order is for, if this client owns it. With no `id`, it must own exactly one. */
  find({ units }: Scene, id: string | undefined): SceneUnit | undefined {
    const candidates = id === undefined ? [...units.received.values()] : [units.get(id)];
    const owned = candidates.filter(
      (unit) => unit?.received.traits.owner === this.sessionId && !unit.received.hasLeft,
    );
    return owned.length === 1 ? owned[0] : undefined;
  }

  /** An attack that the unit may use, with the numbers that `stats` last gave it. */
  attackOf({ drawn: { id } }: SceneUnit, name: string): AttackInfo | undefined {
    if (!this.rules?.attacksOf(this.#fieldsOf(id)).includes(name)) return undefined;
    return { ...this.rules.attack(name)!, ...this.cooldowns.stats(id, name) };
  }

  attackSpeed(unit: SceneUnit, time: number): number {
    return (this.#fieldsOf(unit.drawn.id)?.attackSpeed ?? 1) * this.rules!.haste(unit, time);
  }

  /**
   * When the server will find the unit ready, once it has obeyed the `earlier` orders that it has yet to answer.
   * `interruptAt` is when it gets an order that may cancel a windup.
   */
  readiness(
    unit: SceneUnit,
    attack: string,
    earlier: readonly Prediction[],
    interruptAt = Infinity,
  ): Readiness {
    const sameAttack = earlier.findLast((prediction) => prediction.attack.name === attack);
    const last = earlier.at(-1);
    const { swing } = unit.received;
    const busyUntil = last ? last.times.endAt : (swing?.busyUntil ?? 0);
    const hitAt = last ? last.times.hitAt : (swing?.hitAt ?? []);
    const isSameAttack = (last?.attack.name ?? swing?.drawn.attack) === attack;
    // A swing that has struck cannot be cut short by its own attack.
    const canInterrupt = (hitAt.at(isSameAttack ? 0 : -1) ?? 0) > interruptAt;
    return {
      stunnedUntil: this.rules!.stunnedUntil(unit),
      busyUntil: canInterrupt ? 0 : busyUntil,
      cooldownUntil: Math.max(this.cooldowns.readyAt(unit.drawn.id, attack), sameAttack?.times.readyAt ?? 0),
    };
  }

  /** Brings `unit.cooldowns` to `time`. `predicted` are its orders that the server has yet to answer. */
  drawCooldowns(unit: SceneUnit, time: number, predicted: readonly Prediction[]): void {
    const { id } = unit.drawn;
    const names = this.rules?.attacksOf(this.#fieldsOf(id)) ?? [];
    const drawn = unit.ownCooldowns();
    for (const name of drawn.keys()) if (!names.includes(name)) drawn.delete(name);
    for (const name of names) {
      const latest = predicted.findLast(({ attack, swing }) => swing && attack.name === name);
      drawn.set(name, latest ? cooldownOf(latest) : this.cooldowns.shownAt(id, name, time));
    }
  }

  #fieldsOf(id: string): OwnFields | undefined {
    return this.#findState()?.units?.get(id) as OwnFields | undefined;
  }
}

function cooldownOf({ times: { readyAt }, startAt }: Prediction): CooldownView {
  return { readyAt, durationMs: readyAt - startAt };
}
