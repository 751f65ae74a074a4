import { amountOfFrame } from "../config/amount.ts";
import type { DamageOptions, DamageResult } from "../config/combat.ts";
import { attackNamed } from "../config/compile.ts";
import type { Settled } from "../model/hit.ts";
import { sourceNamed } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { applyHit } from "./apply-hit.ts";
import { causeOf } from "./hit.ts";
import { resultOf } from "./outcomes.ts";

/** The damage or healing that the game deals itself, with no swing. */
export function dealDirectly(world: World, options: DamageOptions, heals: boolean): DamageResult {
  const attack =
    options.attack === undefined ? undefined : attackNamed(world.rules, options.attack, "damage");
  const target = world.bodies.get(options.target);
  if (!target?.alive) return { ok: false, reason: target ? "dead" : "unknown-unit" };

  const source = sourceNamed(world.bodies, options.source);
  const attacker = source?.body;
  const attacksAmount = () =>
    amountOfFrame((attacker ? world.hooks.stats(attacker, attack!) : attack!).amount, 0);
  // It is not telegraphed, so it is never pending.
  const { outcome } = applyHit(world, target, {
    cause: attack ? causeOf(source, attack) : source ? { source: source.id } : {},
    source,
    attack,
    amount: options.amount ?? attacksAmount(),
    heals: heals || attack?.heals,
    isFriendly: options.amount === undefined && attack!.isFriendly,
    damageType: options.damageType ?? attack?.damageType,
    effects: attack?.effects[0],
    from: attacker && {
      ...world.space.positionAt(attacker, world.now),
      radius: attacker.radius,
      angle: attacker.fighter.facing,
      isAttacker: true,
      isBlow: attack?.kind === "melee",
    },
    impactAt: world.now,
  }) as Settled;
  return outcome.type === "miss"
    ? { ok: false, reason: target.alive ? outcome.reason : "dead" }
    : { ok: true, ...resultOf(outcome, target) };
}
