import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { Entry, HpEvent } from "./changes.ts";
import { AT_ONCE } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";

type UnitEvent = Exclude<
  Extract<CombatEvent, { readonly unit: string }>,
  CombatEvents["spawn" | "aim" | "release" | "reload" | "push"]
>;

/** Queues all that a snapshot holds, to be shown at `dueAt` with no events. */
export function receiveSnapshot(scene: Scene, { now, units, projectiles }: Snapshot, dueAt: number): void {
  for (const snapshot of units) {
    const unit = scene.units.enter(snapshot, now, dueAt);
    const { swing } = snapshot;
    if (swing && now < swing.at + swing.durationMs) scene.swings.add(unit, swing, dueAt);
  }
  for (const flight of projectiles) scene.projectiles.add(flight, dueAt);
}

/** Queues the changes that an event makes. `causedBy` is the `seq` of the event that brought it about. */
export function receiveEvent(scene: Scene, event: CombatEvent, causedBy: number | undefined): void {
  switch (event.type) {
    case "spawn":
      scene.units.enter({ ...event, id: event.unit, alive: true }, event.at, event.at, event);
      return;
    case "launch":
      return scene.projectiles.add(event, event.startAt ?? event.at, event);
    case "land":
      return scene.projectiles.receiveLand(event);
    case "miss": {
      const origin = (event.projectile === undefined ? scene.swings : scene.projectiles).receiveMiss(event);
      return passOn(scene, event, event.impactAt ?? event.at, origin);
    }
    case "damage":
    case "heal":
      return receiveHpEvent(scene, event, causedBy);
    case "hit":
    case "aim":
    case "release":
    case "reload":
    case "push":
    case "zone":
    case "zoneEnd":
    case "custom":
      return passOn(scene, event, event.at);
    default:
      return receiveUnitEvent(scene, event, scene.pendingEntry(causedBy));
  }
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
    default:
      return event satisfies never;
  }
}

function receiveHpEvent(scene: Scene, event: HpEvent, causedBy: number | undefined): void {
  // Lifesteal has no impact of its own: it shows with the damage that it came from.
  const isLifesteal = event.type === "heal" && event.lifesteal;
  const after = isLifesteal ? scene.pendingEntry(causedBy) : receiveImpact(scene, event, causedBy);
  const dueAt = isLifesteal && after ? AT_ONCE : event.impactAt;
  const unit = scene.units.get(event.target);
  if (unit) scene.units.receiveHpChange(unit, event, dueAt, after);
  else passOn(scene, event, dueAt, after);
}

/** Returns the entry that fires a hit's `impact`. A change of HP with no swing or projectile has none. */
function receiveImpact(scene: Scene, hit: HpEvent, causedBy: number | undefined): Entry | undefined {
  if (hit.swing === undefined && hit.projectile === undefined) return undefined;
  const entry =
    hit.projectile === undefined
      ? scene.swings.receiveHit(hit, scene.pendingEntry(causedBy))
      : scene.projectiles.receiveHit(hit, causedBy);
  if (entry) return entry;
  const target = scene.units.get(hit.target);
  return target && scene.enqueue({ type: "bareImpact", hit, target }, hit.impactAt);
}

/** Handlers get the event in its time, although it changes nothing that is drawn. */
function passOn(scene: Scene, event: CombatEvent, dueAt: number, after?: Entry): void {
  scene.enqueue({ type: "eventOnly", event }, dueAt, [after]);
}
