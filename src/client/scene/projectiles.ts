import type { CombatEvents } from "../../protocol/events.ts";
import type { Flight } from "../../shared/flight.ts";
import type { Change, Entry, HpEvent } from "./changes.ts";
import { SceneProjectile } from "./projectile.ts";
import type { Scene } from "./scene.ts";

/** The projectiles of a scene, and when their hits are seen to land. */
export class Projectiles {
  /** Those whose launch has been shown, and whose end has not. Some are hidden while they await a claim. */
  readonly flying = new Set<SceneProjectile>();
  readonly #byServerId = new Map<number, SceneProjectile>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Without an `event`, the flight is from a snapshot. */
  add(flight: Flight, dueAt: number, event?: CombatEvents["launch"]): void {
    const projectile = new SceneProjectile(this.#scene, flight, event?.team);
    this.#byServerId.set(projectile.serverId, projectile);
    projectile.launch = this.#scene.enqueue({ type: "launch", projectile, event }, dueAt);
  }

  /** Returns the entry that the miss waits for. */
  receiveMiss(event: CombatEvents["miss"]): Entry | undefined {
    return this.#byServerId.get(event.projectile!)?.launch;
  }

  /**
   * Returns the entry that fires the hit's `impact`, or undefined if its projectile is not known. Splash
   * shares one impact: that of the direct hit `causedBy`, or else one on the ground.
   */
  receiveHit(hit: HpEvent, causedBy: number | undefined): Entry | undefined {
    const projectile = this.#byServerId.get(hit.projectile!);
    if (!projectile) return undefined;
    if (hit.splash) {
      const shared = projectile.impacts.findLast(
        ({ entry, outcomeSeq, target }) =>
          entry?.dueAt === hit.impactAt && (outcomeSeq === causedBy || target === undefined),
      );
      if (shared) return shared.entry;
    }

    const target = hit.splash ? undefined : hit.target;
    const impact =
      projectile.impacts.find((other) => !other.resolved && (other.target ?? target) === target) ??
      projectile.addImpact(hit.impactAt);
    impact.resolved = true;
    impact.outcomeSeq = hit.seq;
    impact.target = target;
    impact.unit = this.#scene.units.get(target);
    if (!impact.predicted) impact.at = hit.impactAt;
    const change: Change = { type: "projectileImpact", projectile, impact };
    impact.entry = this.#scene.enqueue(change, hit.impactAt, [projectile.launch]);
    return impact.entry;
  }

  receiveLand(event: CombatEvents["land"]): void {
    const projectile = this.#byServerId.get(event.projectile);
    const change: Change = projectile ? { type: "land", projectile, event } : { type: "eventOnly", event };
    const after = projectile && [projectile.launch, ...projectile.impacts.map(({ entry }) => entry)];
    this.#scene.enqueue(change, event.impactAt ?? event.at, after);
  }

  /** One that `isUnderWay` comes from a snapshot. What it touched before was never drawn, so is not looked for. */
  showLaunch(projectile: SceneProjectile, isUnderWay: boolean): void {
    if (isUnderWay) projectile.sweptTo = Math.max(projectile.sweptTo, this.#scene.time);
    projectile.showLaunch();
    this.flying.add(projectile);
    this.#draw(projectile);
  }

  showLand(projectile: SceneProjectile, event: CombatEvents["land"]): void {
    const scene = this.#scene;
    const at = event.impactAt ?? event.at;
    // A splash that reached nobody has no outcome to fire its impact.
    if (projectile.trajectory.motion.strikes === "ground" || (event.splash && event.reason !== "hit")) {
      const burst = projectile.impacts.find(({ target }) => target === undefined) ?? projectile.addImpact(at);
      if (burst.shownFrame === undefined) projectile.showImpact(scene, burst);
    }
    projectile.showLand(event, at, scene.frame);
    this.#byServerId.delete(projectile.serverId);
  }

  /** A cue for a contact that is not known yet is kept for it. A second cue for the same target is ignored. */
  cue(id: number, target?: string): void {
    const projectile = this.#byServerId.get(id);
    if (!projectile) return;
    target ??= projectile.trajectory.flight.target;
    const matches = projectile.impacts.filter(
      (impact) => target === undefined || (impact.target ?? target) === target,
    );
    const impact = matches.find(({ cued }) => !cued);
    if (impact) return impact.cue();
    if (projectile.finalImpact || (target !== undefined && matches.length > 0)) return;
    projectile.addImpact(this.#scene.time, target, this.#scene.units.get(target)).cue();
  }

  /** Moves every projectile to the scene's time. */
  draw(): void {
    for (const projectile of this.flying) this.#draw(projectile);
  }

  /** For those whose `land` never comes. */
  forgetBefore(time: number): void {
    for (const [id, projectile] of this.#byServerId) {
      if (projectile.trajectory.spentAt >= time) continue;
      this.#byServerId.delete(id);
      this.flying.delete(projectile);
      this.#scene.stage.projectiles.delete(projectile.drawn.id);
    }
  }

  #draw(projectile: SceneProjectile): void {
    const { projectiles } = this.#scene.stage;
    const { drawn } = projectile;
    if (projectile.draw(this.#scene)) {
      projectiles.set(drawn.id, drawn);
    } else {
      projectiles.delete(drawn.id);
      if (projectile.landedAt) this.flying.delete(projectile);
    }
  }
}
