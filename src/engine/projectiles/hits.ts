import { isBehindWall, shortOfWall } from "../../shared/flight/launch.ts";
import { roundUp } from "../../shared/flight/trajectory.ts";
import { clamp, distance, EPSILON, type Point } from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import { applyHit } from "../hits/apply-hit.ts";
import { strikeArea } from "../hits/area.ts";
import { defenceAt } from "../hits/defence.ts";
import { hitOf, isTelegraphed } from "../hits/hit.ts";
import { contactSeq, whenSettled } from "../hits/pending.ts";
import type { Body } from "../model/body.ts";
import type { Hit, PendingHit, Settled } from "../model/hit.ts";
import type { ActiveProjectile, Contact } from "../model/projectile.ts";
import type { World } from "../world/world.ts";
import { leaveZone } from "../zones/zone.ts";
import { jump } from "./chain.ts";
import { endsAtWall, isValidTarget, land, REDIRECTED, tipAt } from "./projectile.ts";
import { bounce, reflect, turnBack } from "./rebounds.ts";
import { flyOnServer } from "./sweep.ts";

/**
 * Handles a projectile's contact with a body. Returns the hit, or undefined if the projectile passes through or ends
 * without striking.
 */
export function meet(
  world: World,
  projectile: ActiveProjectile,
  { body, at, position }: Contact,
): Settled | PendingHit | undefined {
  const tip = projectile.trajectory.tipAtContact(at, { x: position.x, y: position.y, radius: body.radius });
  const impactAt = roundUp(at);
  (projectile.passed ??= new Set()).add(body);
  const reason = !isValidTarget(world, projectile, body)
    ? "invalid-target"
    : defenceAt(world, body, impactAt, isTelegraphed(projectile.frame)).intangible
      ? "intangible"
      : undefined;
  if (reason) {
    // A projectile that can strike only this body has nowhere else to go.
    if (projectile.target) land(world, projectile, tip, reason, impactAt);
  } else if (
    projectile.target ||
    !isBehindWall(projectile.trajectory, tip, position, body.radius, world.hooks.wallsAt(impactAt))
  ) {
    return hitBody(world, projectile, body, tip, impactAt);
  }
  return undefined;
}

/** A projectile strikes a body, with its tip at `tip`. It lands, unless it pierces. */
export function hitBody(
  world: World,
  projectile: ActiveProjectile,
  body: Body,
  tip: Point,
  impactAt: number,
): Settled | PendingHit {
  const { rule } = projectile;
  projectile.hits++;
  const hit = hitAt(projectile, tip, impactAt);
  if (hit.point && impactAt < hit.impactAt) {
    // A turned beam is judged in the past, but seen to land at its hit frame. The point moves on with the unit.
    const then = world.space.positionAt(body, impactAt);
    const seen = world.space.positionAt(body, Math.min(hit.impactAt, world.now));
    hit.point = { x: tip.x + seen.x - then.x, y: tip.y + seen.y - then.y };
  }
  const result = applyHit(world, body, hit);
  const isSettled = "outcome" in result;
  if (isSettled && result.isReflected && reflect(world, projectile, body, tip, impactAt)) return result;

  splash(world, projectile, tip, impactAt, { body, seq: contactSeq(result) });
  if (projectile.hits > (projectile.trajectory.flight.pierce ?? 0))
    landOrReturn(world, projectile, tip, "hit", impactAt);
  if (rule.chain || !isSettled)
    whenSettled(result, (settled) => {
      // A projectile that has turned back or bounced in the meantime already has a continuation.
      const mayReflect = settled.isReflected && projectile.landed !== REDIRECTED;
      if (mayReflect && reflect(world, projectile, body, tip, impactAt)) return;
      const next =
        rule.chain &&
        settled.hasLanded &&
        jump(world, projectile, body, hit, shareAt(projectile, tip), settled.outcome.seq);
      if (next) flyOnServer(world, next);
    });
  return result;
}

/** A projectile has flown its whole distance. */
export function endFlight(world: World, projectile: ActiveProjectile): void {
  const { trajectory, rule } = projectile;
  const tip = tipAt(projectile, trajectory.spentAt);
  const impactAt = roundUp(trajectory.spentAt);
  if (bounce(world, projectile, tip, impactAt)) return;
  if (endsAtWall(projectile)) {
    projectile.hits += splash(world, projectile, shortOfWall(trajectory, tip), impactAt);
    return landOrReturn(world, projectile, tip, "blocked", impactAt);
  }
  if (trajectory.motion.strikes === "ground") projectile.hits += splash(world, projectile, tip, impactAt);
  const lifetimeIsOver = trajectory.spentAt - trajectory.at >= (rule.lifetimeMs ?? Infinity) - EPSILON;
  const reason = projectile.course.returns > 0 ? "arrived" : trajectory.motion.endReason(lifetimeIsOver);
  landOrReturn(world, projectile, tip, reason, impactAt);
}

/** Lands a projectile that has finished its flight, or turns it back if it `returns`, and leaves its zone. */
function landOrReturn(
  world: World,
  projectile: ActiveProjectile,
  tip: Point,
  reason: string,
  time: number,
): void {
  const { frame, cause, trajectory } = projectile;
  const turnSeq = world.seq + 1;
  const causedBy = turnBack(world, projectile, tip, reason, time)
    ? turnSeq
    : land(world, projectile, tip, reason, time);
  // A projectile that returns leaves its zone where it turns, and not at its source's feet.
  if (!frame.attack.zone || projectile.course.returns > 0) return;
  const point = reason === "blocked" ? shortOfWall(trajectory, tip) : tip;
  leaveZone(world, frame, { cause, point, time, causedBy });
}

/** The hit that a projectile deals with its tip at `tip`. */
function hitAt(projectile: ActiveProjectile, tip: Point, impactAt: number): Writable<Hit> {
  const { frame, cause, link, isBeam, trajectory } = projectile;
  const hit = hitOf(frame, cause, isBeam ? frame.impactAt : impactAt, impactAt);
  hit.share! *= shareAt(projectile, tip);
  if (link) hit.from = { ...link.from, angle: trajectory.flight.angle, isAttacker: false, isBlow: false };
  if (isBeam) hit.point = tip;
  return hit;
}

/** The fraction of the amount that is left after the distance flown, or after the jumps of a chain. */
function shareAt({ link, rule: { falloff }, trajectory, course }: ActiveProjectile, tip: Point): number {
  if (link || !falloff) return link?.share ?? 1;
  const { from, to, share } = falloff;
  const flown = course.flown + distance(trajectory, tip);
  const faded = flown >= to ? 1 : clamp((flown - from) / (to - from || 1), 0, 1);
  return 1 + (share - 1) * faded;
}

/** Strikes the bodies around `centre`, other than that of the `direct` hit. Returns how many. */
function splash(
  world: World,
  projectile: ActiveProjectile,
  centre: Point,
  impactAt: number,
  direct?: { readonly body: Body; readonly seq: number },
): number {
  if (!projectile.rule.splash) return 0;
  const { radius, falloff } = projectile.rule.splash;
  const { angle } = projectile.trajectory.flight;
  const from = { x: centre.x, y: centre.y, radius: 0, angle, isAttacker: false, isBlow: false };
  const isFor = (body: Body) => body !== direct?.body && isValidTarget(world, projectile, body);
  return strikeArea(world, { centre, radius, time: impactAt, isFor }, ({ body, gap }) => {
    const hit = hitAt(projectile, centre, impactAt);
    hit.share! *= 1 - falloff * clamp(gap / radius, 0, 1);
    hit.splash = true;
    hit.from = from;
    hit.causedBy = direct?.seq;
    applyHit(world, body, hit);
  });
}
