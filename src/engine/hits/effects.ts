import type { DamageEvent } from "../../protocol/events.ts";
import { ownStatusTime } from "../../shared/fighter/hit-frames.ts";
import { hasAnyTag } from "../../shared/fighter/rules.ts";
import type { Effect } from "../config/effects.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { livingSource } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { wholeHealing } from "./amounts.ts";
import { knockBack } from "./knockback.ts";
import { gainHp } from "./outcomes.ts";
import { applyStatus, clearStatuses } from "./statuses.ts";

/** Carries out the effects that follow from a hit's damage, even if that has killed. */
export function afterDamage(world: World, target: Body, hit: Hit, damage: DamageEvent): void {
  for (const effect of hit.effects ?? [])
    if (effect.type === "lifesteal") stealLife(world, target, hit, damage.amount * effect.share, damage.seq);
}

/** Carries out the effects on a unit that a hit has landed on, and that has survived it. */
export function afterLanding(world: World, target: Body, hit: Hit, causedBy: number | undefined): void {
  if (!hit.effects?.length) return;
  const { swing } = target.fighter;
  const { cause } = hit;
  const isOwn = cause.hit !== undefined && swing?.id === cause.swing && swing?.attack.kind !== "ranged";
  const since = swing && isOwn ? ownStatusTime(swing, cause.hit) : undefined;
  for (const effect of hit.effects) carryOut(world, target, hit, effect, causedBy, since);
}

/** `since` is the time of the hit frame, if the hit comes from the target's own swing. */
function carryOut(
  world: World,
  target: Body,
  hit: Hit,
  effect: Effect,
  causedBy: number | undefined,
  since: number | undefined,
): void {
  const { source, cause, frame } = hit;
  switch (effect.type) {
    case "clear":
      return void clearStatuses(world, target, (rule) => hasAnyTag(rule, effect.tags), causedBy, since);
    case "status":
      return void applyStatus(world, target, world.rules.statuses.get(effect.name)!, {
        source,
        causedBy,
        since,
        swing: cause.swing,
      });
    case "knockback":
      return knockBack(world, target, hit, effect, causedBy!);
    case "aura":
      return frame === undefined ? undefined : world.reactions.auraApplied(world, target, hit, causedBy!);
    case "lifesteal":
      return;
    default:
      return effect satisfies never;
  }
}

/** Only the life that dealt the hit can gain from it. */
function stealLife(world: World, target: Body, hit: Hit, stolen: number, causedBy: number): void {
  const thief = livingSource(hit.source);
  if (!thief || thief === target) return;
  const amount = wholeHealing(world, thief, stolen);
  if (amount > 0)
    gainHp(world, thief, amount, { ...hit, point: undefined, settles: undefined, causedBy }, "lifesteal");
}
