import type { MissEvent } from "../../protocol/events.ts";
import { isInArc } from "../../shared/reach.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { NO_DEFENCE, type Defence, type Guard } from "../model/status.ts";
import { livingSource, sourceOf } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { defenceAt } from "./defence.ts";
import { miss } from "./outcomes.ts";
import { applyStatus } from "./statuses.ts";

/** Healing and buffs meet no defence. */
export function defenceAgainst(
  world: World,
  target: Body,
  { heals, isFriendly }: Hit,
  time: number,
): Defence {
  return heals || isFriendly ? NO_DEFENCE : defenceAt(world, target, time);
}

/** Whether one of the guards that a hit meets removes all of its damage. Such a hit applies nothing. */
export function blocksWholly(guards: readonly Guard[]): boolean {
  return guards.some(({ reduction }) => reduction === 1);
}

/** The guards that a hit meets: those whose arc it comes from. Ticks of statuses and zones meet none. */
export function guardsAgainst(
  world: World,
  target: Body,
  hit: Hit,
  { guards, facing }: Defence,
): readonly Guard[] {
  const { from, cause, source, time = world.now } = hit;
  if (guards.length === 0 || cause.status !== undefined || cause.zone !== undefined) return [];
  if (source?.body === target && !hit.splash) return [];
  const position = world.space.positionAt(target, time);
  return guards.filter(({ arcDegrees }) =>
    from ? isInArc(position, facing, arcDegrees, from) : arcDegrees === 360,
  );
}

/** The hit is a `miss`, and one who dealt it by hand is punished. */
export function parry(world: World, target: Body, hit: Hit, guard: Guard): MissEvent {
  const outcome = miss(world, hit, target, "parried");
  const attacker = hit.from?.isBlow ? livingSource(hit.source) : undefined;
  if (attacker) {
    for (const status of guard.punishes)
      applyStatus(world, attacker, world.rules.statuses.get(status)!, {
        source: sourceOf(target),
        causedBy: outcome.seq,
      });
  }
  return outcome;
}
