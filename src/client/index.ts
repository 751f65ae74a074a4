export { CombatError } from "../shared/combat-error.ts";
export type { CombatEvent, CombatEvents } from "../protocol/events.ts";
export { projectilePosition } from "../shared/flight/trajectory.ts";
export type { Point } from "../shared/geometry.ts";
export type { AimOrder, AttackResult, Refusal, RefusalReason, StopResult } from "../protocol/messages.ts";
export { CombatView, type CombatViewOptions } from "./combat-view.ts";
export type { ViewMetrics } from "./metrics.ts";
export type { JoinedRoom } from "./net/room.ts";
export type {
  CooldownView,
  DrawingOptions,
  ImpactEvent,
  ProjectileView,
  ResetEvent,
  SightEvent,
  StatusView,
  SwingView,
  UnitView,
  ViewEvent,
  ViewEvents,
  ZoneView,
} from "./scene/picture.ts";
export type { OrderStamp, ViewCommand, ViewOrder } from "./prediction/commands.ts";
export type { CanAttackInput } from "./prediction/rules.ts";
export type { StateShape } from "../protocol/snapshot.ts";
export { ReplayView, type ReplayViewOptions } from "./replay-view.ts";
export type { View } from "./view.ts";
export type { Movement, MovingUnit, StepContext } from "../shared/movement/movement.ts";
