import type { Cause, LandEvent, LaunchEvent } from "../../protocol/events.ts";
import { roundFlight, roundPoint } from "../../protocol/precision.ts";
import type { Projectile } from "../../schema/index.ts";
import type { Flight } from "../../shared/flight.ts";
import type { Point } from "../../shared/geometry.ts";
import { MOTIONS, type MotionName } from "../../shared/motions/index.ts";
import { Trajectory } from "../../shared/trajectory.ts";
import type { Writable } from "../../shared/writable.ts";
import type { HitFrame } from "../attacks/kinds/kind.ts";
import type { Ranged } from "../attacks/kinds/ranged.ts";
import type { ProjectileRule } from "../config/projectile.ts";
import { IDLE, Phase, rankOf, type Scheduled } from "../core/agenda.ts";
import type { World } from "../core/world.ts";
import { causeOf } from "../damage/hit.ts";
import { miss } from "../damage/outcomes.ts";
import type { Entry } from "../sync/reused-entries.ts";
import type { Body } from "../units/body.ts";
import type { ChainLink } from "./chain.ts";
import type { ClaimRecord } from "./claim-records.ts";
import type { Contact } from "./contacts.ts";

/** The `swing` of a `launch` that `fire` made. No swing has this id. */
const NO_SWING = 0;

/** The engine's side of a projectile. It is on the agenda for its next contact, or for its end. */
export class ActiveProjectile implements Scheduled {
  readonly type = "projectile";
  dueAt = IDLE;
  readonly rank: number;

  readonly id: number;
  readonly trajectory: Trajectory;
  /** The hit frame that launched it, or that launched the first of its chain. */
  readonly frame: HitFrame<Ranged>;
  readonly rule: ProjectileRule;
  readonly cause: Cause;
  /** The only body that it can strike: the one that it homes on, or jumps to. */
  readonly target: Body | undefined;
  /** How far it would fly without walls. */
  readonly fullDistance: number;
  /** It is one hit frame of a beam. That has no `launch` or `land`, only outcomes. */
  readonly isBeam: boolean;
  /** Present for a jump of a chain. */
  link: ChainLink | undefined;
  /** Its copy in the schema. */
  entry: Entry<Projectile> | undefined;

  /** Its place in `Lanes`, while the server sweeps it. */
  lane = 0;
  /** Contacts before this time have been found. */
  sweptTo: number;
  /** Present while a client confirms its hits. */
  claims: ClaimRecord | undefined;
  nextContact: Contact | undefined;
  /** The bodies that it has touched. */
  passed: Set<Body> | undefined;
  /** How many bodies it has struck. */
  hits = 0;
  /** Where it was when its target died, left or teleported. */
  lostTargetAt: Point | undefined;
  /** The `reason` of its `land`, once it has landed. */
  landed: string | undefined;

  constructor(
    frame: HitFrame<Ranged>,
    flight: Flight,
    fullDistance: number,
    target: Body | undefined,
    isBeam = false,
  ) {
    const { source, attack, swing } = frame.cause;
    this.id = flight.id;
    this.rank = rankOf(Phase.hit, flight.id);
    this.trajectory = new Trajectory(flight);
    this.frame = frame;
    this.rule = frame.use.stats.projectile!;
    if (isBeam) this.cause = frame.cause;
    else if (swing === undefined)
      this.cause = { ...causeOf(frame.use.source, frame.use.attack), projectile: flight.id };
    else this.cause = { source, attack, swing, projectile: flight.id };
    this.target = target;
    this.fullDistance = fullDistance;
    this.isBeam = isBeam;
    this.sweptTo = this.trajectory.at;
  }

  get use(): HitFrame<Ranged>["use"] {
    return this.frame.use;
  }

  get endsAtWall(): boolean {
    return this.trajectory.flight.distance < this.fullDistance;
  }

  tipAt(time: number): Point {
    if (!this.target) return this.trajectory.tipAt(time, undefined);
    const { x, y } = (this.target.history ?? this.target.stride).positionAt(time);
    return this.trajectory.tipAt(time, { x, y, radius: this.target.radius });
  }
}

/** Instant projectiles are gone within their ms, so those in flight take no room from them. */
export function hasRoomFor(
  world: World,
  { motion, count }: Pick<ProjectileRule, "motion" | "count">,
): boolean {
  return (MOTIONS[motion].instant ? 0 : world.projectiles.size) + count <= world.rules.limits.projectiles;
}

/** The launch data that every projectile of a hit frame has, with a new id. */
export function flightOf(
  world: World,
  { use: { attack, stats, source } }: HitFrame<Ranged>,
  motion: MotionName,
  { x, y, distance }: Point & { readonly distance: number },
  angle: number,
  speed: number,
  at: number,
): Writable<Flight> {
  const id = ++world.lastId;
  const flight: Writable<Flight> = {
    id,
    source: source?.id ?? "",
    attack: attack.name,
    motion,
    at,
    x,
    y,
    angle,
    speed,
    distance,
  };
  const { radius } = stats.projectile!;
  if (radius > 0) flight.radius = radius;
  if (attack.targets === "allies" || attack.targets === "all") flight.targets = attack.targets;
  return flight;
}

/** Announces a projectile. `causedBy` is the `seq` of the hit that a chain jumps from. */
export function addProjectile(world: World, projectile: ActiveProjectile, causedBy?: number): void {
  const { id, target, cause, trajectory } = projectile;
  const { motion, flight } = trajectory;
  world.projectiles.set(id, projectile);
  if (target) (target.chasers ??= new Set()).add(projectile);
  if (projectile.isBeam) return;
  const event = roundFlight(flight) as Writable<LaunchEvent>;
  event.type = "launch";
  event.swing = cause.swing ?? NO_SWING;
  if (flight.at < world.now) event.startAt = flight.at;
  world.emit(event, causedBy);
  if (!motion.instant) projectile.entry = world.writer.addProjectile(flight);
}

/** Whether a body is on a side that the projectile strikes. */
export function isValidTarget(world: World, { use }: ActiveProjectile, body: Body): boolean {
  return world.hooks.canStrike(use.attack.targets, use.source, body);
}

/** Ends a projectile: exactly one `land`, after a `miss` if it struck nobody. Returns the `seq` of the last of them. */
export function land(
  world: World,
  projectile: ActiveProjectile,
  where: Point,
  reason: string,
  impactAt = world.now,
): number {
  const { id, cause, target, entry, isBeam, rule, use } = projectile;
  projectile.landed = reason;
  world.agenda.cancel(projectile);
  world.projectiles.delete(id);
  world.swept.delete(projectile);
  if (entry) world.writer.removeProjectile(entry);
  target?.chasers!.delete(projectile);
  if (projectile.hits === 0)
    miss(world, { cause, impactAt, point: isBeam ? where : undefined }, target, reason);
  if (isBeam) return world.seq;

  const { x, y } = roundPoint(where);
  const event: Writable<LandEvent> = {
    type: "land",
    seq: 0,
    at: 0,
    projectile: id,
    x,
    y,
    reason,
    attack: use.attack.name,
  };
  if (use.source) event.source = use.source.id;
  if (reason === "blocked" && rule.splash) event.splash = true;
  if (impactAt !== world.now) event.impactAt = impactAt;
  return world.emit(event).seq;
}

/** Call it before a body teleports or is gone. What was aimed at it loses it there, in this ms. */
export function loseAsTarget(world: World, body: Body): void {
  body.placement.leftAt ??= world.space.positionAt(body, world.now);
  for (const projectile of body.chasers ?? []) {
    projectile.lostTargetAt ??= projectile.tipAt(world.now);
    world.agenda.schedule(projectile, world.now);
  }
}
