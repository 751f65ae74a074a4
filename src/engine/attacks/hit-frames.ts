import { chargeAtHit } from "../../shared/fighter/hit-frames.ts";
import { momentOf, type HitFrameDue, type OutputOf } from "../../shared/fighter/moment.ts";
import { waitsForRelease } from "../../shared/fighter/rules.ts";
import { turnTo } from "../../shared/fighter/swing.ts";
import { angleTo, type Point } from "../../shared/geometry.ts";
import { noteFacing } from "../hits/defence.ts";
import type { HitFrame } from "../model/hit.ts";
import type { ActiveSwing } from "../model/swing.ts";
import { originAt } from "../movement/origin.ts";
import { ownerSaw, type World } from "../world/world.ts";
import { strikeArc, strikeGround, strikeTarget } from "./direct.ts";
import { emitAim } from "./events.ts";
import { shoot } from "./ranged.ts";

/** Deals one hit frame of a swing. `flushedBy` is the `seq` of the death or removal that makes it land early. */
export function resolveHitFrame(
  world: World,
  swing: ActiveSwing,
  due: HitFrameDue,
  flushedBy?: number,
): void {
  const { index, at: impactAt, judgedAt: time } = due;
  const { attack, source, state } = swing;
  const origin = swing.fellAt ?? originAt(world, source.body, time, state.aheadMs);
  stopFollowingHidden(world, swing, origin, time);
  deliver(world, {
    attack,
    source,
    index,
    cause: { source: source.id, attack: attack.name, swing: state.id, hit: index },
    time,
    impactAt,
    causedBy: flushedBy,
    origin,
    radius: source.body.radius,
    attacker: source.body,
    target: swing.target,
    point: state.aim.point,
    angle: state.angle,
    charge: chargeAtHit(state),
    struck: swing.struck,
  });
}

/** Carries out one hit frame of an attack. It always raises an event, even if that is only a `miss`. */
export function deliver(world: World, frame: HitFrame): void {
  switch (frame.attack.kind) {
    case "melee":
      return frame.attack.arcDegrees === undefined ? strikeTarget(world, frame) : strikeArc(world, frame);
    case "ranged":
      return shoot(world, frame);
    case "cast":
      return frame.target || frame.attack.targets === "self"
        ? strikeTarget(world, frame)
        : strikeGround(world, frame);
    default:
      frame.attack.kind satisfies never;
  }
}

/**
 * Keeps a swing from tracking its target through fog. If the attacker's owner cannot see the target at `time`, the swing
 * is aimed at the target's last seen point instead. One that can only be aimed at a unit loses its target. An ordinary
 * blow is left alone: it reaches only what stands beside its attacker, and only for a moment.
 */
function stopFollowingHidden(world: World, swing: ActiveSwing, origin: Point, time: number): void {
  const { attack, target, state } = swing;
  const { body } = swing.source;
  if (
    !target ||
    state.aim.ignoresFog ||
    attack.targets === "self" ||
    ownerSaw(world, body.owner, target.body, time)
  )
    return;

  const point = world.host!.sightOf(body.owner)!.lastSeenAt(target.body);
  if (attack.aim.point) {
    const moment = momentOf(body.fighter, world.now);
    turnTo(
      moment,
      state,
      point ? { point } : { angle: state.angle },
      point ? angleTo(origin, point) : state.angle,
    );
    swing.target = undefined;
    noteFacing(world, body, world.now);
    world.fighterNotices.noteChange(body);
    emitAim(world, body, moment.outputs[0] as OutputOf<"turned">);
  } else if (attack.kind !== "melee" || waitsForRelease(attack)) {
    // Treat the target as if it had died at its last seen point. No life has the number -1.
    swing.target = { body: target.body, life: -1, placement: { since: time, leftAt: point ?? body } };
  }
}
