import type { ClaimRecord } from "../projectiles/claim-records.ts";
import type { ActiveStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { IDLE, Phase, rankOf, type Scheduled } from "./agenda.ts";

/** By type of timer, what it is about. */
interface Subjects {
  retry: Body;
  pushEnd: Body;
  statusTick: ActiveStatus;
  statusExpiry: ActiveStatus;
  claimDeadline: ClaimRecord;
  /** A projectile's id. */
  claimForgetting: number;
}

const PHASES: Record<keyof Subjects, number> = {
  pushEnd: Phase.movement,
  retry: Phase.newSwing,
  statusTick: Phase.statusTick,
  statusExpiry: Phase.statusExpiry,
  claimDeadline: Phase.hit,
  claimForgetting: Phase.hit,
};

/** A task that is only a type and a subject. `tasks.ts` says what each type does. */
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
