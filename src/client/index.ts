export { CombatError } from "../shared/combat-error.ts";
export type { CombatEvent, CombatEvents } from "../protocol/events.ts";
export { projectilePosition } from "../shared/trajectory.ts";
export type { Point } from "../shared/geometry.ts";
export type { AttackResult } from "../protocol/messages.ts";
export { CombatView, type CombatViewOptions } from "./combat-view.ts";
export type { ProjectileView, UnitView, ViewEvent, ViewEvents, ZoneView } from "./picture.ts";
export { ReplayView, type ReplayViewOptions } from "./replay/replay-view.ts";
export type { View } from "./view.ts";
