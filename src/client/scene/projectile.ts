import type { Traits } from "../../protocol/snapshot.ts";
import type { Flight } from "../../shared/flight.ts";
import {
  angleTo,
  clamp,
  distance,
  nearestOnDisc,
  towards,
  type MutablePoint,
  type Point,
} from "../../shared/geometry.ts";
import { Trajectory, roundUp } from "../../shared/trajectory.ts";
import type { Writable } from "../../shared/writable.ts";
import type { ProjectileView, UnitView } from "../picture.ts";
import type { Entry } from "./changes.ts";
import { Impact, emitImpact } from "./impact.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/** A tip is drawn this share of a target's reach inside its edge when it has hit, and outside until then. */
const MARGIN = 1e-3;

/** A projectile's contact with a unit or, with no `target`, its splash on the ground or a wall. */
export class ProjectileImpact extends Impact {
  unit: SceneUnit | undefined;
  /** Once it is resolved: the `seq` of its outcome, and the entry that fires its `impact` event. */
  outcomeSeq: number | undefined;
  entry: Entry | undefined;
  /** The frame in which it was seen to land. */
  shownFrame: number | undefined;
}

/**
 * One projectile of a scene. Drawn units are never exactly where the server had them, so the tip is nudged
 * to touch its target in the very frame of the hit, and not before.
 */
export class SceneProjectile {
  /** The object in `view.projectiles`. Its `id` is the one that the game sees. */
  readonly drawn: Writable<ProjectileView>;
  /** The id that the server's events give it, and that a claim must name. */
  readonly serverId: number;
  readonly trajectory: Trajectory;
  /** The unit that it follows. */
  readonly target: SceneUnit | undefined;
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
  readonly #spentAt: number;
  /** The time and the frame at which it was seen to end. */
  #endAt = Infinity;
  #endFrame: number | undefined;

  /** Without a `team`, it is fired for the one that its shooter is known to have now. */
  constructor(scene: Scene, flight: Flight, team?: string) {
    const { id, attack, source, x, y, angle } = flight;
    this.drawn = { id, attack, source, x, y, angle, progress: 0 };
    this.serverId = id;
    this.trajectory = new Trajectory(flight);
    this.target = scene.units.get(flight.target);
    const unit = scene.units.get(source);
    this.team = team ?? unit?.received.traits.team ?? "";
    if (unit && scene.hasHostileOption) this.#source = { unit, traits: unit.received.traits };
    this.sweptTo = flight.at;
    this.#pivotOffset = scene.drawing.pivotOffsets.get(attack) ?? 0;
    this.#spentAt = roundUp(this.trajectory.spentAt);
    if (this.trajectory.motion.strikes === "ground") this.addImpact(this.#spentAt);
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
    if (!this.landedAt) this.#endFrame = undefined;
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
      statuses: new Map([...statuses].map(([name, status]) => [name, { ...status }])),
    };
    this.#source = undefined;
  }

  showImpact(scene: Scene, impact: ProjectileImpact): void {
    impact.shownFrame = scene.frame;
    const cause = { ...this.trajectory.flight, projectile: this.drawn.id };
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
    trajectory.tipAt(scene.time, target, drawn);
    const isOnImpact = this.impacts.length > 0 && this.#nudge(scene, drawn);
    if (!isOnImpact && this.landedAt) place(drawn, this.landedAt);
    if (!isOnImpact && scene.time >= this.#spentAt) this.#end(this.#spentAt, scene.frame);

    const whole = target ? trajectory.distanceTo(target) : trajectory.flight.distance;
    drawn.progress = whole > 0 ? clamp(distance(trajectory, drawn) / whole, 0, 1) : 1;
    if (target) drawn.angle = angleTo(trajectory, target);
    if (this.#pivotOffset) {
      drawn.x -= Math.cos(drawn.angle) * this.#pivotOffset;
      drawn.y -= Math.sin(drawn.angle) * this.#pivotOffset;
    }
    return this.#endFrame === undefined || scene.lingers(this.#endAt, this.#endFrame);
  }

  /** Puts the tip on an impact that is being shown, and returns true; or keeps it off the next one's unit. */
  #nudge(scene: Scene, tip: MutablePoint): boolean {
    const final = this.finalImpact;
    if (final && scene.time >= final.at) {
      if (final.shownFrame !== undefined) this.#end(final.at, final.shownFrame);
      place(tip, this.#tipAt(final));
      return true;
    }
    const current = this.impacts.findLast(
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
    const tip = this.trajectory.tipAt(at, this.target?.drawn);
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
