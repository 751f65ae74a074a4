import { angleTo, distance, type Point } from "../../shared/geometry.ts";
import { reachOf } from "../../shared/reach.ts";
import { ownerSaw } from "../attacks/sight.ts";
import type { World } from "../core/world.ts";
import { defenceAgainst } from "../damage/guard.ts";
import type { Hit } from "../damage/hit.ts";
import { bodiesWithin } from "../space/queries.ts";
import { defenceAt } from "../statuses/defence.ts";
import type { Body } from "../units/body.ts";
import { ActiveProjectile, addProjectile, flightOf, hasRoomFor, isValidTarget } from "./projectile.ts";

/** A jump that flies gives up after this many times the distance to its target. */
const PATIENCE = 3;

/** Where a jump stands in its chain. */
export interface ChainLink {
  /** 1 for the first jump. */
  readonly number: number;
  /** What is left of the amount. */
  readonly share: number;
  /** The body that it leaves, as it stood. */
  readonly from: Point & { readonly radius: number };
  /** All that the chain has struck. Its links share the set. */
  readonly struck: Set<Body>;
}

/**
 * The projectile with which a chain goes on from a body that it has struck, if there is one to go to. It is instant
 * if the last one was, and otherwise homes. `share` is that of the hit, and `causedBy` its `seq`.
 */
export function jump(
  world: World,
  last: ActiveProjectile,
  body: Body,
  hit: Hit,
  share: number,
  causedBy: number,
): ActiveProjectile | undefined {
  const { frame, rule, link, trajectory } = last;
  const { count, range, falloff } = rule.chain!;
  const number = (link?.number ?? 0) + 1;
  if (number > count || !hasRoomFor(world, { motion: rule.motion, count: 1 })) return undefined;

  const time = hit.impactAt;
  const struck = (link?.struck ?? new Set()).add(body);
  const from = world.space.positionAt(body, time);
  const next = bodiesWithin(world, from, reachOf(body.radius, range), time).find(
    (other) =>
      !struck.has(other.body) &&
      ownerSaw(world, last.use.source?.owner ?? "", other.body, time) &&
      !defenceAt(other.body, time).intangible &&
      !defenceAgainst(other.body, hit, time).invulnerable &&
      isValidTarget(world, last, other.body) &&
      !world.hooks.isBlocked(from, other.position),
  );
  if (!next) return undefined;

  const { instant } = trajectory.motion;
  const toTarget = distance(from, next.position);
  const length = instant ? toTarget : PATIENCE * Math.max(toTarget, range);
  const angle = angleTo(from, next.position);
  const flight = flightOf(
    world,
    frame,
    instant ? "instant" : "homing",
    { ...from, distance: length },
    angle,
    trajectory.flight.speed,
    time,
  );
  flight.target = next.body.id;
  flight.jump = number;
  const projectile = new ActiveProjectile(frame, flight, length, next.body);
  projectile.link = { number, share: share * (1 - falloff), from: { ...from, radius: body.radius }, struck };
  addProjectile(world, projectile, causedBy);
  return projectile;
}
