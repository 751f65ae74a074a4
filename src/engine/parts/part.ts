import type { Cause } from "../../protocol/events.ts";
import type { AttackInfo } from "../../protocol/notices.ts";
import type { Point } from "../../shared/geometry.ts";
import type { ActiveSwing } from "../attacks/swing.ts";
import type { Attack, AttackFields, Checking } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { AttackUse, Hit } from "../damage/hit.ts";
import type { Body } from "../units/body.ts";

/**
 * One optional piece of an attack, such as its knockback or its magazine. The rules call each part that an attack
 * has at these points, and know nothing else of it.
 */
export interface Part {
  isIn(attack: AttackFields): boolean;
  /** Refuses, at construction, a combination that makes no sense. */
  check?(attack: Attack, checking: Checking): void;
  /** What a predicting view must know of it. */
  describe?(attack: Attack): Partial<AttackInfo>;
  /** Its reason to refuse an aim. `gap` runs from the attacker's edge to its target's edge, or to its point. */
  refusal?(attack: Attack, gap: number): string | undefined;
  /** The swing has just been announced. */
  onStart?(world: World, swing: ActiveSwing): void;
  /** A hit of the attack has struck a unit, which has survived it. `seq` is that of the outcome. */
  onHit?(world: World, hit: Hit, target: Body, seq: number): void;
  /** The attack has landed somewhere, whether or not it struck anyone there. */
  onLand?(world: World, landing: Landing): void;
}

export interface Landing {
  readonly use: Pick<AttackUse, "attack" | "source">;
  readonly cause: Cause;
  readonly point: Point;
  readonly time: number;
  /** The `seq` of the event that shows it landing. */
  readonly causedBy: number;
}

export function notifyLanding(world: World, landing: Landing): void {
  for (const part of landing.use.attack.parts) part.onLand?.(world, landing);
}
