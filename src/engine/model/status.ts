import type { Status } from "../../shared/fighter/state.ts";
import type { StatusRule } from "../config/status.ts";
import type { Body } from "./body.ts";
import type { Source } from "./hit.ts";
import { timer, type Timer } from "./tasks.ts";

/** The engine's side of a status on a unit. */
export class ActiveStatus {
  readonly body: Body;
  /** The rule of the latest application, which may have had numbers of its own. */
  rule: StatusRule;
  /** Its stacks and its times, as the fighter keeps them. */
  state: Status;
  /** When the status was first applied, ignoring renewals. A guard's parry window starts at this time. */
  raisedAt: number;
  /** If a backdated swing applied the status, the time at which that order arrived. Otherwise `raisedAt`. */
  arrivedAt: number;
  /** The damage that it can still absorb. */
  shield = 0;
  /** Who applied it last, and is credited with its ticks. */
  source: Source | undefined;
  /** The time of its latest tick, or of its start. */
  tickedAt: number;
  readonly tick: Timer<"statusTick">;
  readonly expiry: Timer<"statusExpiry">;

  constructor(body: Body, rule: StatusRule, state: Status, serial: number) {
    this.body = body;
    this.rule = rule;
    this.state = state;
    this.raisedAt = this.arrivedAt = this.tickedAt = state.since;
    this.tick = timer("statusTick", this, serial);
    this.expiry = timer("statusExpiry", this, serial);
  }
}

/** What a unit's statuses do to a hit before its amount is worked out. Never changed, only replaced. */
export interface Defence {
  readonly invulnerable: boolean;
  readonly intangible: boolean;
  readonly guards: readonly Guard[];
}

/** A unit faced this way from `since` on. */
export interface Turn {
  readonly since: number;
  readonly facing: number;
}

export interface Guard extends NonNullable<StatusRule["guard"]> {
  readonly status: string;
  /** A hit before this time is parried. */
  readonly parryUntil: number;
}

/** A defence that a body had until a time. */
export interface PastDefence {
  readonly until: number;
  readonly defence: Defence;
}

/** A defensive status that a backdated swing gave its own unit. `hits/defence.ts` says which hits it stops. */
export interface LateDefence extends Pick<ActiveStatus, "rule" | "raisedAt" | "arrivedAt"> {
  readonly since: number;
  readonly until: number;
  /** When it would have ended if it had not been backdated. */
  lateUntil: number;
}

export const NO_DEFENCE: Defence = { invulnerable: false, intangible: false, guards: [] };
