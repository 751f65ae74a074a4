import { isValidAim } from "../../shared/fighter/aim.ts";
import { angleTo, normalAngle } from "../../shared/geometry.ts";
import type { FireOptions, FireResult } from "../config/combat.ts";
import { attackNamed } from "../config/compile.ts";
import { overrideStats } from "../config/stats.ts";
import { causeOf } from "../hits/hit.ts";
import { hasRoomFor } from "../projectiles/projectile.ts";
import { reserveAttack } from "../world/attack-lists.ts";
import { livingSource, livingTarget, sourceNamed, targetNamed } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { aimAt } from "./commands.ts";
import { deliver } from "./hit-frames.ts";

/** Delivers the first hit frame of an attack from a point, now. No unit swings, and no cooldown starts. */
export function fire(world: World, given: FireOptions): FireResult {
  const attack = attackNamed(world.rules, given.attack, "fire");
  const named = sourceNamed(world.bodies, given.source);
  const source = named && !named.body ? world.departed.recall(named) : named;
  if (named && !source) return { ok: false, reason: "unknown-unit" };
  const aim = aimAt(world, given);
  const target = targetNamed(world.bodies, aim);
  const lacksSelf = attack.targets === "self" && !livingSource(source);
  const isValid = isValidAim(attack, aim, {
    id: source?.body === target?.body ? aim.target : undefined,
    isAlive: () => livingTarget(target) !== undefined,
    canStrike: () => world.hooks.canStrike(attack.targets, source, target!.body),
  });
  if (lacksSelf || !isValid) return { ok: false, reason: "invalid-target" };
  const usual = source?.body ? world.hooks.stats(source.body, attack) : attack;
  const used = given.stats ? overrideStats(usual, given.stats, "fire.stats") : usual;
  if (used.projectile && !hasRoomFor(world, used.projectile)) return { ok: false, reason: "limit" };

  reserveAttack(world, attack.name);
  const { now } = world;
  const aimedAt = target ? world.space.positionAt(target.body, now) : aim.point;
  deliver(world, {
    attack: used,
    source,
    index: 0,
    cause: { ...causeOf(source, attack), hit: 0 },
    time: now,
    impactAt: now,
    causedBy: undefined,
    origin: given.from,
    radius: 0,
    attacker: undefined,
    target,
    point: aim.point,
    angle: aimedAt ? angleTo(given.from, aimedAt) : normalAngle(aim.angle ?? 0),
    charge: 0,
    struck: attack.oncePerUnit ? new Set() : undefined,
  });
  return { ok: true };
}
