import type { AttackInfo } from "../../protocol/notices.ts";
import { lastOf } from "../../shared/arrays.ts";
import { along } from "../../shared/geometry.ts";
import { planLaunch } from "../../shared/launch.ts";
import { reachOf } from "../../shared/reach.ts";
import { Trajectory } from "../../shared/trajectory.ts";
import { emitImpact } from "../scene/impact.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneSwing } from "../scene/swing.ts";
import { canStrike } from "./aim.ts";

/** Fires an `impact` on the drawn units that a hit frame of the player's own beam meets, and ends it at the last. */
export function predictBeam(scene: Scene, swing: SceneSwing, attack: AttackInfo, hit: number): void {
  const { attacker, drawn } = swing;
  const { at } = swing.impacts[hit]!;
  const { id: source, radius: shooterRadius } = attacker.drawn;
  const { motion, radius, pierce } = attack.projectile!;
  const { name, range } = attack;
  const { id, angle } = drawn;
  const origin = attacker.seenAt(at);
  const shooting = { origin, shooterRadius, range, toAim: Infinity, targetRadius: undefined };
  const plan = planLaunch(attack.projectile!, shooting, angle);
  const ray = new Trajectory({ ...plan, id, source, attack: name, motion, at, angle, speed: 0, radius });

  const met = Array.from(scene.units.shown)
    .filter((unit) => unit !== attacker && unit.drawn.alive && !scene.isIntangible(unit, at))
    .map((unit) => ({ unit, disc: { ...unit.path.positionAt(at), radius: unit.drawn.radius } }))
    .filter(({ disc }) => ray.contact(disc, disc, disc.radius, at, at) < Infinity)
    .filter(({ unit }) => canStrike(scene, attack, attacker, unit))
    .sort((a, b) => ray.entryDistance(a.disc) - ray.entryDistance(b.disc))
    .slice(0, pierce + 1);
  const last = lastOf(met);
  const end = last ? ray.tipAtContact(at, last.disc) : along(origin, angle, reachOf(shooterRadius, range));
  swing.showBeamEnd(scene, end, at);
  for (const { unit, disc } of met)
    emitImpact(
      scene,
      { source, attack: name, swing: id, hit },
      at,
      ray.tipAtContact(at, disc),
      unit.drawn.id,
    );
}
