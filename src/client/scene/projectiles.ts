import type { DamageEvent, HealEvent, LandEvent, LaunchEvent } from "../../protocol/events.ts";
import type { Flight } from "../../shared/flight.ts";
import { emitImpact } from "./impact.ts";
import { ALONG, NOTHING, type Entry } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import { SceneProjectile, type Contact } from "./projectile.ts";

/** Draws projectiles, and decides when their hits are seen to land. */
export class Projectiles {
  /** Those whose launch has been shown, and whose end has not. Some are hidden while they await a claim. */
  readonly flying = new Set<SceneProjectile>();
  readonly #scene: Scene;
  readonly #byId = new Map<number, SceneProjectile>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Without its `event`, the flight is from a snapshot, and is drawn at once. */
  add(flight: Flight, event?: LaunchEvent): void {
    const scene = this.#scene;
    const shot = new SceneProjectile(scene, flight);
    this.#byId.set(flight.id, shot);
    shot.launch = scene.queue.add(event ? flight.at : ALONG, NOTHING, () => {
      if (!event) shot.sweptTo = Math.max(flight.at, scene.time);
      this.flying.add(shot);
      this.draw(shot);
      if (event) scene.emit(event);
    });
  }

  /** The entry that a projectile's `miss` waits for. */
  launchOf(id: number): Entry | undefined {
    return this.#byId.get(id)?.launch;
  }

  /** Returns the entry that fires the hit's `impact`, or undefined if its projectile is not known. */
  receiveHit(event: DamageEvent | HealEvent): Entry | undefined {
    const scene = this.#scene;
    const shot = this.#byId.get(event.projectile!);
    if (!shot) return undefined;
    const { impactAt } = event;
    // Splash lands with the contact that it came from.
    const latest = shot.contacts.findLast(({ known }) => known);
    if (event.splash && latest?.impact?.dueAt === impactAt) return latest.impact;

    const target = event.splash ? undefined : event.target;
    const contact =
      shot.contacts.find((other) => !other.known && (other.target ?? target) === target) ??
      shot.addContact(impactAt);
    contact.known = true;
    contact.target = target;
    contact.figure = scene.sceneUnits.get(target);
    if (!contact.predicted) contact.at = impactAt;
    return (contact.impact = scene.queue.add(
      impactAt,
      [shot.launch],
      () => contact.predicted || this.strike(shot, contact),
      () => contact.predicted || contact.isReleased(scene),
    ));
  }

  receiveLand(event: LandEvent): void {
    const scene = this.#scene;
    const shot = this.#byId.get(event.projectile);
    const at = event.impactAt ?? event.at;
    scene.queue.add(at, shot ? [shot.launch, ...shot.contacts.map(({ impact }) => impact)] : NOTHING, () => {
      const [ground] = shot?.course.flight.motion === "lob" ? shot.contacts : [];
      // A lob that struck nobody has still been seen to land.
      if (ground && ground.struckFrame === undefined) this.strike(shot!, ground);
      shot?.land(event, at, scene.frame);
      this.#byId.delete(event.projectile);
      scene.emit(event);
    });
  }

  strike(shot: SceneProjectile, contact: Contact): void {
    contact.struckFrame = this.#scene.frame;
    emitImpact(
      this.#scene,
      { ...shot.course.flight, projectile: shot.drawn.id },
      contact.at,
      shot.tipAtContact(contact),
      contact.target,
    );
  }

  /** A cue for a contact that is not known yet is kept for it. A second cue for the same target is ignored. */
  cue(id: number, target?: string): void {
    const shot = this.#byId.get(id);
    if (!shot) return;
    target ??= shot.course.flight.target;
    const matches = shot.contacts.filter(
      (contact) => target === undefined || (contact.target ?? target) === target,
    );
    const contact = matches.find(({ cued }) => !cued);
    if (contact) return contact.cue();
    if (shot.lastContact || (target !== undefined && matches.length > 0)) return;
    shot.addContact(this.#scene.time, target, this.#scene.sceneUnits.get(target)).cue();
  }

  draw(shot: SceneProjectile): void {
    const { projectiles } = this.#scene;
    const { drawn } = shot;
    if (shot.draw(this.#scene)) return void projectiles.set(drawn.id, drawn);
    projectiles.delete(drawn.id);
    if (shot.landedAt) this.flying.delete(shot);
  }

  /** For those whose `land` never comes. */
  forgetBefore(time: number): void {
    for (const [id, shot] of this.#byId) {
      if (shot.course.spentAt >= time) continue;
      this.#byId.delete(id);
      this.flying.delete(shot);
      this.#scene.projectiles.delete(id);
    }
  }
}
