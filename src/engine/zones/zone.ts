import type { Cause, ZoneArea, ZoneEvent } from "../../protocol/events.ts";
import { roundPoint } from "../../protocol/precision.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import { causeOf } from "../hits/hit.ts";
import { miss } from "../hits/outcomes.ts";
import type { Body } from "../model/body.ts";
import type { AttackUse, Hit } from "../model/hit.ts";
import { ActiveZone } from "../model/zone.ts";
import type { World } from "../world/world.ts";

/** Where and when an attack has landed. `causedBy` is the `seq` of the event that shows it. */
interface Landing {
  readonly cause: Cause;
  readonly point: Point;
  readonly time: number;
  readonly causedBy: number;
}

/** Leaves an attack's zone where it has landed, whether or not it struck anyone there. */
export function leaveZone(world: World, use: AttackUse, landing: Landing): void {
  if (use.attack.zone?.follows === false) addZone(world, use, landing, undefined);
}

/** Leaves an attack's aura on a unit that it has struck. */
export function leaveAura(world: World, bearer: Body, hit: Hit, causedBy: number): void {
  const { attack, source, cause, splash, time = world.now } = hit;
  if (!attack || splash) return;
  const point = world.space.positionAt(bearer, time);
  addZone(world, { attack, source }, { cause, point, time, causedBy }, bearer);
}

/** Creates a zone, or raises a `miss` instead if `limits.zones` has been reached. */
function addZone(
  world: World,
  use: AttackUse,
  { cause, point, time, causedBy }: Landing,
  bearer: Body | undefined,
): void {
  const { attack, source } = use;
  const replaced = bearer && auraOn(bearer, use);
  if (replaced) endZone(world, replaced, "replaced", causedBy);
  if (world.zones.size >= world.rules.limits.zones) {
    const refused = { ...causeOf(source, attack), zone: ++world.lastId };
    return void miss(world, { cause: refused, impactAt: time, causedBy }, bearer, "limit");
  }
  const { radius, durationMs, everyMs, blocksProjectiles, hidden } = attack.zone!;
  const area: Writable<ZoneArea> = {
    id: ++world.lastId,
    source: source?.id ?? "",
    attack: attack.name,
    ...roundPoint(point),
    radius,
    at: time,
    until: time + durationMs,
    everyMs,
  };
  if (bearer) area.follows = bearer.id;
  if (blocksProjectiles) area.blocksProjectiles = true;
  if (hidden) area.hidden = true;
  const event: Writable<ZoneEvent> = { type: "zone", seq: 0, ...area };
  if (cause.swing !== undefined) event.swing = cause.swing;
  if (time < world.now) event.startAt = time;
  const zone = new ActiveZone(area, use, bearer);
  world.zones.set(area.id, zone);
  if (bearer) (bearer.auras ??= new Set()).add(zone);
  world.emit(event, causedBy);
  if (replaced && everyMs > 0) inheritWait(zone, replaced);
  zone.inside = replaced?.inside;
  scheduleZone(world, zone);
  world.reactions.zoneBegan(world, zone);
}

/** The aura that a source has on a body from an attack. */
function auraOn(bearer: Body, { attack, source }: AttackUse): ActiveZone | undefined {
  for (const zone of bearer.auras ?? [])
    if (zone.attack.name === attack.name && zone.source?.id === source?.id) return zone;
  return undefined;
}

/**
 * An aura that is cast again more often than it ticks would never tick. So the new aura inherits the time that the old
 * one had waited, and ticks at once when that adds up to `everyMs`.
 */
function inheritWait(zone: ActiveZone, replaced: ActiveZone): void {
  const { at, everyMs } = zone.area;
  zone.inheritedMs = replaced.inheritedMs + Math.max(at - replaced.tickedAt, 0);
  if (zone.inheritedMs < everyMs) return;
  zone.inheritedMs %= everyMs;
  zone.tickedAt -= everyMs;
}

export function scheduleZone(world: World, zone: ActiveZone): void {
  const { everyMs, until } = zone.area;
  world.agenda.schedule(zone, Math.max(Math.min(zone.tickedAt + (everyMs || Infinity), until), world.now));
}

export function endZone(world: World, zone: ActiveZone, reason: string, causedBy?: number): void {
  const { area, bearer } = zone;
  world.emit({ type: "zoneEnd", seq: 0, at: 0, zone: area.id, reason }, causedBy);
  world.agenda.cancel(zone);
  world.zones.delete(area.id);
  world.barriers.delete(zone);
  world.traps.delete(zone);
  bearer?.auras!.delete(zone);
}

/** The zones that stay on a body end when it dies or is removed. */
export function endAuras(world: World, body: Body, causedBy: number): void {
  for (const zone of body.auras ?? []) endZone(world, zone, "target-lost", causedBy);
}
