import type { Cause } from "../../protocol/events.ts";
import { gapTo, upToTouching } from "../../shared/reach.ts";
import { originAt } from "../attacks/backdating.ts";
import type { ActiveSwing } from "../attacks/swing.ts";
import type { World } from "../core/world.ts";
import { endPush, push } from "../space/pushes.ts";
import type { Body } from "../units/body.ts";
import type { Part } from "./part.ts";

/** What is left of a backdated dash takes at least this long, so that it is drawn as a move and not as a jump. */
const SHORTEST_CATCH_UP_MS = 50;

/** A swing's dash, and when it ends. */
export interface Dash {
  readonly swing: ActiveSwing;
  readonly until: number;
}

/** Pushes the attacker along its aim. Nobody can be moved in the past, so a backdated one hurries to end on time. */
export const dashPart: Part = {
  isIn: ({ dash }) => dash !== undefined,
  describe: ({ dash }) => ({ dash }),

  onStart(world, swing) {
    const { attack, source, angle, startAt } = swing;
    const { distance: full, durationMs: fullMs } = attack.dash!;
    const distance = upToTouching(full, gapToTarget(world, swing));
    const durationMs = distance === full ? fullMs : (fullMs * distance) / full;
    const leftMs = Math.max(startAt + durationMs - world.now, Math.min(durationMs, SHORTEST_CATCH_UP_MS));
    const { body } = source;
    swing.dash = push(
      world,
      body,
      { angle, distance, durationMs: leftMs, isDash: true },
      causeOfDash(swing),
      swing.seq,
    );
    body.dashes = body.dashes?.filter(({ until }) => until > world.now) ?? [];
    body.dashes.push({ swing, until: world.now + Math.max(Math.round(leftMs), 1) });
    if (!swing.dash) return;
    // A wall may have cut it short.
    const onTimeMs = ((swing.dash.toAt - world.now) * durationMs) / (leftMs || 1);
    swing.dashOnTime = { ...swing.dash, fromAt: startAt, toAt: startAt + Math.max(onTimeMs, 1) };
  },
};

/** Stops a unit's dashes where it is, except that of the swing `sparedId`. Knockbacks go on. */
export function endDashes(world: World, body: Body, causedBy?: number, sparedId?: number): void {
  if (!body.dashes) return;
  for (const { swing, until } of body.dashes) {
    if (swing.id === sparedId || until <= world.now) continue;
    if (swing.dash) endPush(world, body, swing.dash);
    // A game that applies pushes itself is told by a push of no length.
    else if (world.rules.pushes === "game")
      push(world, body, { angle: swing.angle, distance: 0, durationMs: 0 }, causeOfDash(swing), causedBy);
    swing.dash = swing.dashOnTime = undefined;
  }
  body.dashes = body.dashes.filter(({ swing }) => swing.id === sparedId);
}

function causeOfDash({ source, attack, id }: ActiveSwing): Cause {
  return { source: source.id, attack: attack.name, swing: id };
}

function gapToTarget(
  world: World,
  { aim: { target }, source: { body }, startAt, aheadMs }: ActiveSwing,
): number {
  if (!target || target === body) return Infinity;
  const from = originAt(world, body, startAt, aheadMs);
  return gapTo(from, world.space.positionAt(target, startAt), target.radius) - body.radius;
}
