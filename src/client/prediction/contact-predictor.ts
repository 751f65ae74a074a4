import { isAmong, teamsHostile } from "../../shared/sides.ts";
import { roundUp } from "../../shared/trajectory.ts";
import type { UnitView } from "../picture.ts";
import type { Live } from "../scene/live.ts";
import type { ProjectileImpact, SceneProjectile } from "../scene/projectile.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { buildBroadPhase, type BroadPhase } from "./broad-phase.ts";
import { Claims } from "./claims.ts";

/** If the server has said nothing of a predicted contact this much combat time after it, it did not happen. */
const CONFIRM_WITHIN_MS = 100;

/**
 * Finds the contacts that the server has not told of: those of projectiles that a client confirms, and any
 * while the stream is late. It fires their `impact`, and claims the ones that are this client's to claim.
 */
export class ContactPredictor {
  readonly #scene: Scene;
  readonly #live: Live;
  readonly #claims: Claims;
  /** The predicted impacts of projectiles that the server flies. */
  readonly #unconfirmed = new Map<ProjectileImpact, SceneProjectile>();
  /** Built at most once a frame. */
  #broadPhase: BroadPhase | undefined;

  constructor(scene: Scene, live: Live) {
    this.#scene = scene;
    this.#live = live;
    this.#claims = new Claims(scene, live);
  }

  /** Call it once a frame, after units have moved. */
  update(): void {
    const { projectiles, time, latestServerTime, drawing } = this.#scene;
    // Contacts fall on a whole ms.
    const isStreamLate = time >= latestServerTime + 1;
    this.#broadPhase = undefined;
    for (const projectile of projectiles.flying) {
      if (!isStreamLate && projectile.trajectory.flight.claimant === undefined) continue;
      if (projectile.landedAt || projectile.finalImpact) continue;
      // With manual cues, the game's own collisions take the place of the sweep.
      if (!drawing.manualCues) this.#sweep(projectile);
      this.#showDueImpacts(projectile);
    }
    for (const [impact, projectile] of this.#unconfirmed) {
      if (latestServerTime < impact.at + CONFIRM_WITHIN_MS) continue;
      this.#unconfirmed.delete(impact);
      if (!impact.resolved) projectile.withdraw(impact);
    }
    this.#claims.retry();
  }

  #showDueImpacts(projectile: SceneProjectile): void {
    const scene = this.#scene;
    const { claimant } = projectile.trajectory.flight;
    for (const impact of projectile.impacts) {
      if (impact.resolved || impact.predicted || impact.at > scene.time) continue;
      if (projectile.finalImpact || impact.awaitsCue(scene)) continue;
      impact.predicted = true;
      projectile.showImpact(scene, impact);
      if (claimant === undefined) this.#unconfirmed.set(impact, projectile);
      else if (claimant === this.#live.sessionId && impact.target !== undefined)
        this.#claims.claim(projectile, impact, impact.target);
    }
  }

  /** Adds an impact for each unit that the projectile has touched since the last sweep, in order. */
  #sweep(projectile: SceneProjectile): void {
    const { time, latestServerTime } = this.#scene;
    const { trajectory, sweptTo } = projectile;
    // The server has already told of the contacts that it found itself.
    const from = trajectory.flight.claimant === undefined ? Math.max(sweptTo, latestServerTime) : sweptTo;
    projectile.sweptTo = Math.max(from, time);
    if (from > Math.min(time, trajectory.spentAt)) return;

    const contacts: { at: number; unit: SceneUnit }[] = [];
    for (const unit of this.#candidates(projectile, from)) {
      const { drawn } = unit;
      if (!drawn.alive || projectile.touched?.has(unit)) continue;
      const at = trajectory.contact(unit.path.positionAt(from), drawn, drawn.radius, from, time);
      if (at < Infinity && (unit === projectile.target || this.#canHit(projectile, drawn)))
        contacts.push({ at, unit });
    }
    for (const { at, unit } of contacts.sort((a, b) => a.at - b.at)) {
      (projectile.touched ??= new Set()).add(unit);
      const { id } = unit.drawn;
      if (projectile.impacts.some((impact) => impact.target === id)) continue;
      projectile.addImpact(Math.min(roundUp(at), Math.floor(time)), id, unit);
    }
  }

  /** The units that it may have touched since `from`. */
  #candidates({ trajectory, target }: SceneProjectile, from: number): readonly SceneUnit[] {
    const { time, units } = this.#scene;
    switch (trajectory.motion.strikes) {
      case "ground":
        return [];
      case "target":
        return target ? [target] : [];
      case "path": {
        this.#broadPhase ??= buildBroadPhase(units.shown);
        // No unit is taken to be more than a few times as fast as the projectile.
        const near = trajectory.radius + 4 * trajectory.pace * (time - from);
        return this.#broadPhase(trajectory.tipAt(time, undefined).x, near);
      }
    }
  }

  #canHit({ trajectory: { flight } }: SceneProjectile, target: UnitView): boolean {
    if (target.id === flight.source) return false;
    const source = this.#scene.stage.units.get(flight.source);
    const hostile =
      !source || (this.#live.hostile?.(source, target) ?? teamsHostile(source.team, target.team));
    return isAmong(flight.targets ?? "enemies", hostile);
  }
}
