import type { Flight } from "../../shared/flight.ts";
import { Trajectory, roundUp } from "../../shared/trajectory.ts";
import {
  angleTo,
  clamp,
  distance,
  nearestOnDisc,
  towards,
  type MutablePoint,
  type Point,
} from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import { Impact } from "./impact.ts";
import type { SceneUnit } from "./unit.ts";
import type { Entry } from "./presentation-queue.ts";
import type { ProjectileView } from "../picture.ts";
import type { Scene } from "./scene.ts";

/** A tip is drawn this share of a target's reach inside its edge when it has hit, and outside until then. */
const MARGIN = 1e-3;

/** One contact of a projectile, or its splash on the ground. */
export class Contact extends Impact {
  figure: SceneUnit | undefined;
  /** Fires its `impact`, once its outcome is known. */
  impact: Entry | undefined;
  /** The frame in which it was seen to land. */
  struckFrame: number | undefined;
}

/**
 * One projectile of a scene. Drawn units are never exactly where the server had them, so the tip is nudged
 * to touch its target in the very frame of the hit, and not before.
 */
export class SceneProjectile {
  readonly course: Trajectory;

  readonly drawn: Writable<ProjectileView>;
  /** The unit that it homes on. */
  readonly target: SceneUnit | undefined;
  /** In the order of flight. */
  contacts: Contact[] = [];

  /** Shows its launch. */
  launch: Entry | undefined;
  /** Where the server ended it, once that is shown. */
  landedAt: Point | undefined;
  /** The view has looked for contacts up to this time. */
  sweptTo: number;
  /** The units that the view has seen it touch. */
  passed: Set<SceneUnit> | undefined;
  readonly #setback: number;
  readonly #endAt: number;
  /** The time and the frame at which it was seen to end. */
  #overAt = Infinity;
  #overFrame: number | undefined;

  constructor(scene: Scene, flight: Flight) {
    const { id, attack, source, x, y, angle } = flight;
    this.course = new Trajectory(flight);
    this.drawn = { id, attack, source, x, y, angle, progress: 0 };
    this.target = scene.sceneUnits.get(flight.target);
    this.sweptTo = flight.at;
    this.#setback = scene.drawing.setbacks.get(attack) ?? 0;
    this.#endAt = roundUp(this.course.spentAt);
    if (flight.motion === "lob") this.addContact(this.#endAt);
  }

  addContact(at: number, target?: string, figure?: SceneUnit): Contact {
    const contact = new Contact(at, target);
    contact.figure = figure;
    this.contacts.push(contact);
    return contact;
  }

  /** The contact that stops it, if that is known or has been foreseen. */
  get lastContact(): Contact | undefined {
    let pierce = this.course.flight.pierce ?? 0;
    for (const contact of this.contacts)
      if ((contact.known || contact.predicted) && pierce-- === 0) return contact;
    return undefined;
  }

  /** Its tip at a contact, touching the target as that is drawn now. */
  tipAtContact({ at, figure }: Contact): Point {
    const tip = this.course.tipAt(at, this.target?.drawn);
    return figure ? nearestOnDisc(figure.drawn, this.#reach(figure) * (1 - MARGIN), tip) : tip;
  }

  land(where: Point, at: number, frame: number): void {
    this.landedAt = where;
    this.#end(at, frame);
  }

  /** The contact that was foreseen did not happen, so it flies on. */
  withdraw(contact: Contact): void {
    this.contacts = this.contacts.filter((other) => other !== contact);
    if (!this.landedAt) this.#overFrame = undefined;
  }

  /** Puts it where it is at the scene's time. False if it is no longer to be seen. */
  draw(scene: Scene): boolean {
    const { course, drawn } = this;
    const target = this.target?.drawn;
    course.tipAt(scene.time, target, drawn);
    const isHeld = this.contacts.length > 0 && this.#nudge(scene, drawn);
    if (!isHeld && this.landedAt) place(drawn, this.landedAt);
    if (!isHeld && scene.time >= this.#endAt) this.#end(this.#endAt, scene.frame);

    const whole = target ? course.distanceTo(target) : course.flight.distance;
    drawn.progress = whole > 0 ? clamp(distance(course, drawn) / whole, 0, 1) : 1;
    if (target) drawn.angle = angleTo(course, target);
    if (this.#setback) {
      drawn.x -= Math.cos(drawn.angle) * this.#setback;
      drawn.y -= Math.sin(drawn.angle) * this.#setback;
    }
    return this.#overFrame === undefined || scene.isFresh(this.#overAt, this.#overFrame);
  }

  /** Returns true if it put the tip on a contact. */
  #nudge(scene: Scene, tip: MutablePoint): boolean {
    const last = this.lastContact;
    if (last && scene.time >= last.at) {
      if (last.struckFrame !== undefined) this.#end(last.at, last.struckFrame);
      place(tip, this.tipAtContact(last));
      return true;
    }
    const fresh = this.contacts.findLast(
      ({ at, struckFrame }) => struckFrame !== undefined && scene.isFresh(at, struckFrame),
    );
    if (fresh) place(tip, this.tipAtContact(fresh));
    const next = this.contacts.find(({ known, at }) => known && at > scene.time)?.figure;
    if (!fresh && next) {
      const clear = this.#reach(next) * (1 + MARGIN);
      const isIn = distance(tip, next.drawn) < clear && distance(this.course, next.drawn) > clear;
      if (isIn) place(tip, towards(next.drawn, distance(tip, next.drawn) > 0 ? tip : this.course, clear));
    }
    return fresh !== undefined;
  }

  #reach(figure: SceneUnit): number {
    return figure.drawn.radius + this.course.radius;
  }

  #end(at: number, frame: number): void {
    this.#overAt = Math.min(this.#overAt, at);
    this.#overFrame ??= frame;
  }
}

function place(tip: MutablePoint, { x, y }: Point): void {
  tip.x = x;
  tip.y = y;
}
