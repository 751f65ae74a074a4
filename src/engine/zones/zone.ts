import type { ZoneArea, ZoneEvent } from "../../protocol/events.ts";
import { roundPoint } from "../../protocol/precision.ts";
import type { CombatZone } from "../../schema/zone.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Attack } from "../config/attack.ts";
import { IDLE, Phase, rankOf, type Scheduled } from "../core/agenda.ts";
import type { World } from "../core/world.ts";
import { causeOf } from "../damage/hit.ts";
import { miss } from "../damage/outcomes.ts";
import type { Landing } from "../parts/part.ts";
import type { Entry } from "../sync/reused-entries.ts";
import type { Body } from "../units/body.ts";
import type { Source } from "../units/source.ts";

/** The engine's side of a zone. It is on the agenda for its next tick, or for its end. */
export class ActiveZone implements Scheduled {
  readonly type = "zone";
  dueAt = IDLE;
  readonly rank: number;

  readonly area: ZoneArea;
  readonly attack: Attack;
  readonly source: Source | undefined;
  /** The body that it stays on. */
  readonly bearer: Body | undefined;
  /** The time of its latest tick, or of its start. */
  tickedAt: number;
  /** How long the auras that it replaced had waited for a tick. It is 0 once it has waited for one itself. */
  inheritedMs = 0;
  /** Its copy in the schema. */
  entry: Entry<CombatZone> | undefined;

  constructor(area: ZoneArea, { attack, source }: Landing["use"], bearer: Body | undefined) {
    this.rank = rankOf(Phase.statusTick, area.id);
    this.area = area;
    this.attack = attack;
    this.source = source;
    this.bearer = bearer;
    this.tickedAt = area.at;
  }

  centreAt(world: World, time: number): Point {
    return this.bearer ? world.space.positionAt(this.bearer, time) : this.area;
  }
}

/** Past `limits.zones` there is a `miss` in its place. */
export function addZone(
  world: World,
  { use, cause, point, time, causedBy }: Landing,
  bearer: Body | undefined,
): void {
  const { attack, source } = use;
  const replaced = bearer && auraOn(bearer, use);
  if (replaced) endZone(world, replaced, "replaced", causedBy);
  if (world.zones.size >= world.rules.limits.zones) {
    miss(
      world,
      { cause: { ...causeOf(source, attack), zone: ++world.lastId }, impactAt: time, causedBy },
      bearer,
      "limit",
    );
    return;
  }
  const { radius, durationMs, everyMs } = attack.zone!;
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
  const event: Writable<ZoneEvent> = { type: "zone", seq: 0, ...area };
  if (cause.swing !== undefined) event.swing = cause.swing;
  if (time < world.now) event.startAt = time;
  world.emit(event, causedBy);

  const zone = new ActiveZone(area, use, bearer);
  world.zones.set(area.id, zone);
  if (bearer) (bearer.auras ??= new Set()).add(zone);
  zone.entry = world.writer.addZone(area);
  if (replaced) inheritWait(zone, replaced);
  scheduleZone(world, zone);
}

/** The aura that a source has on a body from an attack. */
function auraOn(bearer: Body, { attack, source }: Landing["use"]): ActiveZone | undefined {
  for (const zone of bearer.auras ?? [])
    if (zone.attack.name === attack.name && zone.source?.id === source?.id) return zone;
  return undefined;
}

/** An aura that is cast more often than it ticks would never act. So it acts at once when the waits add up to a tick. */
function inheritWait(zone: ActiveZone, replaced: ActiveZone): void {
  const { at, everyMs } = zone.area;
  zone.inheritedMs = replaced.inheritedMs + Math.max(at - replaced.tickedAt, 0);
  if (zone.inheritedMs < everyMs) return;
  zone.inheritedMs %= everyMs;
  zone.tickedAt -= everyMs;
}

export function scheduleZone(world: World, zone: ActiveZone): void {
  const { everyMs, until } = zone.area;
  world.agenda.schedule(zone, Math.max(Math.min(zone.tickedAt + everyMs, until), world.now));
}

export function endZone(world: World, zone: ActiveZone, reason: string, causedBy?: number): void {
  const { area, bearer, entry } = zone;
  world.agenda.cancel(zone);
  world.zones.delete(area.id);
  bearer?.auras!.delete(zone);
  if (entry) world.writer.removeZone(entry);
  world.emit({ type: "zoneEnd", seq: 0, at: 0, zone: area.id, reason }, causedBy);
}

/** The zones that stay on a body end when it dies or is removed. */
export function endAuras(world: World, body: Body, causedBy: number): void {
  for (const zone of body.auras ?? []) endZone(world, zone, "target-lost", causedBy);
}
