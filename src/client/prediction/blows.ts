import { isInArc, isInReach, reachOf } from "../../shared/reach.ts";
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

function unitsStruck(scene: Scene, swing: SceneSwing, attack: AttackInfo, time: number): SceneUnit[] {
  const { attacker, drawn } = swing;
  const { arcDegrees, range } = attack;
  const origin = attacker.seenAt(time);
  const reaches = (unit: SceneUnit, within: number) =>
    unit.drawn.alive &&
    isInReach(origin, reachOf(attacker.drawn.radius, within), unit.seenAt(time), unit.drawn.radius);

  if (arcDegrees === undefined) {
    const target = scene.units.get(drawn.target);
    return target && reaches(target, range * REACH_WITH_LEEWAY) ? [target] : [];
  }
  return [...scene.units.shown].filter(
    (unit) =>
      reaches(unit, range) &&
      isInArc(origin, drawn.angle, arcDegrees, unit.seenAt(time)) &&
      canStrike(scene, attack, attacker, unit),
  );
}
