import type { Cause } from "../../../protocol/events.ts";
import type { AttackInfo } from "../../../protocol/notices.ts";
import type { Point } from "../../../shared/geometry.ts";
import type { AimRules } from "../../../shared/order-checks.ts";
import type { Rules } from "../../config/compile.ts";
import type { MeleePolicy } from "../../config/definitions.ts";
import type { World } from "../../core/world.ts";
import type { AttackUse } from "../../damage/hit.ts";
import type { Placement } from "../../units/body.ts";
import type { Aim } from "../aim.ts";

/** All that sets one kind of attack apart from the others. `Fields` is its checked definition. */
export interface AttackKind<Fields> {
  /** Throws `CombatError` if the fight's limits would refuse every use of it. */
  checkLimits?(attack: Fields, limits: Rules["limits"], path: string): void;
  /** How it may be aimed. */
  aimRules(attack: Fields): AimRules;
  /** What a predicting view must know besides the fields of every attack. */
  describe(attack: Fields): Partial<AttackInfo>;
  /** When its hit frames are dealt, and what becomes of them if the attacker dies. */
  policy(attack: Fields, rules: Rules): MeleePolicy;
  /** Its own reason to refuse an order that has passed the common checks. */
  refusal?(world: World, attack: Fields): string | undefined;
  /** Does what it does at a hit frame. Something must come of it, if only a `miss`. */
  resolve(world: World, frame: HitFrame<Fields>): void;
}

/** The moment at which a swing strikes or launches. */
export interface HitFrame<Fields> {
  readonly use: AttackUse & { readonly attack: Fields };
  readonly cause: Cause & { readonly swing: number };
  /** Units are taken as they were at this time. */
  readonly time: number;
  /** When it should be seen. */
  readonly impactAt: number;
  /** For a flushed hit frame, the `seq` of its attacker's death or removal. */
  readonly causedBy: number | undefined;
  /** Where it comes from. */
  readonly origin: Point;
  readonly aim: Aim;
  /** The target's placement, and the direction of the aim, when the swing started. */
  readonly targetPlacement: Placement | undefined;
  readonly angle: number;
}
