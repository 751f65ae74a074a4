import type { MissEvent } from "../../protocol/events.ts";
import { isInArc } from "../../shared/reach.ts";
import type { World } from "../core/world.ts";
import { NO_DEFENCE, defenceAt, type Defence, type Guard } from "../statuses/defence.ts";
import { applyStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { livingSource, sourceOf } from "../units/source.ts";
import type { Hit } from "./hit.ts";
import { miss } from "./outcomes.ts";

/** Healing and buffs meet no defence. */
export function defenceAgainst(target: Body, { heals, isKind }: Hit, time: number): Defence {
  return heals || isKind ? NO_DEFENCE : defenceAt(target, time);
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
      applyStatus(world, attacker, world.rules.statuses.get(status)!, sourceOf(target), outcome.seq);
  }
  return outcome;
}
