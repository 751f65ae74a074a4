import { isBehindWall } from "../../shared/flight/launch.ts";
import { sweptSegment } from "../../shared/flight/swept-segment.ts";
import { roundUp } from "../../shared/flight/trajectory.ts";
import { distance } from "../../shared/geometry.ts";
import { NONE } from "../../shared/grid/grid.ts";
import { SpatialIndex } from "../../shared/grid/spatial-index.ts";
import { isAmong, teamsHostile } from "../../shared/sides.ts";
import type { SceneProjectile } from "../scene/projectile.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import type { Rules } from "./rules.ts";

/** Called for a contact that the view cannot judge, because it lacks one of the server's hooks. */
type OnUnknown = (projectile: SceneProjectile, unit: string, at: number) => void;

/** Finds the drawn units that projectiles touch. */
export class Sweeper {
  readonly #scene: Scene;
  readonly #onUnknown: OnUnknown;
  /** The drawn units, and the slot of each. It is brought up to date only in frames that have something to sweep. */
  readonly #index = new SpatialIndex<SceneUnit>(({ drawn }) => drawn.alive);
  readonly #slots = new Map<SceneUnit, number>();

  constructor(scene: Scene, onUnknown: OnUnknown) {
    this.#scene = scene;
    this.#onUnknown = onUnknown;
  }

  /** Gives each projectile an impact for each unit that it has struck since it was last swept. */
  sweep(projectiles: readonly SceneProjectile[], rules: Rules | undefined): void {
    const { time, previousTime, latestServerTime } = this.#scene;
    const onPaths = new Map<SceneProjectile, number>();
    let earliest = previousTime;
    for (const projectile of projectiles) {
      const { trajectory, sweptTo, target } = projectile;
      // The server has already told of the contacts that it found itself.
      const from = projectile.isFlownByServer ? Math.max(sweptTo, latestServerTime) : sweptTo;
      projectile.sweptTo = Math.max(from, time);
      if (from > Math.min(time, trajectory.spentAt)) continue;

      // A jump of a chain can strike only its target, however it flies.
      if (trajectory.flight.jump || trajectory.homing) {
        for (const { unit, at } of this.#contacts(projectile, target ? [target] : [], from))
          this.#noteContact(projectile, unit, at, true);
      } else if (trajectory.motion.strikes === "path") {
        onPaths.set(projectile, from);
        earliest = Math.min(earliest, from);
      }
    }
    if (onPaths.size > 0) this.#indexUnits(earliest);
    for (const [projectile, from] of onPaths) {
      const near = this.#index.searchAlong(sweptSegment(projectile.trajectory, from, time));
      for (const { unit, at } of this.#contacts(projectile, near, from)) {
        this.#noteContact(projectile, unit, at, isHitOn(projectile, unit, at, rules));
      }
    }
  }

  /** If a drawn barrier is in the projectile's way, only the server can tell whether the barrier was there in time. */
  #noteContact(projectile: SceneProjectile, unit: SceneUnit, at: number, isHit: boolean | undefined): void {
    if (isHit === false) return;
    const { trajectory, team } = projectile;
    const tip = trajectory.tipAtContact(at, unit.drawn);
    const isClear = this.#scene.zones.clearShare(trajectory, tip, trajectory.flight.source, team) === 1;
    const { id } = unit.drawn;
    if (!isHit || !isClear) this.#onUnknown(projectile, id, at);
    else if (!projectile.impacts.some(({ target }) => target === id)) projectile.addImpact(at, id, unit);
  }

  /** Each unit's box also covers where it has been since `earliest`. */
  #indexUnits(earliest: number): void {
    const { units, previousTime } = this.#scene;
    for (const [unit, slot] of this.#slots) {
      if (units.shown.has(unit)) continue;
      this.#index.remove(slot);
      this.#slots.delete(unit);
    }
    const before = { x: 0, y: 0 };
    for (const unit of units.shown) {
      const { drawn, path } = unit;
      const { x, y } = drawn;
      const moved = Math.max(
        distance(drawn, path.positionAt(earliest, before)),
        distance(drawn, path.positionAt(previousTime, before)),
      );
      const reach = drawn.radius + moved;
      const slot = this.#slots.get(unit);
      const box = { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach };
      const newSlot = this.#index.put(unit, slot ?? NONE, box);
      if (slot === undefined) this.#slots.set(unit, newSlot);
    }
  }

  /** The units that a projectile has touched for the first time since `from`, in the order of its flight. */
  #contacts(
    projectile: SceneProjectile,
    candidates: readonly SceneUnit[],
    from: number,
  ): { unit: SceneUnit; at: number }[] {
    const scene = this.#scene;
    const { trajectory } = projectile;
    const contacts = [];
    for (const unit of candidates) {
      const { drawn, path } = unit;
      if (!drawn.alive || projectile.touched?.has(unit)) continue;
      const at = trajectory.contact(
        path.positionAt(from),
        path.positionAt(scene.time),
        drawn.radius,
        from,
        scene.time,
      );
      if (at === Infinity || scene.isIntangible(unit, at)) continue;
      (projectile.touched ??= new Set()).add(unit);
      contacts.push({ unit, at });
    }
    contacts.sort(
      (a, b) =>
        a.at - b.at || trajectory.entryDistance(a.unit.drawn) - trajectory.entryDistance(b.unit.drawn),
    );
    for (const contact of contacts) contact.at = Math.min(roundUp(contact.at), Math.floor(scene.time));
    return contacts;
  }
}

/**
 * Whether a contact is a hit, or undefined if the view cannot tell. A projectile keeps the side that it was fired for,
 * whatever has become of its shooter.
 */
function isHitOn(
  projectile: SceneProjectile,
  unit: SceneUnit,
  at: number,
  rules: Rules | undefined,
): boolean | undefined {
  const { trajectory, shooter, team } = projectile;
  const { source, targets = "enemies" } = trajectory.flight;
  const { drawn } = unit;
  if (drawn.id === source) return false;
  if (targets !== "all" && rules?.lacks("hostile")) return undefined;
  if (
    !isAmong(targets, (shooter && rules?.hooks.hostile?.(shooter, drawn)) ?? teamsHostile(team, drawn.team))
  )
    return false;
  if (trajectory.radius === 0 || !rules) return true;
  if (rules.lacks("raycast")) return undefined;
  const disc = { ...unit.path.positionAt(at), radius: drawn.radius };
  return !isBehindWall(trajectory, trajectory.tipAtContact(at, disc), disc, disc.radius, rules.wallsAt(at));
}
