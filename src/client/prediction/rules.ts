import type { AttackInfo, HookName, RulesNotice, StatusInfo } from "../../protocol/notices.ts";
import type { StateShape } from "../../protocol/snapshot.ts";
import type { Point } from "../../shared/geometry.ts";
import { isAmong, teamsHostile } from "../../shared/sides.ts";
import { NO_WALLS, type Clearance } from "../../shared/walls.ts";
import type { Live } from "../scene/live.ts";
import type { UnitView } from "../scene/picture.ts";

/** The game's hooks as a view has them. None throws. */
export interface ViewHooks {
  readonly hostile?: Live["hostile"];
  readonly raycast?: (time: number) => Clearance;
  /** Gives the reason to refuse, if there is one. */
  readonly canAttack?: (input: CanAttackInput) => string | undefined;
}

/** The argument of a view's `canAttack`. It is the same as on the server, except that the units are the drawn ones. */
export interface CanAttackInput<A extends string = string, D = unknown> {
  readonly unit: UnitView<A>;
  readonly attack: A;
  readonly data?: D;
  readonly target?: UnitView<A>;
  readonly point?: Point;
  readonly angle?: number;
}

/** What a view knows of the rules: what the server has told it, and the hooks that the game has given it. */
export class Rules {
  readonly told: RulesNotice;
  readonly hooks: ViewHooks;
  /** By name, the attacks that this client's units have or have had. */
  readonly attacks = new Map<string, AttackInfo>();
  readonly statuses: ReadonlyMap<string, StatusInfo>;
  readonly #findState: () => StateShape | undefined;

  constructor(told: RulesNotice, hooks: ViewHooks, findState: () => StateShape | undefined) {
    this.told = told;
    this.hooks = hooks;
    this.statuses = new Map(told.statuses.map((status) => [status.name, status]));
    this.#findState = findState;
    for (const attack of told.attacks) this.attacks.set(attack.name, attack);
  }

  /** The names of the attacks that a unit may use. Some may not be defined yet. */
  attacksOf(unit: string): Iterable<string> {
    return this.#listOf(unit) ?? this.attacks.keys();
  }

  /** Undefined if the unit may not use the attack. */
  attackOf(unit: string, name: string): AttackInfo | undefined {
    return (this.#listOf(unit)?.includes(name) ?? true) ? this.attacks.get(name) : undefined;
  }

  /** Whether the server has a hook, and this view has not. No view has `stats`. */
  lacks(hook: HookName): boolean {
    return this.told.hooks.includes(hook) && (hook === "stats" || !this.hooks[hook]);
  }

  wallsAt(time: number): Clearance {
    return this.hooks.raycast?.(time) ?? NO_WALLS;
  }

  canStrike(targets: AttackInfo["targets"], attacker: UnitView, target: UnitView): boolean {
    if (targets === "self") return attacker === target;
    const isHostile =
      attacker !== target &&
      (this.hooks.hostile?.(attacker, target) ?? teamsHostile(attacker.team, target.team));
    return isAmong(targets, isHostile);
  }

  #listOf(unit: string): readonly string[] | undefined {
    return (this.#findState()?.units?.get(unit) as { attacks?: readonly string[] } | undefined)?.attacks;
  }
}
