import type { Cause, LandEvent } from "../../protocol/events.ts";
import { roundPoint } from "../../protocol/precision.ts";
import type { Flight } from "../../shared/flight.ts";
import type { Point } from "../../shared/geometry.ts";
import { Trajectory } from "../../shared/trajectory.ts";
import type { Writable } from "../../shared/writable.ts";
import type { HitFrame } from "../attacks/kinds/kind.ts";
import type { Ranged } from "../attacks/kinds/ranged.ts";
import { IDLE, Phase, rankOf, type Scheduled } from "../core/agenda.ts";
import type { World } from "../core/world.ts";
import { miss } from "../damage/outcomes.ts";
import type { ProjectileEntry } from "../sync/projectile-entries.ts";
import type { Body } from "../units/body.ts";
import type { Contact } from "./contacts.ts";

/** The engine's side of a projectile. It is on the agenda for its next contact, or for its end. */
export class ActiveProjectile implements Scheduled {
  readonly type = "projectile";
  dueAt = IDLE;
  readonly rank: number;

  readonly id: number;
  readonly trajectory: Trajectory;
  readonly use: HitFrame<Ranged>["use"];
  readonly cause: Cause;
  /** The body that it homes on. */
  readonly target: Body | undefined;
  /** How far it would fly without walls. */
  readonly fullDistance: number;
  /** Its copy in the schema. */
  entry: ProjectileEntry | undefined;

  /** Contacts before this time have been found. */
  sweptTo: number;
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
    { use, cause }: HitFrame<Ranged>,
    flight: Flight,
    fullDistance: number,
    target: Body | undefined,
  ) {
    this.id = flight.id;
    this.rank = rankOf(Phase.hit, flight.id);
    this.trajectory = new Trajectory(flight);
    this.use = use;
    this.cause = { source: flight.source, attack: flight.attack, swing: cause.swing, projectile: flight.id };
    this.target = target;
    this.fullDistance = fullDistance;
    this.sweptTo = this.trajectory.at;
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

export function addProjectile(world: World, projectile: ActiveProjectile): void {
  world.projectiles.set(projectile.id, projectile);
  const { motion, flight } = projectile.trajectory;
  if (!motion.instant) projectile.entry = world.writer.addProjectile(flight);
  if (projectile.target) (projectile.target.chasers ??= new Set()).add(projectile);
}

/** Whether a body is on a side that the projectile strikes. */
export function isValidTarget(world: World, { use }: ActiveProjectile, body: Body): boolean {
  return world.hooks.canStrike(use.attack.targets, use.source, body);
}

/** Ends a projectile: exactly one `land`, after a `miss` if it struck nobody. */
export function land(
  world: World,
  projectile: ActiveProjectile,
  where: Point,
  reason: string,
  impactAt = world.now,
): void {
  const { id, cause, target, entry } = projectile;
  projectile.landed = reason;
  world.agenda.cancel(projectile);
  world.projectiles.delete(id);
  world.swept.delete(projectile);
  if (entry) world.writer.removeProjectile(entry);
  target?.chasers!.delete(projectile);
  if (projectile.hits === 0) miss(world, { cause, impactAt }, target, reason);
  const { x, y } = roundPoint(where);
  const event: Writable<LandEvent> = { type: "land", seq: 0, at: 0, projectile: id, x, y, reason };
  if (reason === "blocked" && projectile.use.attack.projectile.splash) event.splash = true;
  if (impactAt !== world.now) event.impactAt = impactAt;
  world.emit(event);
}

/** Call it before a body teleports or is gone. What was aimed at it loses it there, in this ms. */
export function loseAsTarget(world: World, body: Body): void {
  body.placement.leftAt ??= world.space.positionAt(body, world.now);
  for (const projectile of body.chasers ?? []) {
    projectile.lostTargetAt ??= projectile.tipAt(world.now);
    world.agenda.schedule(projectile, world.now);
  }
}
