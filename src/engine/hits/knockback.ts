import { angleTo, distance, EPSILON } from "../../shared/geometry.ts";
import { gapTo, upToTouching } from "../../shared/reach.ts";
import type { Effect } from "../config/effects.ts";
import { PUSH } from "../config/status.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { push, restingPoint } from "../movement/pushes.ts";
import type { World } from "../world/world.ts";

/** Pushes the unit struck away from the blow, or pulls it towards it. One hit frame pushes a unit once. */
export function knockBack(
  world: World,
  target: Body,
  hit: Hit,
  { distance: wanted, durationMs }: Extract<Effect, { type: "knockback" }>,
  causedBy: number,
): void {
  const { cause, from, source, pushed, time = world.now } = hit;
  if (!pushed || pushed.has(target) || (target === source?.body && from!.isAttacker)) return;
  if (target.fighter.statuses.some(({ rule }) => rule.immuneTo.includes(PUSH))) return;
  pushed.add(target);

  const struckAt = world.space.positionAt(target, time);
  const angle = distance(from!, struckAt) < EPSILON ? from!.angle : angleTo(from!, struckAt);
  // A pull ends where the unit touches what pulled it, whatever pulls are under way already.
  const length =
    wanted < 0
      ? -upToTouching(-wanted, gapTo(from!, restingPoint(world, target), target.radius) - from!.radius)
      : wanted;
  push(world, target, { angle, distance: length, durationMs }, cause, causedBy);
}
