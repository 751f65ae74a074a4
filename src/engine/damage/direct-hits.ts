import type { Cause } from "../../protocol/events.ts";
import type { Writable } from "../../shared/writable.ts";
import type { DamageOptions, DamageResult } from "../combat.ts";
import type { World } from "../core/world.ts";
import { sourceNamed } from "../units/source.ts";
import { unknownName } from "../validate.ts";
import { applyHit } from "./apply-hit.ts";
import { resultOf } from "./outcomes.ts";

/** The damage or healing that the game deals itself, with no swing. */
export function dealDirectly(world: World, options: DamageOptions, heals: boolean): DamageResult {
  const { attacks } = world.rules;
  const attack = options.attack === undefined ? undefined : attacks.get(options.attack);
  if (options.attack !== undefined && !attack)
    throw unknownName("damage.attack", options.attack, "attacks", attacks.keys());
  const target = world.bodies.get(options.target);
  if (!target?.alive) return { ok: false, reason: target ? "dead" : "unknown-unit" };

  const source = sourceNamed(world, options.source);
  const cause: Writable<Cause> = {};
  if (source) cause.source = source.id;
  if (attack) cause.attack = attack.name;
  const outcome = applyHit(world, target, {
    cause,
    source,
    attack,
    amount: options.amount ?? (source?.body ? world.hooks.stats(source.body, attack!) : attack!).amount,
    heals: heals || attack?.heals,
    damageType: options.damageType ?? attack?.damageType,
    impactAt: world.now,
  });
  return outcome.type === "miss"
    ? { ok: false, reason: outcome.reason }
    : { ok: true, ...resultOf(outcome, target) };
}
