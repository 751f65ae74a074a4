// The zones that act when a unit enters. In each step they are swept against the units' strides, as projectiles are.
import { roundUp } from "../../shared/flight/trajectory.ts";
import { distance, EPSILON } from "../../shared/geometry.ts";
import { reaches } from "../hits/area.ts";
import type { Body } from "../model/body.ts";
import { timer } from "../model/tasks.ts";
import type { ActiveZone, Entering } from "../model/zone.ts";
import { firstOverlap, stillHolds } from "../space/overlap.ts";
import { boxOf, pathOfZone } from "../space/zone-index.ts";
import type { World } from "../world/world.ts";
import { actOn, areaOf } from "./ticks.ts";

/** If a zone has had no effect on a unit in it, as with healing at full HP, it tries again after this long. */
const RETRY_MS = 50;
/** Two numbers below this fit into one timer's `order`. */
const ORDERS = 2 ** 25;

/** Schedules the entries into a zone for the rest of the step. A unit that is in it when it begins enters at once. */
export function planEntriesInto(world: World, zone: ActiveZone): void {
  const { space, now } = world;
  for (const body of zone.inside?.keys() ?? []) if (hasLeft(world, zone, body)) zone.inside!.delete(body);
  const { minX, minY, maxX, maxY } = boxOf(zone);
  for (const body of space.indexFrom(now).search(minX, minY, maxX, maxY)) planEntry(world, zone, body);
}

/** Schedules the entries into zones of a body that appears, grows or changes its course in the middle of a step. */
export function planEntriesOf(world: World, body: Body): void {
  if (world.traps.size === 0) return;
  const { fromX, fromY, toX, toY } = body.stride;
  for (const zone of world.traps.along({ fromX, fromY, toX, toY, pad: body.radius + EPSILON }))
    planEntry(world, zone, body);
}

function hasLeft(world: World, zone: ActiveZone, body: Body): boolean {
  const { centre, radius, time } = areaOf(world, zone, world.now);
  return !body.alive || distance(centre, world.space.positionAt(body, time)) > radius + body.radius + EPSILON;
}

function planEntry(world: World, zone: ActiveZone, body: Body): void {
  if (zone.inside?.has(body)) return;
  const { space, now, horizon } = world;
  const path = space.pathOf(body, now);
  const at = firstOverlap(path, pathOfZone(space, zone, now), zone.area.radius + body.radius, now, horizon);
  if (at === Infinity) return;
  const contact = {
    body,
    at,
    position: path.positionAt(at),
    placement: body.placement,
    turns: body.stride.turns,
  };
  scheduleEntry(world, { zone, contact }, Math.max(roundUp(at), now));
}

/** The entries of one ms run by unit, and those of one unit by zone, the oldest first. */
function scheduleEntry({ agenda }: World, entering: Entering, at: number): void {
  const order = (entering.contact.body.serial % ORDERS) * ORDERS + (entering.zone.area.id % ORDERS);
  agenda.schedule(timer("zoneEntry", entering, order), at);
}

export function enterZone(world: World, { zone, contact, isRetry }: Entering): void {
  const { body, position } = contact;
  if (isRetry) {
    if (zone.inside!.get(body) === world.now && zone.inside!.delete(body)) planEntriesOf(world, body);
    return;
  }
  if (!world.traps.has(zone) || zone.inside?.has(body) || !stillHolds(contact)) return;
  if (!reaches(world, areaOf(world, zone, world.now), body, position)) return;
  const retryAt = actOn(world, zone, body, world.now) ? Infinity : world.now + RETRY_MS;
  (zone.inside ??= new Map()).set(body, retryAt);
  if (retryAt < Infinity) scheduleEntry(world, { zone, contact, isRetry: true }, retryAt);
}
