import type { Traits } from "../../protocol/snapshot.ts";
import { lastWhere } from "../../shared/arrays.ts";
import type { Flight } from "../../shared/flight/flight.ts";
import { roundUp, Trajectory } from "../../shared/flight/trajectory.ts";
import {
  along,
  angleTo,
  clamp,
  distance,
  length,
  nearestOnDisc,
  towards,
  type MutablePoint,
  type Point,
} from "../../shared/geometry.ts";
import type { Writable } from "../../shared/writable.ts";
import { Blend } from "./blend.ts";
import { emitImpact, Impact } from "./impact.ts";
import type { ShownHit } from "./pending-hits.ts";
import type { ProjectileView, UnitView } from "./picture.ts";
import type { Entry } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/**
 * A projectile's tip is drawn just inside its target's edge once it has hit, and just outside until then. The margin is
 * this share of their two radii.
 */
const MARGIN = 1e-3;
/** A replay draws an instant projectile for this long, so that a slow frame does not miss it. Nothing lingers longer. */
export const INSTANT_LINGER_MS = 50;

/** A projectile's contact with a unit or, with no `target`, its splash on the ground or a wall. */
export class ProjectileImpact extends Impact {
  unit: SceneUnit | undefined;
  /** Once the impact is resolved: the server's event, and the entry that fires the `impact` event. */
  hit: ShownHit | undefined;
  entry: Entry | undefined;
  /** The frame in which the impact was shown. */
  shownFrame: number | undefined;
}

/**
 * One projectile of a scene. Drawn units are never exactly where the server had them, so the tip is nudged
 * to touch its target in the very frame of the hit, and not before.
 */
export class SceneProjectile {
  /** The object in `view.projectiles`. */
  readonly drawn: Writable<ProjectileView>;
  /** Whether the projectile is in `view.projectiles` now. */
  isVisible = false;
  trajectory: Trajectory;
  /** False while the projectile is only predicted. */
  isConfirmed = true;
  /**
   * True for a predicted projectile whose hits the view cannot judge. No hit is drawn until the server confirms the
   * projectile.
   */
  isUncertain = false;
  /**
   * True for a predicted projectile that bounces or returns. It waits at the end of its flight until the server says
   * how it goes on.
   */
  mayContinue = false;
  /** How much later than predicted the server launched the projectile. */
  delayMs = 0;
  /** Where the projectile was seen to start, if the shooter's position is predicted. */
  muzzle: Point | undefined;
  /** The unit that the projectile homes on. */
  target: SceneUnit | undefined;
  /** The team that the projectile was fired for. */
  readonly team: string;
  /** A copy of the shooter as it was at the launch. Only a view with the `hostile` option needs one. */
  shooter: UnitView | undefined;
  /** In the order of flight. */
  impacts: ProjectileImpact[] = [];

  /** The entry that shows the launch. */
  launch: Entry | undefined;
  /** Where the server ended the flight. It is set when the `land` is shown. */
  landedAt: Point | undefined;
  /** The view has looked for contacts up to this combat time. */
  sweptTo: number;
  /** The units that the view has seen the projectile touch. */
  touched: Set<SceneUnit> | undefined;

  /** The shooter, and its traits when the launch was received. They are kept only until the launch is shown. */
  #source: { readonly unit: SceneUnit; readonly traits: Traits } | undefined;
  /** How far the sprite's pivot is behind the tip. */
  readonly #pivotOffset: number;
  /** When the projectile has flown its whole distance, rounded up to a ms. */
  #spentAt: number;
  #blend: Blend | undefined;
  /** The time and the frame at which the flight was seen to end. */
  #endAt = Infinity;
  #endFrame: number | undefined;

  /** `team` defaults to the team that the shooter is known to have now. */
  constructor(scene: Scene, flight: Flight, team?: string) {
    const { id, attack, source, x, y, angle } = flight;
    this.drawn = { id, attack, source, x, y, angle, progress: 0 };
    if (flight.continues !== undefined) this.drawn.continues = flight.continues;
    this.trajectory = new Trajectory(flight);
    this.target = scene.units.get(flight.target);
    const unit = scene.units.get(source);
    this.team = team ?? unit?.received.traits.team ?? "";
    if (unit && scene.live?.hostile) this.#source = { unit, traits: unit.received.traits };
    this.sweptTo = this.trajectory.at;
    this.#pivotOffset = scene.drawing.pivotOffsets.get(attack) ?? 0;
    this.#spentAt = roundUp(this.trajectory.spentAt);
    if (this.trajectory.motion.strikes === "ground") this.addImpact(this.#spentAt);
  }

  /**
   * Whether the projectile starts at its shooter. A jump of a chain, a continuation and a shot from `fire` start
   * elsewhere.
   */
  get leavesShooter(): boolean {
    const { jump, continues, swing } = this.trajectory.flight as Flight & { readonly swing?: number };
    return (jump ?? continues) === undefined && swing !== 0;
  }

  /**
   * Whether the server finds this projectile's contacts. It has then reported all of them up to the latest server time.
   */
  get isFlownByServer(): boolean {
    return this.isConfirmed && this.trajectory.flight.claimant === undefined;
  }

  /** False once the projectile has landed, or has used up its `pierce`. */
  get canStillHit(): boolean {
    return !this.landedAt && !this.finalImpact;
  }

  /** Whether the client that draws this live scene must claim the projectile's hits. */
  isClaimedBy({ live }: Scene): boolean {
    return this.trajectory.flight.claimant === live!.sessionId;
  }

  /** Takes the server's flight in place of the predicted one, and blends into it. */
  confirm(scene: Scene, flight: Flight): void {
    const seen = this.#tipInFlight(scene.time, { x: 0, y: 0 });
    const trajectory = new Trajectory(flight);
    this.isConfirmed = true;
    this.isUncertain = false;
    this.delayMs = trajectory.at - this.trajectory.at;
    this.trajectory = trajectory;
    this.target = scene.units.get(flight.target);
    this.sweptTo = Math.max(this.sweptTo, trajectory.at);
    this.#spentAt = roundUp(trajectory.spentAt);
    if (trajectory.motion.strikes === "ground")
      for (const impact of this.impacts) if (!impact.predicted) impact.at = this.#spentAt;
    this.#blendFrom(seen, scene.time);
  }

  /** Starts the projectile at its shooter's drawn muzzle, if the shooter's position is predicted. */
  startAtMuzzle(scene: Scene): void {
    const { flight, offset } = this.trajectory;
    const shooter = scene.units.get(flight.source);
    if (!shooter?.isAhead) return;
    this.muzzle = along(shooter.drawn, flight.angle, offset);
    this.#blendFrom(this.muzzle, scene.time);
  }

  addImpact(at: number, target?: string, unit?: SceneUnit): ProjectileImpact {
    const impact = new ProjectileImpact(at, target);
    impact.unit = unit;
    this.impacts.push(impact);
    return impact;
  }

  /** The resolved or predicted impact that stops the projectile, if there is one. */
  get finalImpact(): ProjectileImpact | undefined {
    let pierce = this.trajectory.flight.pierce ?? 0;
    for (const impact of this.impacts) {
      if (!impact.resolved && !impact.predicted) continue;
      if (pierce === 0) return impact;
      pierce--;
    }
    return undefined;
  }

  /** Removes a predicted impact that did not happen, so that the projectile flies on. */
  withdraw(impact: ProjectileImpact): void {
    this.impacts = this.impacts.filter((other) => other !== impact);
    if (!this.landedAt && !this.trajectory.motion.instant) this.#endFrame = undefined;
  }

  showLaunch(): void {
    if (!this.#source) return;
    const { unit, traits } = this.#source;
    const { statuses, swing } = unit.drawn;
    this.shooter = {
      ...unit.drawn,
      ...traits,
      team: this.team,
      swing: swing && { ...swing },
      statuses: new Map(Array.from(statuses, ([name, status]) => [name, { ...status }])),
    };
    this.#source = undefined;
  }

  showImpact(scene: Scene, impact: ProjectileImpact): void {
    impact.shownFrame = scene.frame;
    const { source, attack, swing } = this.trajectory.flight as Flight & { readonly swing?: number };
    const cause = { ...impact.hit, source, attack, swing, projectile: this.drawn.id };
    emitImpact(scene, cause, impact.at, this.#tipAt(impact), impact.target);
  }

  showLand(where: Point, at: number, frame: number): void {
    this.landedAt = where;
    this.#end(at, frame);
  }

  /** Moves the projectile to where it is at the scene's time. Returns false if it should no longer be drawn. */
  draw(scene: Scene): boolean {
    const { trajectory, drawn } = this;
    const target = this.target?.drawn;
    const { instant } = trajectory.motion;
    this.#tipInFlight(scene.time, drawn);
    // An instant projectile is drawn to its end, beyond any units that it pierces.
    const isOnImpact =
      (instant ? this.finalImpact !== undefined : this.impacts.length > 0) && this.#nudge(scene, drawn);
    if (instant) this.#end(this.#spentAt, scene.frame);
    if (!isOnImpact && this.landedAt) place(drawn, this.landedAt);
    if (!isOnImpact && scene.time >= this.#spentAt) this.#end(this.#spentAt, scene.frame);

    const whole = target ? trajectory.distanceTo(target) : trajectory.flight.distance;
    // This avoids `distance`, which is called with points of many classes, so that V8 is slow to read their fields.
    const flown = length(drawn.x - trajectory.x, drawn.y - trajectory.y);
    drawn.progress = whole > 0 ? clamp(flown / whole, 0, 1) : 1;
    if (target) drawn.angle = angleTo(trajectory, target);
    if (this.#pivotOffset) {
      drawn.x -= Math.cos(drawn.angle) * this.#pivotOffset;
      drawn.y -= Math.sin(drawn.angle) * this.#pivotOffset;
    }
    if (this.#endFrame === undefined || (this.mayContinue && !instant && !this.landedAt)) return true;
    return scene.lingers(this.#endAt, this.#endFrame, instant ? INSTANT_LINGER_MS : undefined);
  }

  #tipInFlight(time: number, out: MutablePoint): Point {
    // A lob bursts on a whole ms, and must not be seen to have come down before that.
    const isAloft = this.trajectory.motion.strikes === "ground" && time < this.#spentAt;
    this.trajectory.tipAt(
      isAloft ? Math.min(time, this.trajectory.spentAt - 0.5) : time,
      this.target?.drawn,
      out,
    );
    this.#blend?.apply(out, time);
    return out;
  }

  #blendFrom(seen: Point, time: number): void {
    const { trajectory } = this;
    if (trajectory.motion.instant) return;
    const truth = trajectory.tipAt(time, this.target?.drawn);
    this.#blend = new Blend(seen, truth, Math.max(time, trajectory.at), trajectory.pace);
  }

  /**
   * If an impact is being shown, puts the tip on it and returns true. Otherwise keeps the tip outside the next unit
   * that it will hit.
   */
  #nudge(scene: Scene, tip: MutablePoint): boolean {
    const final = this.finalImpact;
    if (final && scene.time >= final.at) {
      if (final.shownFrame !== undefined) this.#end(final.at, final.shownFrame);
      place(tip, this.#tipAt(final));
      return true;
    }
    const current = lastWhere(
      this.impacts,
      ({ at, shownFrame }) => shownFrame !== undefined && scene.lingers(at, shownFrame),
    );
    if (current) {
      place(tip, this.#tipAt(current));
      return true;
    }
    const next = this.impacts.find(({ resolved, at }) => resolved && at > scene.time)?.unit;
    if (next) this.#keepOutside(next, tip);
    return false;
  }

  #keepOutside(unit: SceneUnit, tip: MutablePoint): void {
    const clearance = this.#reach(unit) * (1 + MARGIN);
    const gap = distance(tip, unit.drawn);
    const startedOutside = distance(this.trajectory, unit.drawn) > clearance;
    if (gap < clearance && startedOutside)
      place(tip, towards(unit.drawn, gap > 0 ? tip : this.trajectory, clearance));
  }

  /** Where the tip is at an impact, moved so that it touches the unit as that is drawn now. */
  #tipAt({ at, unit }: ProjectileImpact): Point {
    const { trajectory } = this;
    const isInstant = unit && trajectory.motion.instant;
    const tip = isInstant
      ? trajectory.tipAtContact(at, unit.drawn)
      : trajectory.tipAt(at, this.target?.drawn);
    return unit ? nearestOnDisc(unit.drawn, this.#reach(unit) * (1 - MARGIN), tip) : tip;
  }

  #reach(unit: SceneUnit): number {
    return unit.drawn.radius + this.trajectory.radius;
  }

  #end(at: number, frame: number): void {
    this.#endAt = Math.min(this.#endAt, at);
    this.#endFrame ??= frame;
  }
}

function place(tip: MutablePoint, { x, y }: Point): void {
  tip.x = x;
  tip.y = y;
}
