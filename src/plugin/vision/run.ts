import type { ObservedBody } from "../../engine/model/host.ts";
import type { HiddenZone, Observer } from "../../engine/observer.ts";
import type { Cause, CombatEvent, CombatEvents, Outcome, PendingEvent } from "../../protocol/events.ts";
import { angleTo, distance, type Point } from "../../shared/geometry.ts";

export type Placing = CombatEvents["spawn" | "revive" | "teleport"];

/** The true line of a hitscan shot, or of one hit frame of a beam. */
export interface Ray {
  readonly id: number;
  readonly attack: string;
  readonly source: string;
  readonly from: Point;
  readonly angle: number;
  length: number;
  /** Why the ray ended, as in a `land` event. */
  reason: string;
}

/** A beam's rays have no ids in the stream, so they are numbered from here, far above those of projectiles. */
const FIRST_BEAM_ID = 2 ** 30;
/** The outcomes of one piercing ray lie on one line, apart from the rounding of their points. In radians. */
const SAME_LINE = 1e-3;

/**
 * A run is the events since vision last passed any on. They wait here, so that a unit is judged only once the game has
 * finished changing it.
 */
export class Run {
  readonly events: CombatEvent[] = [];
  /** For each event, the unit that a client must know to be told of the event, if there is such a unit. */
  readonly subjects: (string | undefined)[] = [];
  readonly placed = new Map<Placing, ObservedBody>();
  readonly lastPlacings = new Map<ObservedBody, Placing>();
  /**
   * The rays, by the event that each begins with: the `launch` of a hitscan shot, or the first outcome of a beam's ray.
   */
  readonly rays = new Map<CombatEvent, Ray>();
  /** The hidden zones, by each event that begins one or in which one acts. */
  readonly hiddenZones = new Map<CombatEvent, HiddenZone>();
  /** The events whose `point` is where a hidden zone is being cast. */
  readonly secretPoints = new Set<CombatEvent>();
  readonly #observer: Observer;
  /** By id, the hitscan shots whose `land` has yet to come. */
  readonly #unlanded = new Map<number, Ray>();
  #lastBeam: { readonly outcome: Outcome | PendingEvent; readonly ray: Ray } | undefined;

  constructor(observer: Observer) {
    this.#observer = observer;
  }

  add(event: CombatEvent): void {
    const { unit, target } = event as { unit?: string; target?: string };
    this.events.push(event);
    this.subjects.push(event.type === "spawn" ? undefined : (unit ?? target));
    this.#addSecrets(event);
    switch (event.type) {
      case "spawn":
      case "revive":
      case "teleport":
        return this.#addPlacing(event);
      case "launch":
        return this.#addLaunch(event);
      case "land":
        return this.#addLand(event);
      case "pending":
      case "damage":
      case "heal":
      case "hit":
      case "miss":
        return this.#addOutcome(event);
      default:
    }
  }

  #addSecrets(event: CombatEvent): void {
    const { unit, attack, point, zone } = event as Partial<CombatEvents["swing"] & Cause>;
    const id = event.type === "zone" ? event.id : event.type === "zoneEnd" ? undefined : zone;
    const hidden = id === undefined ? undefined : this.#observer.hiddenZone(id);
    if (hidden) this.hiddenZones.set(event, hidden);
    if (point && this.#observer.castsHiddenZone(unit, attack)) this.secretPoints.add(event);
  }

  #addPlacing(event: Placing): void {
    const body = this.#observer.bodies.get(event.unit)!;
    this.placed.set(event, body);
    this.lastPlacings.set(body, event);
  }

  #addLaunch(event: CombatEvents["launch"]): void {
    if (event.motion !== "instant") return;
    const { id, attack, source, angle } = event;
    const ray = { id, attack, source, from: event, angle, length: 0, reason: "" };
    this.rays.set(event, ray);
    this.#unlanded.set(id, ray);
  }

  #addLand(event: CombatEvents["land"]): void {
    const ray = this.#unlanded.get(event.projectile);
    if (!ray) return;
    this.#unlanded.delete(ray.id);
    ray.length = distance(ray.from, event);
    ray.reason = event.reason;
  }

  /** Besides a beam's outcomes, only the `hit` of a cast on the ground has a `point`. */
  #addOutcome(outcome: Outcome | PendingEvent): void {
    const { type, seq, at, impactAt = at, point, target, source, attack, swing, hit } = outcome;
    if (!point || (type === "hit" && target === undefined) || "splash" in outcome || "settles" in outcome)
      return;
    const shooter = this.#observer.bodies.get(source!);
    if (!shooter) return;
    const from = this.#observer.positionAt(shooter, impactAt);
    const angle = angleTo(from, point);
    const end = { length: distance(from, point), reason: type === "miss" ? outcome.reason : "hit" };
    const last = this.#lastBeam;
    const isSameFrame = last !== undefined && last.outcome.swing === swing && last.outcome.hit === hit;
    if (isSameFrame && Math.abs(last.ray.angle - angle) < SAME_LINE) return void Object.assign(last.ray, end);
    const id = FIRST_BEAM_ID + (seq % FIRST_BEAM_ID);
    const ray = { id, attack: attack!, source: shooter.id, from, angle, ...end };
    this.rays.set(outcome, ray);
    this.#lastBeam = { outcome, ray };
  }
}
