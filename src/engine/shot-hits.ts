import type { Outcome } from "../protocol/events.ts";
import { EPSILON, distance, nearestOnDisc, towards, type Point } from "../shared/geometry.ts";
import type { Body } from "./body.ts";
import type { Blow } from "./hp.ts";
import { bodiesWithin } from "./queries.ts";
import type { Shot } from "./shot.ts";
import { strike } from "./strike.ts";
import type { World } from "./world.ts";

/** Splash starts this far short of a wall, in world units, so that the wall does not shield the near side. */
const WALL_GAP = 1e-3;

/** A shot strikes a body with its tip at `tip`. It lands, unless it pierces. */
export function hit(world: World, shot: Shot, body: Body, tip: Point, impactAt: number): Outcome {
  shot.hits++;
  const outcome = strike(world, body, blowOf(shot, impactAt));
  splash(world, shot, tip, impactAt, body);
  if (shot.hits > shot.attack.projectile.pierce) shot.land(tip, "hit", impactAt);
  return outcome;
}

/** A shot has flown its whole distance. */
export function arrive(world: World, shot: Shot): void {
  const { course } = shot;
  const { motion, lifetimeMs } = shot.attack.projectile;
  const tip = shot.tipAt(course.spentAt);
  const atWall = course.flight.distance < shot.fullDistance;
  if (motion === "lob" || atWall) {
    const centre = atWall ? towards(tip, course, Math.min(WALL_GAP, distance(tip, course))) : tip;
    shot.hits += splash(world, shot, centre, world.now);
    return shot.land(tip, atWall ? "blocked" : "arrived");
  }
  const outlived = motion === "homing" || course.spentAt - course.at >= (lifetimeMs ?? Infinity) - EPSILON;
  shot.land(tip, outlived ? "expired" : "out-of-range");
}

/** Strikes the bodies around `centre`, other than the one that the shot struck itself. Returns how many. */
function splash(world: World, shot: Shot, centre: Point, impactAt: number, except?: Body): number {
  const { splash } = shot.attack.projectile;
  let struck = 0;
  if (!splash) return struck;
  for (const { body, position, gap } of bodiesWithin(world, centre, splash.radius)) {
    if (body === except || !body.alive || !shot.canStrike(body)) continue;
    if (world.hooks.isBlocked(centre, nearestOnDisc(position, body.radius, centre))) continue;
    const splashShare = 1 - splash.falloff * Math.min(Math.max(gap, 0) / splash.radius, 1);
    strike(world, body, blowOf(shot, impactAt, splashShare));
    struck++;
  }
  return struck;
}

function blowOf({ cause, source, attack, amount }: Shot, impactAt: number, splashShare?: number): Blow {
  const { heals, damageType } = attack;
  return { cause, source, attack, amount, heals, damageType, impactAt, flushed: false, splashShare };
}
