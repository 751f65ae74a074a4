import type { Targets } from "../../shared/sides.ts";
import { amountOf, hasAmount } from "../config/amount.ts";
import type { Attack } from "../config/attack.ts";
import { applyTick } from "../hits/apply-hit.ts";
import { strikeArea, type Area } from "../hits/area.ts";
import { causeOf } from "../hits/hit.ts";
import type { Body } from "../model/body.ts";
import type { ActiveZone } from "../model/zone.ts";
import type { World } from "../world/world.ts";
import { endZone, scheduleZone } from "./zone.ts";

/** Does what a zone was scheduled for: a tick, its end, or both. */
export function advanceZone(world: World, zone: ActiveZone): void {
  const { id, everyMs, until } = zone.area;
  const time = (zone.tickedAt += everyMs || Infinity);
  if (time > zone.area.at) zone.inheritedMs = 0;
  if (time <= until) tick(world, zone, time);
  // The tick may have been its last hit, or have killed the unit that it stays on.
  if (!world.zones.has(id)) return;
  if (time >= until) endZone(world, zone, "expired");
  else scheduleZone(world, zone);
}

function tick(world: World, zone: ActiveZone, time: number): void {
  const rule = zone.attack.zone!;
  if (!hasAmount(rule) && rule.applies.length === 0) return;
  strikeArea(world, areaOf(world, zone, time), ({ body }) => actOn(world, zone, body, time));
}

export function areaOf(world: World, { attack, source, area, bearer }: ActiveZone, time: number): Area {
  return {
    centre: bearer ? world.space.positionAt(bearer, time) : area,
    radius: area.radius,
    time,
    isFor: (body) => world.hooks.canStrike(targetsOf(attack), source, body),
  };
}

/** Deals a zone's hit to one unit, and ends the zone if that was its last. Returns false if nothing came of it. */
export function actOn(world: World, zone: ActiveZone, body: Body, time: number): boolean {
  const { attack, source, area } = zone;
  const rule = attack.zone!;
  const { maxHits = Infinity } = rule;
  const { seq } = world;
  if (zone.hits >= maxHits) return false;
  applyTick(world, body, {
    ...amountOf(rule),
    cause: { ...causeOf(source, attack), zone: area.id },
    source,
    data: attack.data,
    damageType: rule.damageType,
    effects: attack.zoneEffects,
    isFriendly: targetsOf(attack) === "allies" && rule.damage === undefined,
    impactAt: time,
    time,
    isTelegraphed: true,
  });
  if (world.seq === seq) return false;
  if (++zone.hits === maxHits && world.zones.has(area.id)) endZone(world, zone, "spent", seq + 1);
  return true;
}

/** By default, healing is for allies and damage for enemies. A zone with neither goes by its attack. */
function targetsOf({ zone, targets }: Attack): Targets {
  if (zone!.targets) return zone!.targets;
  if (zone!.heal !== undefined) return "allies";
  return targets === "all" || (targets === "allies" && zone!.damage === undefined) ? targets : "enemies";
}
