import type { CombatEvents } from "../../protocol/events.ts";
import { lastWhere } from "../../shared/arrays.ts";
import type { Flight } from "../../shared/flight/flight.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Change, Entry, LandedHit } from "./presentation-queue.ts";
import { SceneProjectile } from "./projectile.ts";
import type { Scene } from "./scene.ts";

/** The projectiles of a scene, and when their hits are seen to land. */
export class Projectiles {
  /** The projectiles whose launch has been shown, and whose end has not. Some are hidden while they await a claim. */
  readonly flying = new Set<SceneProjectile>();
  /**
   * The flying projectiles whose contacts the view must find, because the server was not finding them at the launch.
   */
  readonly unswept = new Set<SceneProjectile>();
  readonly #byId = new Map<number, SceneProjectile>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Without an `event`, the flight is from a snapshot. `cause` is the hit that a chain jumps from. */
  add(flight: Flight, dueAt: number, event?: CombatEvents["launch"], cause?: Entry): void {
    const predicted = this.#byId.get(flight.id);
    if (predicted?.isConfirmed === false) return predicted.confirm(this.#scene, flight);
    const projectile = new SceneProjectile(this.#scene, flight, event?.team);
    this.#byId.set(projectile.drawn.id, projectile);
    projectile.launch = this.#scene.enqueue(this.#launchOf(projectile, event), dueAt, [cause]);
  }

  /** Draws a projectile that the server has not told of. */
  showPredicted(event: CombatEvents["launch"]): SceneProjectile {
    const projectile = new SceneProjectile(this.#scene, event);
    projectile.isConfirmed = false;
    this.#byId.set(event.id, projectile);
    this.#scene.show(this.#launchOf(projectile, event));
    return projectile;
  }

  /** Takes back a predicted projectile that the server will not launch. */
  takeBack(projectile: SceneProjectile): void {
    const scene = this.#scene;
    const { id, x, y } = projectile.drawn;
    this.#forget(projectile);
    scene.emit({ type: "land", seq: 0, at: scene.time, projectile: id, x, y, reason: "cancelled" });
  }

  /** Returns the entry that the miss waits for. */
  receiveMiss(event: CombatEvents["miss"]): Entry | undefined {
    const projectile = this.#byId.get(event.projectile!);
    const { target, seq, causedBy, at, impactAt = at } = event;
    const impact = projectile?.impacts.find(
      (other) => other.predicted && !other.resolved && other.target === target,
    );
    if (projectile && impact && target !== undefined && causedBy === undefined) {
      // The contact that was seen did happen, so it uses up a pierce, and any splash spreads from it.
      impact.resolved = true;
      impact.hit = { seq };
      impact.entry = this.#scene.enqueue({}, impactAt);
    }
    return projectile?.launch;
  }

  /**
   * Returns the entry that fires the hit's `impact`, or undefined if its projectile is not known. Splash
   * shares one impact: that of the direct hit `causedBy`, or else one on the ground.
   */
  receiveHit(hit: LandedHit): Entry | undefined {
    const projectile = this.#byId.get(hit.projectile!);
    if (!projectile) return undefined;
    if (hit.splash) {
      const shared = lastWhere(
        projectile.impacts,
        ({ entry, hit: direct, target }) =>
          entry?.dueAt === hit.impactAt && (direct?.seq === hit.causedBy || target === undefined),
      );
      if (shared) return shared.entry;
    }

    const target = hit.splash ? undefined : hit.target;
    const impact =
      projectile.impacts.find((other) => !other.resolved && (other.target ?? target) === target) ??
      projectile.addImpact(hit.impactAt);
    impact.resolved = true;
    impact.hit = hit;
    impact.target = target;
    impact.unit = this.#scene.units.get(target);
    if (!impact.predicted) impact.at = hit.impactAt;
    const change: Change = {
      awaitsCue: () => !impact.predicted && impact.awaitsCue(this.#scene),
      show: () => impact.predicted || projectile.showImpact(this.#scene, impact),
    };
    impact.entry = this.#scene.enqueue(change, hit.impactAt, [projectile.launch]);
    return impact.entry;
  }

  /** Where a projectile's hit comes from, for a guard: its launch, or the place where it bursts. */
  originOf(id: number, isSplash = false): Point | undefined {
    const projectile = this.#byId.get(id);
    return isSplash ? projectile?.drawn : projectile?.trajectory;
  }

  receiveLand(event: CombatEvents["land"]): void {
    const projectile = this.#byId.get(event.projectile);
    const show = projectile && (() => this.#showLand(projectile, event));
    const after = projectile && [projectile.launch, ...projectile.impacts.map(({ entry }) => entry)];
    this.#scene.enqueue({ event, show }, event.impactAt ?? event.at, after);
  }

  #launchOf(projectile: SceneProjectile, event: CombatEvents["launch"] | undefined): Change {
    return { event, show: () => this.#showLaunch(projectile, !event), muzzle: () => projectile.muzzle };
  }

  /**
   * `isUnderWay` is true for a projectile from a snapshot. Its earlier flight was never drawn, so that part is not
   * swept for contacts.
   */
  #showLaunch(projectile: SceneProjectile, isUnderWay: boolean): void {
    if (isUnderWay) projectile.sweptTo = Math.max(projectile.sweptTo, this.#scene.time);
    else if (projectile.leavesShooter) projectile.startAtMuzzle(this.#scene);
    projectile.showLaunch();
    this.flying.add(projectile);
    if (!projectile.isFlownByServer) this.unswept.add(projectile);
    this.#draw(projectile);
  }

  #showLand(projectile: SceneProjectile, event: CombatEvents["land"]): void {
    const scene = this.#scene;
    const at = event.impactAt ?? event.at;
    // A splash that reached nobody has no outcome to fire its impact.
    if (projectile.trajectory.motion.strikes === "ground" || (event.splash && event.reason !== "hit")) {
      const burst = projectile.impacts.find(({ target }) => target === undefined) ?? projectile.addImpact(at);
      if (burst.shownFrame === undefined) projectile.showImpact(scene, burst);
    }
    projectile.showLand(event, at, scene.frame);
    this.#byId.delete(projectile.drawn.id);
  }

  /**
   * A cue that comes before its contact is known is kept for that contact. A second cue for the same target is ignored.
   */
  cue(id: number, target?: string): void {
    const projectile = this.#byId.get(id);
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

  /** Forgets the old projectiles whose `land` never came. */
  forgetBefore(time: number): void {
    for (const projectile of this.#byId.values())
      if (projectile.trajectory.spentAt < time) this.#forget(projectile);
  }

  #forget(projectile: SceneProjectile): void {
    this.#byId.delete(projectile.drawn.id);
    this.#stopDrawing(projectile);
    this.#setVisible(projectile, false);
  }

  #draw(projectile: SceneProjectile): void {
    const isVisible = projectile.draw(this.#scene);
    if (isVisible !== projectile.isVisible) this.#setVisible(projectile, isVisible);
    if (!isVisible && projectile.landedAt) this.#stopDrawing(projectile);
  }

  #setVisible(projectile: SceneProjectile, isVisible: boolean): void {
    const { projectiles } = this.#scene.stage;
    const { drawn } = projectile;
    projectile.isVisible = isVisible;
    if (isVisible) projectiles.set(drawn.id, drawn);
    else if (projectiles.get(drawn.id) === drawn) projectiles.delete(drawn.id);
  }

  #stopDrawing(projectile: SceneProjectile): void {
    this.flying.delete(projectile);
    this.unswept.delete(projectile);
  }
}
