import type { Cause, LandEvent } from "../protocol/events.ts";
import type { Flight } from "../shared/flight.ts";
import { Trajectory, roundUp } from "../shared/trajectory.ts";
import type { Writable } from "../shared/writable.ts";
import type { Point } from "../shared/geometry.ts";
import { roundPoint } from "../protocol/precision.ts";
import { Phase, Task } from "./agenda.ts";
import type { Attacker, Body } from "./body.ts";
import { contactWith, firstContact, isEarlier, type Contact } from "./contacts.ts";
import { miss } from "./hp.ts";
import type { Slot } from "./projectile-slots.ts";
import type { RangedAttack } from "./rules.ts";
import { arrive, hit } from "./shot-hits.ts";
import type { Swing } from "./swing.ts";
import type { World } from "./world.ts";

/** The engine's side of a projectile. It is on the agenda for its next contact or its end. */
export class Shot extends Task {
  readonly course: Trajectory;
  readonly attack: RangedAttack;
  readonly amount: number;
  readonly source: Attacker;
  readonly cause: Cause;
  /** The body that it homes on. */
  readonly target: Body | undefined;
  /** How far it would fly without walls. */
  readonly fullDistance: number;
  /** The bodies that it has touched. */
  passed: Set<Body> | undefined;
  /** How many bodies it has struck itself. */
  hits = 0;
  landed = false;

  readonly #world: World;
  readonly #slot: Slot;
  /** Contacts before this time have been found. */
  #sweptTo: number;
  #next: Contact | undefined;
  /** Where it was when its target died, left or teleported. */
  #lostAt: Point | undefined;

  constructor(world: World, swing: Swing, flight: Flight, fullDistance: number) {
    super(Phase.hit, flight.id);
    this.#world = world;
    this.course = new Trajectory(flight);
    this.attack = swing.attack as RangedAttack;
    this.amount = swing.stats.amount;
    this.source = swing.source;
    this.cause = { source: flight.source, attack: flight.attack, swing: swing.id, projectile: flight.id };
    this.fullDistance = fullDistance;
    this.#sweptTo = flight.at;
    this.#slot = world.slots.add(flight);
    this.target = this.course.homing ? swing.aim.target : undefined;
    if (this.target) (this.target.chasers ??= new Set()).add(this);
  }

  /** The server looks for its hits, from its launch on. */
  fly(): void {
    this.#world.agenda.cancel(this);
    if (this.course.flight.motion === "lob") return this.#scheduleAt(this.course.spentAt);
    this.#world.flown.add(this);
    this.plan();
  }

  /** Schedules its first contact in the step under way, or its end if that comes first. */
  plan(): void {
    const { horizon } = this.#world;
    if (this.#lostAt) return;
    this.#next = firstContact(this.#world, this, this.#sweptTo, horizon);
    if (this.#next) return this.#scheduleAt(this.#next.at);
    this.#sweptTo = horizon;
    if (roundUp(this.course.spentAt) <= horizon) this.#scheduleAt(this.course.spentAt);
  }

  /** A body has appeared or grown since the plan was made. */
  consider(body: Body): void {
    if (this.#lostAt || (this.target && this.target !== body)) return;
    const contact = contactWith(this, body, this.#world.now, this.#world.horizon);
    if (!contact || (this.#next && !isEarlier(this, contact, this.#next))) return;
    this.#next = contact;
    this.#scheduleAt(contact.at);
  }

  loseTarget(): void {
    this.#lostAt ??= this.tipAt(this.#world.now);
    this.#scheduleAt(this.#world.now);
  }

  run(): void {
    const contact = this.#next;
    if (this.#lostAt) return this.land(this.#lostAt, "target-lost");
    if (!contact) return arrive(this.#world, this);

    const { body, at } = contact;
    this.#sweptTo = at;
    if (body.alive && body.placements === contact.placements) {
      (this.passed ??= new Set()).add(body);
      if (this.canStrike(body)) hit(this.#world, this, body, this.tipAt(at), this.#world.now);
      else if (this.target) this.land(this.tipAt(at), "invalid-target");
    }
    if (!this.landed) this.plan();
  }

  canStrike(body: Body): boolean {
    return this.#world.hooks.canStrike(this.attack.targets, this.source.body, this.source.team, body);
  }

  tipAt(time: number): Point {
    if (!this.target) return this.course.tipAt(time, undefined);
    const { x, y } = this.target.positionAt(time);
    return this.course.tipAt(time, { x, y, radius: this.target.radius });
  }

  /** Ends it: exactly one `land`, after a `miss` if it struck nobody. */
  land(where: Point, reason: string, impactAt = this.#world.now): void {
    const world = this.#world;
    this.landed = true;
    world.agenda.cancel(this);
    world.flown.delete(this);
    world.slots.remove(this.#slot);
    this.target?.chasers!.delete(this);
    if (this.hits === 0) miss(world, this.cause, this.target, reason);
    const { x, y } = roundPoint(where);
    const event: Writable<LandEvent> = {
      type: "land",
      seq: 0,
      at: 0,
      projectile: this.course.flight.id,
      x,
      y,
      reason,
    };
    if (impactAt !== world.now) event.impactAt = impactAt;
    world.emit(event);
  }

  #scheduleAt(time: number): void {
    this.#world.agenda.schedule(this, Math.max(roundUp(time), this.#world.now));
  }
}

/** Call it before the body moves away: the shots that home on it end in this ms. */
export function loseChasers(body: Body): void {
  for (const shot of body.chasers ?? []) shot.loseTarget();
}

/** Plans are made when a step starts, so they have not seen a body that appears in the middle of one. */
export function noticeArrival(world: World, body: Body): void {
  if (world.stepping && body.alive) for (const shot of world.flown) shot.consider(body);
}
