import type { Targets } from "../../shared/sides.ts";
import { amountOf, hasAmount } from "../config/amount.ts";
import type { Attack } from "../config/attack.ts";
import { applyTick } from "../hits/apply-hit.ts";
import { strikeArea } from "../hits/area.ts";
import { causeOf } from "../hits/hit.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import type { ActiveZone } from "../model/zone.ts";
import type { World } from "../world/world.ts";
import { endZone, scheduleZone } from "./zone.ts";

/** Does what a zone was scheduled for: a tick, its end, or both. */
export function advanceZone(world: World, zone: ActiveZone): void {
  const { id, everyMs, until } = zone.area;
  const time = (zone.tickedAt += everyMs);
  if (time > zone.area.at) zone.inheritedMs = 0;
  if (time <= until) tick(world, zone, time);
  // The tick may have killed the unit that it stays on.
  if (!world.zones.has(id)) return;
  if (time >= until) endZone(world, zone, "expired");
  else scheduleZone(world, zone);
}

function tick(world: World, zone: ActiveZone, time: number): void {
  const { attack, source, area } = zone;
  const rule = attack.zone!;
  if (!hasAmount(rule) && rule.applies.length === 0) return;
  const targets = rule.targets ?? defaultTargets(attack);
  const hit: Hit = {
    ...amountOf(rule),
    cause: { ...causeOf(source, attack), zone: area.id },
    source,
    data: attack.data,
    damageType: rule.damageType,
    effects: attack.zoneEffects,
    isFriendly: targets === "allies" && rule.damage === undefined,
    impactAt: time,
    time,
    isTelegraphed: true,
  };
  const centre = zone.bearer ? world.space.positionAt(zone.bearer, time) : area;
  const isFor = (body: Body) => world.hooks.canStrike(targets, source, body);
  strikeArea(world, { centre, radius: area.radius, time, isFor }, ({ body }) => applyTick(world, body, hit));
}

/** Healing is for allies and damage for enemies. A zone with neither goes by its attack. */
function defaultTargets({ zone, targets }: Attack): Targets {
  if (zone!.heal !== undefined) return "allies";
  return targets === "all" || (targets === "allies" && zone!.damage === undefined) ? targets : "enemies";
}
