import type { AttackInfo, RulesNotice, StatusInfo } from "../../protocol/notices.ts";
import type { SceneUnit } from "../scene/unit.ts";

/** The fields of a synced unit that only its owner's view reads. */
export interface OwnFields {
  readonly attackSpeed?: number;
  readonly moveSpeed?: number;
  readonly attacks?: Iterable<string> & { includes(name: string): boolean };
}

/** What the server has said of its attacks and statuses. */
export class Rules {
  readonly orderBufferMs: number;
  readonly maxRewindMs: number;
  readonly hasStats: boolean;
  readonly hasHostile: boolean;
  readonly pushes: RulesNotice["pushes"];
  /** Those that this client's units have had. */
  readonly #attacks = new Map<string, AttackInfo>();
  readonly #statuses: ReadonlyMap<string, StatusInfo>;

  constructor({ attacks, statuses, orderBufferMs, maxRewindMs, hasStats, hasHostile, pushes }: RulesNotice) {
    this.addAttacks(attacks);
    this.#statuses = new Map(statuses.map((status) => [status.name, status]));
    this.orderBufferMs = orderBufferMs;
    this.maxRewindMs = maxRewindMs;
    this.hasStats = hasStats;
    this.hasHostile = hasHostile;
    this.pushes = pushes;
  }

  addAttacks(attacks: readonly AttackInfo[]): void {
    for (const attack of attacks) this.#attacks.set(attack.name, attack);
  }

  attack(name: string): AttackInfo | undefined {
    return this.#attacks.get(name);
  }

  status(name: string): StatusInfo | undefined {
    return this.#statuses.get(name);
  }

  /** The names of the attacks that a unit may use. Some may not be defined yet. */
  attacksOf(fields: OwnFields | undefined): Iterable<string> {
    return fields?.attacks ?? this.#attacks.keys();
  }

  mayUse(fields: OwnFields | undefined, name: string): boolean {
    return this.#attacks.has(name) && (fields?.attacks?.includes(name) ?? true);
  }

  /** When the last stun that has been received ends, or ended. */
  stunnedUntil(unit: SceneUnit): number {
    return this.#endOfLast(unit, ({ stun }) => stun);
  }

  /** The same for the statuses that keep it from moving. */
  rootedUntil(unit: SceneUnit): number {
    return this.#endOfLast(unit, ({ moveSpeed }) => moveSpeed === 0);
  }

  #endOfLast(unit: SceneUnit, counts: (status: StatusInfo) => boolean): number {
    let end = 0;
    for (const [name, { stacks, until }] of unit.received.statuses) {
      const status = this.#statuses.get(name);
      if (stacks > 0 && status && counts(status)) end = Math.max(end, until);
    }
    return end;
  }

  /** What its statuses multiply its attack speed by at `time`. */
  haste(unit: SceneUnit, time: number): number {
    let haste = 1;
    for (const [name, { stacks, until }] of unit.received.statuses)
      if (stacks > 0 && until > time) haste *= (this.#statuses.get(name)?.attackSpeed ?? 1) ** stacks;
    return haste;
  }
}
