import type { AttackInfo } from "../../protocol/notices.ts";
import type { Started } from "../../shared/fighter/moment.ts";
import type { SceneProjectile } from "../scene/projectile.ts";
import type { SceneSwing } from "../scene/swing.ts";

/** A predicted projectile that the server has not launched yet. */
export interface PredictedShot {
  readonly projectile: SceneProjectile;
  /** The index of the shot's hit frame, and the shot's own index within that frame's fan. */
  readonly hit: number;
  readonly index: number;
}

/** One swing that has been drawn ahead of the server. */
export class Prediction {
  /** The id by which the game knows the swing. */
  readonly viewId: number;
  /** The server's id for the swing. It is 0 until the server has confirmed the swing. */
  id = 0;
  /** The key of the order that is expected to start the swing. */
  key: number | undefined;
  /** Why the server will not start the swing. It is ignored once the swing is confirmed. */
  refusal: string | undefined;
  readonly attack: AttackInfo;
  /** The swing in the scene. Undefined after a reset. */
  swing: SceneSwing | undefined;

  /** The hit frames before this one have been drawn. */
  nextHit = 0;
  readonly shots = new Set<PredictedShot>();
  /** The hit frames as the server last reported them, and how many projectiles the server has launched at each. */
  toldHitAt: readonly number[] = [];
  readonly #launched: number[] = [];

  /** When the swing is expected to start, and for how long its unit then cannot start the same attack. */
  startAt: number;
  readonly #cycleMs: number;

  constructor(viewId: number, { swing, times }: Started) {
    this.viewId = viewId;
    this.key = swing.key;
    // The fighter got the attack from `SceneSurroundings`, so it is an `AttackInfo`.
    this.attack = swing.attack as AttackInfo;
    this.startAt = swing.startAt;
    this.#cycleMs = Math.max(times.endAt, times.readyAt) - swing.startAt;
  }

  get isConfirmed(): boolean {
    return this.id > 0;
  }

  /**
   * Whether a swing that another order starts must be this one, because the unit has no time for both. A game that
   * sends its own input may give an order in each tick while a key is held, and the server picks one of them.
   */
  overlaps(attack: string, startAt: number): boolean {
    return (
      !this.isConfirmed && attack === this.attack.name && Math.abs(startAt - this.startAt) < this.#cycleMs
    );
  }

  /** The server has launched a projectile at `at`. Returns the predicted one that it confirms, if there is one. */
  takeShot(at: number): SceneProjectile | undefined {
    const launched = this.#launched;
    // Hit frames may share a ms. Their fans are launched one after the other.
    const hit = this.toldHitAt.findIndex(
      (time, i) => time >= at && (launched[i] ?? 0) < this.attack.projectile!.count,
    );
    const index = launched[hit] ?? 0;
    if (hit >= 0) launched[hit] = index + 1;
    const shot = Array.from(this.shots).find((other) => other.hit === hit && other.index === index);
    if (shot) this.shots.delete(shot);
    return shot?.projectile;
  }
}
