import { EPSILON, angleTo, distance } from "../../shared/geometry.ts";
import { gapTo, upToTouching } from "../../shared/reach.ts";
import { push, restingPoint } from "../space/pushes.ts";
import type { Part } from "./part.ts";

/** Pushes the unit struck away from the blow, or pulls it towards it. One hit frame pushes a unit once. */
export const knockbackPart: Part = {
  isIn: ({ knockback }) => knockback !== undefined,

  check({ targets }, checking) {
    if (targets === "self") checking.refuse("knockback", "an attacker moves itself with `dash`");
  },

  onHit(world, { attack, cause, from, source, pushed, time = world.now }, target, seq) {
    if (pushed!.has(target) || (target === source?.body && from!.isAttacker)) return;
    pushed!.add(target);
    const { distance: wanted, durationMs } = attack!.knockback!;
    const struckAt = world.space.positionAt(target, time);
    const angle = distance(from!, struckAt) < EPSILON ? from!.angle : angleTo(from!, struckAt);
    // A pull ends where the unit touches what pulled it, whatever pulls are under way already.
    const length =
      wanted < 0
        ? -upToTouching(-wanted, gapTo(from!, restingPoint(world, target), target.radius) - from!.radius)
        : wanted;
    push(world, target, { angle, distance: length, durationMs }, cause, seq);
  },
};
