export { CombatError } from "../shared/combat-error.ts";
export type { CombatEvent, CombatEvents } from "../protocol/events.ts";
export { projectilePosition } from "../shared/trajectory.ts";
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
} from "./picture.ts";
export type { ViewCommand } from "./prediction/commands.ts";
export type { OrderStamp, ViewOrder } from "./prediction/orders.ts";
export type { StateShape } from "../protocol/snapshot.ts";
export { ReplayView, type ReplayViewOptions } from "./replay/replay-view.ts";
export type { View } from "./view.ts";
