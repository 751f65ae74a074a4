import type { Cause } from "../../protocol/events.ts";
import type { Swing } from "../../shared/fighter/state.ts";
import type { Body } from "../model/body.ts";
import type { Dash } from "../model/push.ts";
import type { ActiveSwing } from "../model/swing.ts";
import type { World } from "../world/world.ts";
import { announcePush, endPush, push } from "./pushes.ts";

/** What is left of a backdated dash takes at least this long, so that it is drawn as a move and not as a jump. */
const SHORTEST_CATCH_UP_MS = 50;

/**
 * Pushes an attacker along its aim. A unit cannot be moved in the past, so a backdated dash moves faster in order to
 * end on time.
 */
export function beginDash(world: World, swing: ActiveSwing, distance: number, durationMs: number): void {
  const { now } = world;
  const { body } = swing.source;
  const { angle, startAt, frame } = swing.state;
  // The fighter has put this dash on the unit's input frames.
  if (frame !== undefined)
    return void announcePush(world, body, { angle, distance, durationMs }, causeOfDash(swing), swing.seq);
  const leftMs = Math.max(startAt + durationMs - now, Math.min(durationMs, SHORTEST_CATCH_UP_MS));
  const wanted = { angle, distance, durationMs: leftMs, isDash: true };
  const real = push(world, body, wanted, causeOfDash(swing), swing.seq);
  // A wall may have cut it short.
  const onTimeMs = real ? ((real.toAt - now) * durationMs) / (leftMs || 1) : 0;
  const pushes = real && {
    real,
    onTime: { ...real, fromAt: startAt, toAt: startAt + Math.max(onTimeMs, 1) },
  };
  body.dashes = body.dashes?.filter(({ until }) => until > now - world.historyMs) ?? [];
  body.dashes.push({ swing, until: now + Math.max(Math.round(leftMs), 1), pushes });
}

/** Stops a unit's dashes where it is, except that of the swing `spared`. Knockbacks go on. */
export function endDashes(
  world: World,
  body: Body,
  spared: Swing | undefined,
  causedBy: number | undefined,
): void {
  const goesOn = ({ swing, until }: Dash) => swing.state === spared || until <= world.now;
  for (const { swing, pushes } of body.dashes?.filter((dash) => !goesOn(dash)) ?? []) {
    const stop = { angle: swing.state.angle, distance: 0, durationMs: 0 };
    if (pushes) endPush(world, body, pushes.real);
    // A game that applies pushes itself is told by a push of no length.
    else if (world.rules.pushes === "game") push(world, body, stop, causeOfDash(swing), causedBy);
  }
  body.dashes = body.dashes?.filter(goesOn);
}

function causeOfDash({ source, attack, state }: ActiveSwing): Cause {
  return { source: source.id, attack: attack.name, swing: state.id };
}
