import type { AimOrder } from "../../protocol/messages.ts";
import { along, distance } from "../../shared/geometry.ts";
import { arcStrikes, isInReach, reachOf } from "../../shared/reach.ts";
import type { AttackInfo } from "../../protocol/notices.ts";
import { emitImpact } from "../scene/impact.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneSwing } from "../scene/swing.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { canStrike } from "./aim.ts";

/** A blow at one unit still lands a little beyond its range. This is the server's default for that leeway. */
const REACH_WITH_LEEWAY = 1.5;

/** Fires an `impact` on each drawn unit that a hit frame of the player's own swing is seen to strike. */
export function predictBlow(scene: Scene, swing: SceneSwing, attack: AttackInfo, hit: number): void {
  const impact = swing.impacts[hit]!;
  const cause = { source: swing.attacker.drawn.id, attack: attack.name, swing: swing.drawn.id, hit };
  for (const unit of unitsStruck(scene, swing, attack, impact.at))
    emitImpact(scene, cause, impact.at, swing.impactPoint(unit), unit.drawn.id);
}

/** Fires the `impact` of a cast on the ground. An aim that is too far falls short. */
export function predictGroundCast(
  scene: Scene,
  swing: SceneSwing,
  attack: AttackInfo,
  hit: number,
  { point }: AimOrder,
): void {
  const { attacker, drawn } = swing;
  const { at } = swing.impacts[hit]!;
  const origin = attacker.seenAt(at);
  const reach = reachOf(attacker.drawn.radius, attack.range);
  const spot = point && distance(origin, point) <= reach ? point : along(origin, drawn.angle, reach);
  emitImpact(scene, { source: attacker.drawn.id, attack: attack.name, swing: drawn.id, hit }, at, spot);
}

function unitsStruck(scene: Scene, swing: SceneSwing, attack: AttackInfo, time: number): SceneUnit[] {
  const { attacker, drawn } = swing;
  const { arcDegrees, arcHits, range } = attack;
  if (attack.targets === "self") return [attacker];
  const origin = attacker.seenAt(time);
  if (arcDegrees === undefined) {
    const target = scene.units.get(drawn.target);
    const reach = reachOf(attacker.drawn.radius, range * REACH_WITH_LEEWAY);
    return target?.drawn.alive && isInReach(origin, reach, target.seenAt(time), target.drawn.radius)
      ? [target]
      : [];
  }
  const arc = {
    origin,
    angle: drawn.angle,
    arcDegrees,
    arcHits,
    reach: reachOf(attacker.drawn.radius, range),
  };
  return Array.from(scene.units.shown).filter(
    (unit) =>
      unit.drawn.alive &&
      arcStrikes(arc, unit.seenAt(time), unit.drawn.radius) &&
      canStrike(scene, attack, attacker, unit),
  );
}
