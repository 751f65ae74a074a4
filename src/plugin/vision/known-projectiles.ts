import type { Observer } from "../../engine/observer.ts";
import type { CombatEvents, Outcome, PendingEvent } from "../../protocol/events.ts";
import { roundLength } from "../../protocol/precision.ts";
import type { Moment } from "../../protocol/sightings.ts";
import type { Flight } from "../../shared/flight/flight.ts";
import { Trajectory } from "../../shared/flight/trajectory.ts";
import { along, towards, type Disc, type Point } from "../../shared/geometry.ts";
import { dataOf, flightFrom, landOf, launchOf } from "./sightings.ts";
import type { VisibilityInterval } from "./known-units.ts";
import { masked } from "./masks.ts";
import { seenPartOf, type SeenRay } from "./rays.ts";
import type { Ray } from "./run.ts";
import type { SightKnowledge } from "./sight-knowledge.ts";

/** A projectile that ends on a wall is looked for this far in front of it. */
const OFF_THE_WALL = 1e-2;

type Launch = CombatEvents["launch"];

/** A projectile in flight, and where it is in this look. */
export interface Flying {
  readonly trajectory: Trajectory;
  readonly tip: Point;
}

/**
 * The projectiles that one sight's clients have been told of. Each gets one `launch` and one `land`. A projectile that
 * ends in the fog would give away the unit that stopped it. For these clients it therefore flies on, to the end of its
 * range or until it would be in sight.
 */
export class KnownProjectiles {
  readonly #known: SightKnowledge;
  readonly #observer: Observer;
  /** By id, the launch as the clients were told it. */
  readonly #launches = new Map<number, CombatEvents["launch"]>();
  /** The known projectiles that have really landed, out of sight. */
  readonly #endedUnseen = new Map<number, Trajectory>();
  /** The known projectiles whose flight was told only as far as the edge of sight. */
  readonly #cutShort = new Map<number, Trajectory>();
  /** The projectiles that have been ended for these clients, but really fly on. */
  readonly #dropped = new Set<number>();
  /**
   * The `miss` that comes just before a `land`. It reveals that nobody was struck, so it is told only if the `land` is.
   */
  #miss: CombatEvents["miss"] | undefined;
  /** The latest direct hit that was told. */
  #lastHit: Outcome | PendingEvent | undefined;

  constructor(known: SightKnowledge, observer: Observer) {
    this.#known = known;
    this.#observer = observer;
  }

  /**
   * A projectile that starts in the fog is left for the next look, which tells of it from where it is by then. A
   * hitscan shot, which has a `ray`, would be over by then, so the part of it that is in sight is told at once.
   */
  receiveLaunch(event: Launch, ray: Ray | undefined): void {
    const known = this.#known;
    if (!this.#startsInSight(event)) return ray && this.#receiveHiddenShot(event, ray);
    // The length of a continuation may reveal where its source stands, as on a boomerang's way back.
    const isSourceHidden = event.continues !== undefined && !known.knowsUnit(event.source);
    if (isSourceHidden && ray) return this.#receiveHiddenShot(event, ray);
    if (isSourceHidden) return this.#announceContinuation(event);
    const launch = this.#withoutHiddenEnd(event);
    if (launch === event) this.#launches.set(event.id, known.tell(event));
    else this.#announce(masked(launch, known), true);
  }

  /**
   * Tells of the part of a hidden unit's beam that is in sight. A view draws a known unit's beam from that unit's
   * swing.
   */
  receiveBeam(ray: Ray, moment: Moment): void {
    const { audience } = this.#known;
    const seen = this.#known.knowsUnit(ray.source) ? undefined : this.#seenPartOf(ray, moment);
    if (!seen) return;
    audience.receiveSighting(seen.launch);
    audience.receiveSighting(seen.land);
  }

  noteHit(outcome: Outcome | PendingEvent): void {
    this.#lastHit = outcome;
  }

  receiveMiss(event: CombatEvents["miss"]): void {
    this.#miss = event;
  }

  receiveLand(event: CombatEvents["land"]): void {
    const known = this.#known;
    const id = event.projectile;
    this.#dropped.delete(id);
    const launch = this.#launches.get(id);
    if (!launch) return;
    this.#cutShort.delete(id);
    const hasMetUnit =
      (launch.target !== undefined && event.reason !== "redirected" && event.reason !== "blocked") ||
      (event.reason === "hit" && this.#lastHit?.projectile === id && !launch.pierce);
    const point = towards(event, launch, OFF_THE_WALL);
    // Where a hidden shooter's ray runs out of range would tell where it began.
    const placesShooter =
      launch.motion === "instant" &&
      event.reason === "out-of-range" &&
      launch.source !== (event.source ?? "");
    const isSeen = hasMetUnit
      ? this.#isOnSeenUnit(point, launch.target ?? this.#lastHit?.target)
      : !placesShooter && known.eyes.seeGround(point);
    if (!isSeen) {
      const target = known.units.intervals.get(launch.target!);
      if (target) this.#endAtLastSeen(launch, target, event);
      else if (launch.motion === "instant") this.#end(new Trajectory(launch), event);
      else this.#endedUnseen.set(id, new Trajectory(launch));
      return;
    }
    if (this.#miss?.projectile === id) known.tell(this.#miss);
    this.#launches.delete(id);
    known.tell(event);
  }

  /**
   * Ends the projectiles that home on a unit which has left sight, because they would trace its path through the fog.
   */
  loseTarget(interval: VisibilityInterval, moment: Moment): void {
    for (const [id, launch] of this.#launches) {
      if (launch.target !== interval.body.id) continue;
      this.#dropped.add(id);
      this.#endAtLastSeen(launch, interval, moment);
    }
  }

  look(flying: readonly Flying[], moment: Moment): void {
    const known = this.#known;
    for (const trajectory of this.#cutShort.values())
      if (moment.at >= trajectory.spentAt) this.#end(trajectory, moment);
    for (const trajectory of this.#endedUnseen.values()) {
      if (moment.at >= trajectory.spentAt || known.eyes.seeGround(trajectory.tipAt(moment.at, undefined)))
        this.#end(trajectory, moment);
    }
    for (const { trajectory, tip } of flying) {
      if (!known.eyes.isNear(tip.x, tip.y)) continue;
      const { id, target } = trajectory.flight;
      if (this.#launches.has(id) || !known.eyes.seeGround(tip) || this.#dropped.has(id)) continue;
      if (target !== undefined && !known.knowsUnit(target)) continue;
      const whole = this.#launchFromNow(trajectory, moment);
      const launch = this.#withoutHiddenEnd(whole);
      // A lob that is just leaving sight has nothing left to show.
      if (launch === whole || launch.distance > OFF_THE_WALL) this.#announce(launch, launch !== whole);
    }
  }

  /** A new subscriber never saw a shooter that has since left sight, so it is not told where that shooter stood. */
  snapshot(moment: Moment): Flight[] {
    return Array.from(this.#launches.values(), (launch) =>
      dataOf(
        this.#known.knowsUnit(launch.source) ? launch : this.#launchFromNow(new Trajectory(launch), moment),
      ),
    );
  }

  #startsInSight(event: Launch): boolean {
    const known = this.#known;
    const { source, jump, swing, causedBy, angle, offset = 0 } = event;
    if (jump !== undefined)
      return known.knowsEvent(causedBy!) && this.#isOnSeenUnit(event, this.#lastHit?.target);
    if (event.continues !== undefined)
      return known.eyes.seeGround(event) && (event.target === undefined || known.knowsUnit(event.target));
    if (swing === 0) return (source === "" || known.knowsUnit(source)) && known.eyes.seeGround(event);
    const shooter = known.bodyOf(source);
    if (!shooter || known.isOwn(shooter)) return shooter !== undefined;
    // The shooter may have been moved away since the last look, or have fired before it came into sight.
    const isSeen = (point: Point) => known.knowsPoint(point, shooter.radius);
    return isSeen(event) && (offset === 0 || isSeen(along(event, angle, -offset)));
  }

  /** Whether a point on a known unit may be sent. The game may have moved that unit away since the last look. */
  #isOnSeenUnit(point: Point, id: string | undefined): boolean {
    const known = this.#known;
    const unit = known.bodyOf(id);
    return (unit !== undefined && known.isOwn(unit)) || known.knowsPoint(point, unit?.radius);
  }

  /**
   * A lob comes down on what it was aimed at, so its distance could reveal a hidden unit. A lob that comes down in the
   * fog is told only as far as the edge of sight, and as a straight flight, so that no view draws it bursting there.
   */
  #withoutHiddenEnd(launch: Launch): Launch {
    const known = this.#known;
    const { id, source, motion, angle, distance, target } = launch;
    if (motion !== "lob" && (motion !== "instant" || target !== undefined)) return launch;
    const isOwnAim =
      known.isAimedByPlayer(source) && (motion === "instant" || this.#observer.isAimedAtGround(id));
    if (isOwnAim || known.knowsPoint(along(launch, angle, distance - OFF_THE_WALL))) return launch;
    const stretches = known.eyes.stretches({ from: launch, angle }, { start: 0, end: distance });
    const inSight = roundLength(stretches.at(-1)?.end ?? 0);
    return { ...launch, motion: motion === "lob" ? "straight" : motion, distance: inSight };
  }

  #announceContinuation(event: Launch): void {
    const whole = { ...this.#launchFromNow(new Trajectory(event), event), continues: event.continues };
    const launch = this.#withoutHiddenEnd(whole);
    this.#announce(launch, launch !== whole);
  }

  #receiveHiddenShot(event: Launch, ray: Ray): void {
    const seen = this.#seenPartOf(ray, event);
    if (!seen) return;
    const { radius, pierce } = event;
    this.#announce({ ...seen.launch, ...(radius && { radius }), ...(pierce && { pierce }) }, false);
  }

  /** The previous look's eyes are tried too, because the shot may have killed the only unit that saw it. */
  #seenPartOf(ray: Ray, { seq, at }: Moment): SeenRay | undefined {
    const { eyes, earlierEyes } = this.#known;
    return seenPartOf(ray, eyes, { seq, at }) ?? (earlierEyes && seenPartOf(ray, earlierEyes, { seq, at }));
  }

  #announce(launch: Launch, isCutShort: boolean): void {
    this.#launches.set(launch.id, launch);
    if (isCutShort) this.#cutShort.set(launch.id, new Trajectory(launch));
    this.#known.audience.receiveSighting(launch);
  }

  #endAtLastSeen(launch: Launch, { body, x, y }: VisibilityInterval, moment: Moment): void {
    this.#end(new Trajectory(launch), moment, { x, y, radius: body.radius });
  }

  /** Ends a projectile for these clients, wherever its told flight has got to. */
  #end(trajectory: Trajectory, moment: Moment, target?: Disc): void {
    const { id } = trajectory.flight;
    this.#launches.delete(id);
    this.#cutShort.delete(id);
    this.#endedUnseen.delete(id);
    this.#known.audience.receiveSighting(landOf(trajectory, moment, target));
  }

  #launchFromNow(trajectory: Trajectory, moment: Moment): Launch {
    const known = this.#known;
    const interval = known.units.intervals.get(trajectory.flight.target!);
    const target = interval && { ...known.positionOf(interval), radius: interval.body.radius };
    return masked(launchOf(flightFrom(trajectory, moment.at, target), moment), known);
  }
}
