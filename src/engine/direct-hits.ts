import type { Cause } from "../protocol/events.ts";
import type { Writable } from "../shared/writable.ts";
import { attackerOf, type Source } from "./body.ts";
import type { DamageOptions, DamageResult } from "./combat.ts";
import { resultOf, strike } from "./strike.ts";
import { unknownName } from "./validate.ts";
import type { World } from "./world.ts";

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
  const outcome = strike(world, target, {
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

/** An id that is no unit, such as "lava" or a player who has left, is still credited. */
export function sourceNamed(world: World, id: string | undefined): Source | undefined {
  if (id === undefined) return undefined;
  const body = world.bodies.get(id);
  return body ? attackerOf(body) : { id, body, life: 0, owner: "", team: "" };
}
