import { addCause } from "../../protocol/cause.ts";
import type {
  DamageEvent,
  HealEvent,
  HitEvent,
  MissEvent,
  Outcome,
  PendingEvent,
} from "../../protocol/events.ts";
import type { HitResult } from "../../protocol/messages.ts";
import { roundPoint } from "../../protocol/precision.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { HurtLog } from "../structures/hurt-log.ts";
import type { World } from "../world/world.ts";

// The outcomes of a hit, each with its event: damage, healing, a touch and a miss.

/** Takes HP and raises `damage`. The caller must call `die` if the unit's HP is then 0. */
export function takeHp(
  world: World,
  body: Body,
  amount: number,
  hit: Hit,
  { absorbed, crit, guarded } = { absorbed: 0, crit: false, guarded: false },
): DamageEvent {
  const lost = Math.min(amount, body.hp);
  body.hp -= lost;
  if (lost > 0 && hit.source) (body.hurts ??= new HurtLog()).add(hit.source.id, world.now);
  const event: Writable<DamageEvent> = {
    type: "damage",
    seq: 0,
    at: 0,
    target: body.id,
    amount: lost,
    absorbed,
    overkill: amount - lost,
    crit,
    flushed: hit.flushed ?? false,
    hp: body.hp,
    impactAt: hit.impactAt,
  };
  if (guarded) event.guarded = true;
  if (hit.damageType !== undefined) event.damageType = hit.damageType;
  return emitOutcome(world, event, hit);
}

export function gainHp(
  world: World,
  body: Body,
  amount: number,
  hit: Hit,
  mark?: "crit" | "lifesteal",
): HealEvent {
  const gained = Math.min(amount, body.maxHp - body.hp);
  body.hp += gained;
  const { id: target, hp } = body;
  const { impactAt } = hit;
  const event: Writable<HealEvent> = { type: "heal", seq: 0, at: 0, target, amount: gained, hp, impactAt };
  if (mark) event[mark] = true;
  return emitOutcome(world, event, hit);
}

/** A hit that neither hurts nor heals, on a unit or on the ground. */
export function touch(world: World, hit: Hit, target: Body | undefined): HitEvent {
  const event: Writable<HitEvent> = { type: "hit", seq: 0, at: 0, impactAt: hit.impactAt };
  if (target) event.target = target.id;
  return emitOutcome(world, event, hit);
}

export function announcePending(world: World, { id: target }: Body, amount: number, hit: Hit): PendingEvent {
  const event: Writable<PendingEvent> = {
    type: "pending",
    seq: 0,
    at: 0,
    target,
    amount,
    impactAt: hit.impactAt,
  };
  return emitOutcome(world, event, hit);
}

function emitOutcome<Event extends Writable<DamageEvent | HealEvent | HitEvent | PendingEvent>>(
  world: World,
  event: Event,
  hit: Hit,
): Event {
  addCause(event, hit.cause);
  if (hit.flushed) Object.assign(event, { flushed: true });
  if (hit.settles !== undefined) Object.assign(event, { settles: hit.settles });
  if (hit.splash) event.splash = true;
  if (hit.point) event.point = roundPoint(hit.point);
  return world.emit(event, hit.causedBy);
}

export function miss(
  world: World,
  {
    cause,
    impactAt,
    point,
    causedBy,
    settles,
  }: Pick<Hit, "cause" | "impactAt" | "point" | "causedBy" | "settles">,
  target: Body | undefined,
  reason: string,
): MissEvent {
  const event: Writable<MissEvent> = { type: "miss", seq: 0, at: 0, reason };
  addCause(event, cause);
  if (target) event.target = target.id;
  if (point) event.point = roundPoint(point);
  if (impactAt !== world.now) event.impactAt = impactAt;
  if (settles !== undefined) event.settles = settles;
  return world.emit(event, causedBy);
}

/** What a hit did, as its dealer is told. */
export function resultOf(outcome: Outcome, target: Body): HitResult {
  const { amount, hp } = "hp" in outcome ? outcome : { amount: 0, hp: target.hp };
  return { amount, hp, killed: hp === 0, seq: outcome.seq };
}
