import { gapTo, upToTouching } from "../../shared/reach.ts";
import { originAt } from "../attacks/backdating.ts";
import type { ActiveSwing } from "../attacks/swing.ts";
import type { World } from "../core/world.ts";
import { push } from "../space/pushes.ts";
import type { Part } from "./part.ts";

/** What is left of a backdated dash takes at least this long, so that it is drawn as a move and not as a jump. */
const SHORTEST_CATCH_UP_MS = 50;

/** Pushes the attacker along its aim. Nobody can be moved in the past, so a backdated one hurries to end on time. */
export const dashPart: Part = {
  isIn: ({ dash }) => dash !== undefined,
  describe: ({ dash }) => ({ dash }),

  onStart(world, swing) {
    const { attack, source, angle, startAt, id } = swing;
    const { distance: full, durationMs: fullMs } = attack.dash!;
    const distance = upToTouching(full, gapToTarget(world, swing));
    const durationMs = distance === full ? fullMs : (fullMs * distance) / full;
    const leftMs = Math.max(startAt + durationMs - world.now, Math.min(durationMs, SHORTEST_CATCH_UP_MS));
    const cause = { source: source.id, attack: attack.name, swing: id };
    swing.dash = push(world, source.body, { angle, distance, durationMs: leftMs }, cause, swing.seq);
    if (!swing.dash) return;
    // A wall may have cut it short.
    const onTimeMs = ((swing.dash.toAt - world.now) * durationMs) / (leftMs || 1);
    swing.dashOnTime = { ...swing.dash, fromAt: startAt, toAt: startAt + Math.max(onTimeMs, 1) };
  },
};

function gapToTarget(
  world: World,
  { aim: { target }, source: { body }, startAt, aheadMs }: ActiveSwing,
): number {
  if (!target || target === body) return Infinity;
  const from = originAt(world, body, startAt, aheadMs);
  return gapTo(from, world.space.positionAt(target, startAt), target.radius) - body.radius;
}
