import { roundUp } from "../../shared/trajectory.ts";
import type { Live } from "../scene/live.ts";
import { isAmong, teamsHostile } from "../../shared/sides.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { buildBroadPhase, type BroadPhase } from "./broad-phase.ts";
import type { UnitView } from "../picture.ts";
import type { Scene } from "../scene/scene.ts";
import type { Contact, SceneProjectile } from "../scene/projectile.ts";

/** If the server has said nothing of a foreseen contact this long after it, it did not happen. */
const DOUBT_MS = 100;
/** A claim that may yet succeed is sent again after this long, a few times. */
const RETRY_MS = 50;
const MAX_TRIES = 5;

/**
 * Finds the contacts that the server has not told of: those of projectiles that a client confirms, and any
 * while the news is late. It fires their `impact`, and claims the ones that are this client's to claim.
 */
export class ContactPredictor {
  readonly #scene: Scene;
  readonly #live: Live;
  /** The foreseen contacts of projectiles that the server flies. */
  readonly #guesses = new Map<Contact, SceneProjectile>();
  /** Made at most once a frame. */
  #broadPhase: BroadPhase | undefined;
  readonly #retries: { readonly dueAt: number; readonly send: () => void }[] = [];

  constructor(scene: Scene, live: Live) {
    this.#scene = scene;
    this.#live = live;
  }

  look(): void {
    const { shots, time, latestServerTime, clock } = this.#scene;
    this.#broadPhase = undefined;
    for (const shot of shots.flying) {
      // Contacts fall on a whole ms.
      if (time >= latestServerTime + 1 || shot.course.flight.claimant !== undefined) this.#lookAt(shot);
    }
    for (const [contact, shot] of this.#guesses) {
      if (latestServerTime < contact.at + DOUBT_MS) continue;
      this.#guesses.delete(contact);
      if (!contact.known) shot.withdraw(contact);
    }
    // They all wait equally long, so they are in order.
    while (this.#retries[0] && this.#retries[0].dueAt <= clock) this.#retries.shift()!.send();
  }

  #lookAt(shot: SceneProjectile): void {
    const scene = this.#scene;
    const { flight } = shot.course;
    if (shot.landedAt || shot.lastContact) return;
    if (!scene.drawing.manual && flight.motion !== "lob") this.#sweep(shot);
    for (const contact of shot.contacts) {
      if (contact.known || contact.predicted || contact.at > scene.time || shot.lastContact) continue;
      if (!contact.isReleased(scene)) continue;
      contact.predicted = true;
      scene.shots.strike(shot, contact);
      if (flight.claimant === undefined) this.#guesses.set(contact, shot);
      else if (flight.claimant === this.#live.sessionId && contact.target !== undefined)
        this.#claim(shot, contact, 1);
    }
  }

  /** Adds a contact for each unit that the shot has touched since the last look, in order. */
  #sweep(shot: SceneProjectile): void {
    const { time, latestServerTime, sceneUnits } = this.#scene;
    const { course, target } = shot;
    const from =
      course.flight.claimant === undefined ? Math.max(shot.sweptTo, latestServerTime) : shot.sweptTo;
    shot.sweptTo = Math.max(from, time);
    if (from > Math.min(time, course.spentAt) || (course.homing && !target)) return;

    const tip = course.tipAt(time, target?.drawn);
    // No unit is taken to be more than a few times as fast as the shot.
    const near = course.radius + 4 * course.pace * (time - from);
    const touched: [number, SceneUnit][] = [];
    for (const figure of target
      ? [target]
      : (this.#broadPhase ??= buildBroadPhase(sceneUnits.shown))(tip.x, near)) {
      const { drawn } = figure;
      if (Math.abs(drawn.y - tip.y) > near + drawn.radius * 2) continue;
      if (!drawn.alive || shot.passed?.has(figure) || !(target || this.#canStrike(shot, drawn))) continue;
      const at = course.contact(figure.track.positionAt(from), drawn, drawn.radius, from, time);
      if (at < Infinity) touched.push([at, figure]);
    }
    for (const [at, figure] of touched.sort(([a], [b]) => a - b)) {
      (shot.passed ??= new Set()).add(figure);
      const { id } = figure.drawn;
      if (shot.contacts.some((contact) => contact.target === id)) continue;
      shot.addContact(Math.min(roundUp(at), Math.floor(time)), id, figure);
    }
  }

  #canStrike({ course: { flight } }: SceneProjectile, target: UnitView): boolean {
    if (target.id === flight.source) return false;
    const source = this.#scene.units.get(flight.source);
    const hostile =
      !source || (this.#live.hostile?.(source, target) ?? teamsHostile(source.team, target.team));
    return isAmong(flight.targets ?? "enemies", hostile);
  }

  /** The outcome comes through the stream, just before the reply, so only a rejection needs handling. */
  #claim(shot: SceneProjectile, contact: Contact, tries: number): void {
    const claim = { projectile: shot.drawn.id, target: contact.target!, at: Math.floor(contact.at) };
    void this.#live.claim(claim).then((reason) => {
      if (reason === undefined) return;
      if (tries >= MAX_TRIES || (reason !== "too-early" && reason !== "rate-limited"))
        return shot.withdraw(contact);
      const send = () => {
        // A game's own collision can come before the tip is near enough, so a later time may pass.
        if (reason === "too-early" && this.#scene.drawing.manual) contact.at = this.#scene.time;
        this.#claim(shot, contact, tries + 1);
      };
      this.#retries.push({ dueAt: this.#scene.clock + RETRY_MS, send });
    });
  }
}
