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

/** A tip is drawn this share of a target's reach inside its edge when it has hit, and outside until then. */
const MARGIN = 1e-3;
/** A replay draws an instant projectile for this long, so that a slow frame does not miss it. Nothing lingers longer. */
export const INSTANT_LINGER_MS = 50;

/** A projectile's contact with a unit or, with no `target`, its splash on the ground or a wall. */
export class ProjectileImpact extends Impact {
  unit: SceneUnit | undefined;
  /** Once it is resolved: the server's event, and the entry that fires its `impact` event. */
  hit: ShownHit | undefined;
  entry: Entry | undefined;
  /** The frame in which it was seen to land. */
  shownFrame: number | undefined;
}

/**
 * One projectile of a scene. Drawn units are never exactly where the server had them, so the tip is nudged
 * to touch its target in the very frame of the hit, and not before.
 */
export class SceneProjectile {
  /** The object in `view.projectiles`. */
  readonly drawn: Writable<ProjectileView>;
  /** Whether it is there now. */
  isVisible = false;
  trajectory: Trajectory;
  /** False while it is only predicted. */
  isConfirmed = true;
  /** It is predicted, but the view lacks something that decides its hits. So none is drawn until it is confirmed. */
  isUncertain = false;
  /** It is predicted, and bounces or returns. So it waits at the end of its flight for the server to say how it goes on. */
  mayContinue = false;
  /** How much later than predicted the server launched it. */
  delayMs = 0;
  /** Where it was seen to start, if the game predicts its shooter's position. */
  muzzle: Point | undefined;
  /** The unit that it follows. */
  target: SceneUnit | undefined;
  /** The team that it was fired for. */
  readonly team: string;
  /** A copy of its shooter as of the launch. Only a view with a `hostile` option needs one. */
  shooter: UnitView | undefined;
  /** In the order of flight. */
  impacts: ProjectileImpact[] = [];

  /** Shows its launch. */
  launch: Entry | undefined;
  /** Where the server ended it, once that is shown. */
  landedAt: Point | undefined;
  /** The view has looked for its contacts up to this time. */
  sweptTo: number;
  /** The units that the view has seen it touch. */
  touched: Set<SceneUnit> | undefined;

  /** Its shooter, and that unit's traits when the launch was received, until the launch is shown. */
  #source: { readonly unit: SceneUnit; readonly traits: Traits } | undefined;
  /** How far behind its tip its sprite's pivot is. */
  readonly #pivotOffset: number;
  /** When it has flown its whole distance, to the ms. */
  #spentAt: number;
  #blend: Blend | undefined;
  /** The time and the frame at which it was seen to end. */
  #endAt = Infinity;
  #endFrame: number | undefined;

  /** Without a `team`, it is fired for the one that its shooter is known to have now. */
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

  /** False for a jump of a chain, a continuation, and what `fire` launched: they start somewhere else. */
  get leavesShooter(): boolean {
    const { jump, continues, swing } = this.trajectory.flight as Flight & { readonly swing?: number };
    return (jump ?? continues) === undefined && swing !== 0;
  }

  /** The server finds its contacts, and has told of those up to the latest time received. */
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

  /** Starts it at its shooter's drawn muzzle, if the game predicts where that unit is. */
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

  /** The impact that stops it, if that is resolved or predicted. */
  get finalImpact(): ProjectileImpact | undefined {
    let pierce = this.trajectory.flight.pierce ?? 0;
    for (const impact of this.impacts) {
      if (!impact.resolved && !impact.predicted) continue;
      if (pierce === 0) return impact;
      pierce--;
    }
    return undefined;
  }

  /** The impact that was predicted did not happen, so it flies on. */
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

  /** Puts it where it is at the scene's time. False if it is no longer to be seen. */
  draw(scene: Scene): boolean {
    const { trajectory, drawn } = this;
    const target = this.target?.drawn;
    const { instant } = trajectory.motion;
    this.#tipInFlight(scene.time, drawn);
    // An instant one is drawn as far as it goes, beyond any units that it pierces.
    const isOnImpact =
      (instant ? this.finalImpact !== undefined : this.impacts.length > 0) && this.#nudge(scene, drawn);
    if (instant) this.#end(this.#spentAt, scene.frame);
    if (!isOnImpact && this.landedAt) place(drawn, this.landedAt);
    if (!isOnImpact && scene.time >= this.#spentAt) this.#end(this.#spentAt, scene.frame);

    const whole = target ? trajectory.distanceTo(target) : trajectory.flight.distance;
    // As `distance`, which is passed points of every class, and so is slow to read them.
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

  /** Puts the tip on an impact that is being shown, and returns true; or keeps it off the next one's unit. */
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

  /** Its tip at an impact, touching the unit as that is drawn now. */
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
