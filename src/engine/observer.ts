import type { ZoneArea } from "../protocol/events.ts";
import type { UnitSnapshot } from "../protocol/snapshot.ts";
import type { Trajectory } from "../shared/flight/trajectory.ts";
import type { Point } from "../shared/geometry.ts";
import { query } from "./loop/call.ts";
import type { Body } from "./model/body.ts";
import type { ObservedBody } from "./model/host.ts";
import { areasOfZones, snapshotOfBody, trajectories } from "./units/snapshot.ts";
import type { World } from "./world/world.ts";

/** A hidden zone, with the owner and the team that are allowed to know of it. */
export interface HiddenZone {
  readonly area: ZoneArea;
  readonly owner: string;
  readonly team: string;
}

/** Read-only access to a fight, for the plugin's vision. */
export class Observer {
  readonly #world: World;
  #lastMark = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** How far into the past an order or a claim may reach. */
  get historyMs(): number {
    return this.#world.historyMs;
  }

  /** By id. */
  get bodies(): ReadonlyMap<string, ObservedBody> {
    return this.#world.bodies;
  }

  /** Takes in where the game has put its units, and then runs `look`. */
  look(look: () => void): void {
    query(this.#world, look);
  }

  /** Runs code that calls the game's `vision` functions. If one of those tries to act on the fight, its call throws. */
  readOnly(run: () => void): void {
    this.#world.hooks.run("vision", run);
  }

  /** A `mark` that no body has yet. */
  newMark(): number {
    return ++this.#lastMark;
  }

  bodiesOf(owner: string): ReadonlySet<ObservedBody> {
    return this.#world.owners.of(owner);
  }

  /** The bodies, alive or dead, that may reach into a box. */
  bodiesIn(minX: number, minY: number, maxX: number, maxY: number): readonly ObservedBody[] {
    return this.#world.space.searchWithDead(minX, minY, maxX, maxY);
  }

  positionAt(body: ObservedBody, time: number): Point {
    return this.#world.space.positionAt(body as Body, time);
  }

  /** Whether a projectile is in flight, and was aimed at a point or in a direction rather than at a unit. */
  isAimedAtGround(projectile: number): boolean {
    const frame = this.#world.projectiles.get(projectile)?.frame;
    return frame !== undefined && !frame.target;
  }

  isBlocked(from: Point, to: Point): boolean {
    return this.#world.hooks.isBlocked(from, to, this.#world.now);
  }

  snapshotOf(body: ObservedBody): UnitSnapshot {
    return snapshotOfBody(this.#world, body as Body);
  }

  trajectories(): Trajectory[] {
    return trajectories(this.#world);
  }

  /** The zone with this id, if it is one that is hidden until it acts. */
  hiddenZone(id: number | undefined): HiddenZone | undefined {
    const zone = this.#world.zones.get(id!);
    if (!zone?.area.hidden || zone.hits > 0) return undefined;
    return { area: zone.area, owner: zone.source?.owner ?? "", team: zone.source?.team ?? "" };
  }

  /**
   * Whether an attack is a cast that leaves a hidden zone. If `attack` is undefined, the unit's current swing is
   * checked.
   */
  castsHiddenZone(unit: string | undefined, attack: string | undefined): boolean {
    const { bodies, rules } = this.#world;
    const { kind, zone } =
      (attack === undefined ? bodies.get(unit!)?.swing?.attack : rules.attacks.get(attack)) ?? {};
    return kind === "cast" && zone?.hidden === true;
  }

  zones(): ZoneArea[] {
    return areasOfZones(this.#world);
  }
}
