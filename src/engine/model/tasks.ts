import { IDLE, type Scheduled } from "../structures/agenda.ts";
import type { Body } from "./body.ts";
import type { ActiveProjectile, ClaimRecord } from "./projectile.ts";
import type { ActiveStatus } from "./status.ts";
import type { ActiveSwing } from "./swing.ts";
import type { ActiveZone, Entering } from "./zone.ts";

/** The order of what happens within one ms. */
export const Phase = {
  movement: 0,
  statusTick: 1,
  zoneEntry: 2,
  statusExpiry: 3,
  hit: 4,
  newSwing: 5,
  pendingCheck: 6,
} as const;

/** Within a phase, tasks run by `order`. */
export function rankOf(phase: number, order: number): number {
  return phase * 2 ** 50 + order;
}

/** All that can be on the agenda. */
export type Task = ActiveSwing | ActiveProjectile | ActiveZone | Timer;

/** By type of timer, what it is about. */
interface Subjects {
  retry: Body;
  pushEnd: Body;
  pendingCheck: Body;
  statusTick: ActiveStatus;
  statusExpiry: ActiveStatus;
  zoneEntry: Entering;
  claimDeadline: ClaimRecord;
  /** A projectile's id. */
  claimForgetting: number;
}

const PHASES: Record<keyof Subjects, number> = {
  pushEnd: Phase.movement,
  retry: Phase.newSwing,
  pendingCheck: Phase.pendingCheck,
  statusTick: Phase.statusTick,
  statusExpiry: Phase.statusExpiry,
  zoneEntry: Phase.zoneEntry,
  claimDeadline: Phase.hit,
  claimForgetting: Phase.hit,
};

/** A task that is only a type and a subject. `loop/tasks.ts` says what each type does. */
export type Timer<Type extends keyof Subjects = keyof Subjects> = {
  [T in Type]: Scheduled & { readonly type: T; readonly subject: Subjects[T] };
}[Type];

/** Timers of one phase that fall in the same ms run by `order`. */
export function timer<Type extends keyof Subjects>(
  type: Type,
  subject: Subjects[Type],
  order: number,
): Timer<Type> {
  return { type, subject, dueAt: IDLE, rank: rankOf(PHASES[type], order) };
}
