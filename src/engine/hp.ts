import type { Cause, DamageEvent, HealEvent, MissEvent } from "../protocol/events.ts";
import type { Writable } from "../shared/writable.ts";
import type { Body, Source } from "./body.ts";
import { die, noteHurt } from "./death.ts";
import type { Attack } from "./rules.ts";
import type { World } from "./world.ts";

/** One hit on its way to a unit. */
export interface Blow {
  readonly cause: Cause;
  readonly source?: Source;
  readonly attack?: Attack;
  readonly amount: number;
  readonly heals?: boolean;
  readonly damageType?: string;
  readonly impactAt: number;
  readonly flushed?: boolean;
  /** For a unit that splash reached: the share of the amount that is left there. */
  readonly splashShare?: number;
}

/** The blow behind a write to `unit.hp`: it has no cause. */
export function plainBlow(world: World): Blow {
  return { cause: {}, amount: 0, impactAt: world.now };
}

/** Takes HP, and lets the unit die if that was its last. */
export function loseHp(world: World, body: Body, amount: number, blow: Blow): void {
  takeHp(world, body, amount, blow, 0, false);
  if (body.hp === 0) die(world, body, blow.source);
}

/** The caller must let the unit die if its HP is then 0. */
export function takeHp(
  world: World,
  body: Body,
  amount: number,
  blow: Blow,
  absorbed: number,
  crit: boolean,
): DamageEvent {
  const lost = Math.min(amount, body.hp);
  changeHp(body, -lost);
  if (lost > 0 && blow.source) noteHurt(world, body, blow.source);
  const event: Writable<DamageEvent> = {
    type: "damage",
    seq: 0,
    at: 0,
    target: body.id,
    amount: lost,
    absorbed,
    overkill: amount - lost,
    crit,
    flushed: blow.flushed ?? false,
    hp: body.hp,
    impactAt: blow.impactAt,
    ...blow.cause,
  };
  if (blow.damageType !== undefined) event.damageType = blow.damageType;
  if (blow.splashShare !== undefined) event.splash = true;
  return world.emit(event);
}

export function gainHp(
  world: World,
  body: Body,
  amount: number,
  blow: Blow,
  mark?: "crit" | "lifesteal",
): HealEvent {
  const gained = Math.min(amount, body.maxHp - body.hp);
  changeHp(body, gained);
  const event: Writable<HealEvent> = {
    type: "heal",
    seq: 0,
    at: 0,
    target: body.id,
    amount: gained,
    hp: body.hp,
    impactAt: blow.impactAt,
    ...blow.cause,
  };
  if (mark) event[mark] = true;
  if (blow.flushed) event.flushed = true;
  if (blow.splashShare !== undefined) event.splash = true;
  return world.emit(event);
}

export function miss(
  world: World,
  cause: Cause,
  target: Body | undefined,
  reason: string,
  impactAt = world.now,
): MissEvent {
  const event: Writable<MissEvent> = { type: "miss", seq: 0, at: 0, reason, ...cause };
  if (target) event.target = target.id;
  if (impactAt !== world.now) event.impactAt = impactAt;
  return world.emit(event);
}

/** By difference, so that a write to `unit.hp` that has yet to be read is not lost. */
function changeHp(body: Body, by: number): void {
  body.hp += by;
  body.unit.hp += by;
}
