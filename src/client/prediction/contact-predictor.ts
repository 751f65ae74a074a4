import { ProjectileImpact, type SceneProjectile } from "../scene/projectile.ts";
import type { Scene } from "../scene/scene.ts";
import { Claims } from "./claims.ts";
import type { Link } from "./commands.ts";
import type { PredictedIds } from "./ids.ts";
import type { Rules } from "./rules.ts";
import { Sweeper } from "./sweep.ts";
import { WatchReports } from "./watch-reports.ts";

/** If the server has said nothing of a predicted contact this much combat time after it, it did not happen. */
const CONFIRM_WITHIN_MS = 100;

/**
 * Finds the contacts that the server has not reported: those of predicted projectiles, those of projectiles that a
 * client confirms, and any contact while the stream is late. It fires their `impact`, and sends the claims that this
 * client must make.
 */
export class ContactPredictor {
  readonly #scene: Scene;
  readonly #sweeper: Sweeper;
  readonly #claims: Claims;
  readonly #reports: WatchReports;
  /** The predicted impacts of projectiles that the server flies. */
  readonly #unconfirmed = new Map<ProjectileImpact, SceneProjectile>();

  constructor(scene: Scene, link: Link, ids: PredictedIds) {
    this.#scene = scene;
    this.#sweeper = new Sweeper(scene, this.#claimUnseen);
    this.#claims = new Claims(scene, (claim) =>
      link.claim({ ...claim, projectile: ids.toServer(claim.projectile) }),
    );
    this.#reports = new WatchReports(scene, link);
  }

  /** Call it once a frame, after units have moved. */
  update(rules: Rules | undefined): void {
    const { projectiles, time, latestServerTime, drawing } = this.#scene;
    // Contacts fall on a whole ms.
    const isStreamLate = time >= latestServerTime + 1;
    const watched: SceneProjectile[] = [];
    for (const projectile of isStreamLate ? projectiles.flying : projectiles.unswept) {
      if (projectile.isUncertain || (!isStreamLate && projectile.isFlownByServer)) continue;
      if (projectile.canStillHit) watched.push(projectile);
    }
    // With manual cues, the game's own collisions take the place of the sweep.
    if (!drawing.manualCues) this.#sweeper.sweep(watched, rules);
    for (const projectile of watched) this.#showDueImpacts(projectile);

    for (const [impact, projectile] of this.#unconfirmed) {
      const isAwaited = !projectile.isConfirmed && projectiles.flying.has(projectile);
      if (isAwaited || latestServerTime < impact.at + projectile.delayMs + CONFIRM_WITHIN_MS) continue;
      this.#unconfirmed.delete(impact);
      if (!impact.resolved) projectile.withdraw(impact);
    }
    this.#claims.send();
    this.#reports.send(rules);
  }

  /** Only the server can tell whether this contact is a hit. So it is claimed, and nothing is drawn until the outcome comes. */
  readonly #claimUnseen = (projectile: SceneProjectile, id: string, at: number): void => {
    if (projectile.isClaimedBy(this.#scene)) this.#claims.claim(projectile, new ProjectileImpact(at, id), id);
  };

  #showDueImpacts(projectile: SceneProjectile): void {
    const scene = this.#scene;
    for (const impact of projectile.impacts) {
      if (impact.resolved || impact.predicted || impact.at > scene.time) continue;
      if (projectile.finalImpact || impact.awaitsCue(scene)) continue;
      impact.predicted = true;
      projectile.showImpact(scene, impact);
      if (projectile.trajectory.flight.claimant === undefined) this.#unconfirmed.set(impact, projectile);
      else if (projectile.isClaimedBy(scene) && impact.target !== undefined)
        this.#claims.claim(projectile, impact, impact.target);
    }
  }
}
