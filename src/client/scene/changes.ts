import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type { Traits } from "../../protocol/snapshot.ts";
import type { Fields } from "../../shared/fields.ts";
import type { HitTimes } from "../../shared/fighter/timing.ts";
import type { PositionHistory } from "../../shared/position-history.ts";
import type { SightEvent } from "./picture.ts";
import type { Impact } from "./impact.ts";
import type { QueueEntry } from "./presentation-queue.ts";
import type { ProjectileImpact, SceneProjectile } from "./projectile.ts";
import type { SceneSwing } from "./swing.ts";
import type { DrawnStatus, SceneUnit } from "./unit.ts";
import type { SceneZone } from "./zones.ts";

/** An event that changes a unit's HP. */
export type HpEvent = CombatEvents["damage" | "heal"];
/** Any outcome but a miss. */
export type LandedHit = HpEvent | CombatEvents["hit"];

type ShownEvent = CombatEvent | SightEvent<"enter"> | SightEvent<"leave">;

/**
 * Everything that can wait in a scene's queue. `presenter.ts` shows each type. Handlers get a change's `event`
 * right after it is shown; one that comes from a snapshot or a patch has none.
 */
export type Change = { readonly event?: ShownEvent } & Readonly<
  | { type: "enter"; unit: SceneUnit }
  | { type: "leave"; unit: SceneUnit }
  | { type: "hp"; unit: SceneUnit; by: number; isLethal: boolean; absorbed: readonly ShieldShare[] }
  | { type: "death"; unit: SceneUnit }
  | { type: "revive"; unit: SceneUnit; hp: number; path: PositionHistory }
  | { type: "teleport"; unit: SceneUnit; path: PositionHistory }
  | { type: "maxHp"; unit: SceneUnit; maxHp: number }
  | { type: "status"; unit: SceneUnit; name: string; status: DrawnStatus }
  | { type: "traits"; unit: SceneUnit; traits: Traits }
  | { type: "vitals"; unit: SceneUnit; vitals: Vitals }
  | { type: "fields"; unit: SceneUnit; fields: Fields }
  | { type: "swing"; swing: SceneSwing; event: CombatEvents["swing"] | undefined }
  | { type: "aim"; unit: SceneUnit; swing: SceneSwing | undefined; event: CombatEvents["aim"] }
  | { type: "release"; swing: SceneSwing; times: HitTimes }
  | { type: "swingMiss"; swing: SceneSwing; event: CombatEvents["miss"] }
  | { type: "zone"; zone: SceneZone }
  | { type: "zoneEnd"; zone: SceneZone; event: CombatEvents["zoneEnd"] }
  | { type: "cancel"; unit: SceneUnit; swingId: number }
  | { type: "launch"; projectile: SceneProjectile }
  | { type: "land"; projectile: SceneProjectile; event: CombatEvents["land"] }
  | { type: "swingImpact"; swing: SceneSwing; impact: Impact; hit: LandedHit; target: SceneUnit | undefined }
  | { type: "projectileImpact"; projectile: SceneProjectile; impact: ProjectileImpact }
  // A hit with no swing or projectile that the view knows: a zone's tick, say, or a blow from `fire`.
  | { type: "bareImpact"; hit: LandedHit; target: SceneUnit | undefined }
  // Nothing that is drawn changes.
  | { type: "eventOnly"; event: ShownEvent }
>;

/** A status, and how much of a hit its shield took. */
export type ShieldShare = readonly [DrawnStatus, number];

/** A unit's HP and statuses as a whole, taken from state. */
export interface Vitals {
  readonly hp: number;
  readonly maxHp: number;
  readonly statuses: readonly (readonly [string, DrawnStatus])[];
}

export type Entry = QueueEntry<Change>;
