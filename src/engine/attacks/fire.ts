import type { FireOptions, FireResult } from "../combat.ts";
import { attackNamed } from "../config/lookup.ts";
import type { World } from "../core/world.ts";
import { causeOf } from "../damage/hit.ts";
import { livingSource, sourceNamed } from "../units/source.ts";
import { aimOf, directionOf, isValidAimFrom } from "./aim.ts";
import { reserveAttack } from "./attack-lists.ts";

/** Delivers the first hit frame of an attack from a point, now. No unit swings, and no cooldown starts. */
export function fire(world: World, given: FireOptions): FireResult {
  const attack = attackNamed(world.rules, given.attack, "fire");
  const named = sourceNamed(world, given.source);
  const source = named && !named.body ? world.departed.recall(named) : named;
  if (named && !source) return { ok: false, reason: "unknown-unit" };
  const aim = aimOf(world, given);
  const hasNobody = attack.targets === "self" && !livingSource(source);
  if (!aim || hasNobody || !isValidAimFrom(world, source, attack, aim))
    return { ok: false, reason: "invalid-target" };
  const stats = source?.body ? world.hooks.stats(source.body, attack) : attack;
  const reason = attack.behaviour.refusal?.(world, stats);
  if (reason !== undefined) return { ok: false, reason };

  reserveAttack(world, attack.name);
  const { now } = world;
  attack.behaviour.resolve(world, {
    use: { attack, stats, source },
    index: 0,
    cause: { ...causeOf(source, attack), hit: 0 },
    time: now,
    impactAt: now,
    causedBy: undefined,
    origin: given.from,
    radius: 0,
    attacker: undefined,
    aim,
    targetPlacement: aim.target?.placement,
    angle: directionOf(world, undefined, aim, given.from, now) ?? 0,
    charge: 0,
  });
  return { ok: true };
}
