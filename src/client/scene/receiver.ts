import type { CombatEvent, CombatEvents, Outcome } from "../../protocol/events.ts";
import type { EnterSighting, LeaveSighting } from "../../protocol/sightings.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import { emitImpact } from "./impact.ts";
import { hitsOn, isBlocked } from "./pending-hits.ts";
import { AFTER_ALL, AT_ONCE, type Entry, type LandedHit } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";

type UnitEvent = Exclude<Extract<CombatEvent, { readonly unit: string }>, CombatEvents["spawn"]>;

/** Queues all that a snapshot holds, to be shown at `dueAt` with no events. */
export function receiveSnapshot(
  scene: Scene,
  { now, units, projectiles, zones = [] }: Snapshot,
  dueAt: number,
): void {
  for (const snapshot of units) {
    const unit = scene.units.enter(snapshot, now, dueAt);
    const { swing } = snapshot;
    if (swing && now < swing.at + swing.durationMs) scene.swings.add(unit, swing, dueAt);
  }
  for (const flight of projectiles) scene.projectiles.add(flight, dueAt);
  for (const area of zones) scene.zones.add(area, dueAt);
}

/** Queues the changes that an event makes. */
export function receiveEvent(scene: Scene, event: CombatEvent): void {
  const cause = scene.pendingEntry((event as { causedBy?: number }).causedBy);
  switch (event.type) {
    case "spawn":
      scene.units.enter({ ...event, id: event.unit, alive: true }, event.at, event.at, event);
      return;
    case "launch":
      return scene.projectiles.add(event, firstSeenAt(event), event, cause);
    case "land":
      return scene.projectiles.receiveLand(event);
    case "miss":
      return receiveMiss(scene, event);
    case "pending":
      return receivePending(scene, event, cause);
    case "damage":
    case "heal":
    case "hit":
      return receiveHit(scene, event, cause);
    case "zone":
      return scene.zones.add(event, firstSeenAt(event), event, cause);
    case "zoneEnd":
      return scene.zones.receiveEnd(event, cause);
    case "custom":
      scene.enqueue({ event }, event.at, AFTER_ALL);
      return;
    default:
      return receiveUnitEvent(scene, event, cause);
  }
}

/**
 * A backdated launch or zone is shown from its start. One that comes into sight under fog, and so has no `seq`, is
 * shown from that moment.
 */
function firstSeenAt({ seq, at, startAt = at }: CombatEvents["launch" | "zone"]): number {
  return seq === 0 ? at : startAt;
}

function receiveUnitEvent(scene: Scene, event: UnitEvent, cause: Entry | undefined): void {
  const { units, swings } = scene;
  const unit = units.get(event.unit);
  if (!unit) return passOn(scene, event, event.at);
  switch (event.type) {
    case "remove":
      return units.leave(unit, event.at, event);
    case "death":
      return units.receiveDeath(unit, event, cause);
    case "revive":
      return units.receiveRevive(unit, event);
    case "teleport":
      return units.receiveTeleport(unit, event);
    case "maxHp":
      return units.receiveMaxHp(unit, event);
    case "status":
      return units.receiveStatus(unit, event, cause);
    case "swing":
      return swings.receiveSwing(unit, event);
    case "cancel":
      return swings.receiveCancel(unit, event);
    case "aim":
      return swings.receiveAim(unit, event);
    case "release":
      return swings.receiveRelease(unit, event);
    case "reload":
      return passOn(scene, event, event.startAt ?? event.at, unit.swingStart);
    case "push":
      unit.received.path.passThrough(event);
      return passOn(scene, event, event.at, cause);
    default:
      return event satisfies never;
  }
}

function receiveMiss(scene: Scene, event: CombatEvents["miss"]): void {
  const dueAt = event.impactAt ?? event.at;
  const settling = settlingOf(scene, event);
  if (settling) return void scene.enqueue({ event, show: settling.show }, AT_ONCE, [settling.after]);
  if (event.projectile !== undefined)
    return passOn(scene, event, dueAt, scene.projectiles.receiveMiss(event));
  const swing = scene.swings.receiveMiss(event);
  if (swing)
    scene.enqueue({ event, show: () => swing.showBeamEnd(scene, event.point, dueAt) }, dueAt, [swing.start]);
  else passOn(scene, event, dueAt, scene.zones.startOf(event.zone));
}

function receivePending(scene: Scene, event: CombatEvents["pending"], cause: Entry | undefined): void {
  const impact = receiveImpact(scene, event, cause);
  const unit = scene.units.get(event.target);
  if (unit) hitsOn(unit).receive(scene, event, impact);
  else passOn(scene, event, event.impactAt, impact);
}

/** For the outcome of a hit that the view has had as pending: the entry that it follows, and what it then changes. */
function settlingOf(scene: Scene, event: Outcome): { after: Entry; show: () => void } | undefined {
  const { settles } = event as { settles?: number };
  const hits = scene.units.received.get(event.target!)?.hits;
  const after =
    settles === undefined
      ? undefined
      : hits?.receiveOutcome(settles, event.type === "miss" || isBlocked(event));
  return after && { after, show: () => hits!.showOutcome(settles!) };
}

function receiveHit(scene: Scene, event: Exclude<Outcome, { type: "miss" }>, cause: Entry | undefined): void {
  // Lifesteal has no impact of its own: it shows with the damage that it came from.
  const isLifesteal = event.type === "heal" && event.lifesteal;
  const settling = settlingOf(scene, event);
  const after = settling?.after ?? (isLifesteal ? cause : receiveImpact(scene, event, cause));
  const dueAt = isLifesteal && after ? AT_ONCE : event.impactAt;
  const unit = scene.units.get(event.target);
  const show = () => {
    // If the player was wrongly predicted to stop this hit, its impact was left out, and fires now.
    const wasSkipped = !isLifesteal && unit?.hits?.takeSkipped(event);
    settling?.show();
    if (wasSkipped) emitImpact(scene, event, event.impactAt, event.point ?? unit!.drawn, event.target);
  };
  if (unit && event.type !== "hit") scene.units.receiveHpChange(unit, event, dueAt, after, show);
  else scene.enqueue({ event, show }, dueAt, [after, unit?.gate], unit?.pending);
}

/** Returns the entry that fires a hit's `impact`. The tick of a status has none, nor has the game's own `damage`. */
function receiveImpact(scene: Scene, hit: LandedHit, cause: Entry | undefined): Entry | undefined {
  if ((hit.swing ?? hit.projectile ?? hit.zone ?? hit.hit) === undefined) return undefined;
  const entry =
    hit.projectile === undefined ? scene.swings.receiveHit(hit, cause) : scene.projectiles.receiveHit(hit);
  if (entry) return entry;
  const target = scene.units.get(hit.target);
  if (!target && !hit.point) return undefined;
  // The view knows no swing or projectile for this hit. It may be a zone's tick, or a blow from `fire`.
  const show = () => emitImpact(scene, hit, hit.impactAt, hit.point ?? target!.drawn, hit.target);
  return scene.enqueue({ show }, hit.impactAt, [scene.zones.startOf(hit.zone)]);
}

/** Handlers get the event in its time, although it changes nothing that is drawn. */
function passOn(scene: Scene, event: CombatEvent, dueAt: number, after?: Entry): void {
  scene.enqueue({ event }, dueAt, [after]);
}

/** Queues a unit's coming into sight, whole, or its going out of it. */
export function receiveSighting(scene: Scene, sighting: EnterSighting | LeaveSighting): void {
  const { at } = sighting;
  if (sighting.type === "enter") {
    const { id, swing } = sighting.unit;
    const unit = scene.units.enter(sighting.unit, at, at);
    if (swing) scene.swings.add(unit, swing, at);
    // The event is queued last, so that its handlers find the swing too.
    const event = { type: "enter", seq: 0, at, unit: id } as const;
    scene.enqueue({ event }, at, [unit.gate], unit.pending);
    return;
  }
  const unit = scene.units.get(sighting.unit);
  if (!unit) return;
  // The later hits of the unit's swing will arrive as hits from the fog, with impacts of their own.
  for (const impact of unit.received.swing?.impacts ?? []) if (impact.at > at) impact.resolved = true;
  scene.units.leave(unit, at, { type: "leave", seq: 0, at, unit: sighting.unit });
}
