import type { Cause } from "../../../protocol/events.ts";
import type { AttackInfo } from "../../../protocol/notices.ts";
import type { Point } from "../../../shared/geometry.ts";
import type { AimRules } from "../../../shared/order-checks.ts";
import type { Checking } from "../../config/attack.ts";
import type { Rules } from "../../config/compile.ts";
import type { MeleePolicy } from "../../config/definitions.ts";
import type { Stats } from "../../config/stats.ts";
import type { World } from "../../core/world.ts";
import type { AttackUse } from "../../damage/hit.ts";
import type { Body, Placement } from "../../units/body.ts";
import type { Aim } from "../aim.ts";

/** All that sets one kind of attack apart from the others. `Fields` is its checked definition. */
export interface AttackKind<Fields> {
  /** It is dealt by hand, so a parry can punish its attacker. */
  readonly isBlow: boolean;
  /** Refuses, at construction, what makes no sense for this kind. */
  check(attack: Fields, checking: Checking): void;
  /** How it may be aimed. */
  aimRules(attack: Fields): AimRules;
  /** What a predicting view must know besides the fields of every attack. */
  describe(attack: Fields): Partial<AttackInfo>;
  /** When its hit frames are dealt, and what becomes of them if the attacker dies. */
  policy(attack: Fields, rules: Rules): MeleePolicy;
  /** Its own reason to refuse an order that has passed the common checks. */
  refusal?(world: World, stats: Stats): string | undefined;
  /** Does what it does at a hit frame. Something must come of it, if only a `miss`. */
  resolve(world: World, frame: HitFrame<Fields>): void;
}

/** The moment at which a swing strikes or launches, or at which `fire` delivers an attack. */
export interface HitFrame<Fields> {
  readonly use: AttackUse & { readonly attack: Fields };
  /** Its place among the hit frames of its swing. */
  readonly index: number;
  readonly cause: Cause;
  /** Units are taken as they were at this time. */
  readonly time: number;
  /** When it should be seen. */
  readonly impactAt: number;
  /** For a flushed hit frame, the `seq` of its attacker's death or removal. */
  readonly causedBy: number | undefined;
  /** The attacker's centre and radius; or, for `fire`, its point and 0. */
  readonly origin: Point;
  readonly radius: number;
  /** The attacker, unless the attack was fired from a point. */
  readonly attacker: Body | undefined;
  readonly aim: Aim;
  /** The target's placement, and the direction, when it was last aimed. */
  readonly targetPlacement: Placement | undefined;
  readonly angle: number;
  /** How full its charge is, from 0 to 1. */
  readonly charge: number;
  /** The units that its knockback has pushed. `hitOf` makes the set, and all of its hits share it. */
  pushed?: Set<Body>;
}
