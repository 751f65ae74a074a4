import type { AimOrder } from "../../protocol/messages.ts";
import type { AttackInfo } from "../../protocol/notices.ts";
import { angleTo, normalAngle, type Point } from "../../shared/geometry.ts";
import { canBeAimedAt } from "../../shared/order-checks.ts";
import { gapTo, isInReach, isTooClose, reachOf } from "../../shared/reach.ts";
import { isAmong, teamsHostile } from "../../shared/sides.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import type { OwnUnits } from "./own-units.ts";

/** A copy of the one way of aiming that counts. Undefined if its numbers are not finite. */
export function aimOf({ target, point, angle }: AimOrder): AimOrder | undefined {
  if (typeof target === "string") return { target };
  if (point) return Number.isFinite(point.x + point.y) ? { point: { x: point.x, y: point.y } } : undefined;
  if (typeof angle === "number") return Number.isFinite(angle) ? { angle: normalAngle(angle) } : undefined;
  return {};
}

export function hasAim({ target, point, angle }: AimOrder): boolean {
  return (target ?? point ?? angle) !== undefined;
}

/** It is drawn alive, in the life that the server was last known to give it. */
export function isAlive(unit: SceneUnit): boolean {
  return unit.drawn.alive && unit.received.hp > 0 && unit.barrier?.change === undefined;
}

export function directionOf(scene: Scene, unit: SceneUnit, aim: AimOrder, time: number): number {
  const origin = unit.seenAt(time);
  const target = scene.units.get(aim.target);
  return aim.angle ?? angleTo(origin, target ? target.path.positionAt(time) : (aim.point ?? origin));
}

export function canStrike(scene: Scene, attack: AttackInfo, attacker: SceneUnit, target: SceneUnit): boolean {
  const [a, b] = [attacker.drawn, target.drawn];
  if (attack.targets === "self") return a === b;
  return isAmong(attack.targets, a !== b && (scene.live?.hostile?.(a, b) ?? teamsHostile(a.team, b.team)));
}

/** False if the picture shows that the server will refuse the aim. A view knows no walls, and no `canAttack`. */
export function mayBeAccepted(
  scene: Scene,
  own: OwnUnits,
  unit: SceneUnit,
  attack: AttackInfo,
  aim: AimOrder,
): boolean {
  if (!isAlive(unit) || (attack.dash && own.isImmobile(unit))) return false;
  const isTooNear = (to: Point, radius: number) =>
    isTooClose(gapTo(unit.drawn, to, radius) - unit.drawn.radius, attack.minRange ?? 0);
  if (aim.target === undefined)
    return (
      canBeAimedAt(attack.aim, hasAim(aim) ? "point" : "none") && !(aim.point && isTooNear(aim.point, 0))
    );
  const target = scene.units.get(aim.target);
  if (!target || !isAlive(target) || !canBeAimedAt(attack.aim, target === unit ? "self" : "other"))
    return false;

  if (attack.targets === "self") return true;
  if (target !== unit && isTooNear(target.drawn, target.drawn.radius)) return false;
  const { hasHostile, hasStats } = own.rules!;
  const knowsSides = !hasHostile || scene.hasHostileOption;
  if (knowsSides && !canStrike(scene, attack, unit, target)) return false;
  const knowsRange = !hasStats || own.cooldowns.stats(unit.drawn.id, attack.name) !== undefined;
  const reach = reachOf(unit.drawn.radius, attack.range);
  return !knowsRange || isInReach(unit.drawn, reach, target.drawn, target.drawn.radius);
}
