import type { Cause } from "../../protocol/events.ts";
import { ofFrame } from "../../shared/arrays.ts";
import { chargedMultiplier } from "../../shared/fighter/timing.ts";
import { MOTIONS } from "../../shared/flight/motions.ts";
import type { Writable } from "../../shared/writable.ts";
import { amountOfFrame } from "../config/amount.ts";
import type { Attack } from "../config/attack.ts";
import type { Hit, HitFrame, Source } from "../model/hit.ts";

export function causeOf(source: Source | undefined, { name }: Attack): Cause {
  return source ? { source: source.id, attack: name } : { attack: name };
}

/** A hit of an attack's hit frame, for the caller to complete. */
export function hitOf(frame: HitFrame, cause: Cause, impactAt: number, time: number): Writable<Hit> {
  const { attack, source, origin, radius, angle, index, charge } = frame;
  const amount = amountOfFrame(attack.amount, index);
  return {
    cause,
    source,
    attack,
    amount,
    heals: attack.heals,
    isFriendly: attack.isFriendly,
    share: attack.charge ? chargedMultiplier(attack.charge.damage, charge) : 1,
    damageType: attack.damageType,
    effects: ofFrame(attack.effects, index),
    struck: frame.struck,
    frame: index,
    pushed: attack.knockback && (frame.pushed ??= new Set()),
    from: { x: origin.x, y: origin.y, radius, angle, isAttacker: true, isBlow: false },
    impactAt,
    time,
    isTelegraphed: isTelegraphed(frame),
    point: undefined,
    flushed: false,
    splash: false,
    causedBy: undefined,
  };
}

/** Whether a player can see a hit frame's hits coming: they fly, or they follow a windup that was not cut short by a flush. */
export function isTelegraphed({ attack, cause, index, causedBy }: HitFrame): boolean {
  if (attack.projectile && !MOTIONS[attack.projectile.motion].instant) return true;
  return (
    cause.swing !== undefined &&
    causedBy === undefined &&
    (index > 0 || attack.windupMs[0]! > 0 || attack.charge !== undefined)
  );
}
