import type { AttackInfo } from "../../protocol/notices.ts";
import type { Started } from "../../shared/fighter/moment.ts";
import type { SceneProjectile } from "../scene/projectile.ts";
import type { SceneSwing } from "../scene/swing.ts";

/** A predicted projectile that the server has not launched yet. */
export interface PredictedShot {
  readonly projectile: SceneProjectile;
  /** The index of its hit frame, and its own within the fan. */
  readonly hit: number;
  readonly index: number;
}

/** One swing that has been drawn ahead of the server. */
export class Prediction {
  /** The id by which the game knows it. */
  readonly viewId: number;
  /** The server's id for it, which is 0 until the server has confirmed it. */
  id = 0;
  /** That of the order which is expected to start it. */
  key: number | undefined;
  /** Why the server will not start it, unless it has. */
  refusal: string | undefined;
  readonly attack: AttackInfo;
  /** What draws it. Undefined after a reset. */
  swing: SceneSwing | undefined;

  /** The hit frames before this one have been drawn. */
  nextHit = 0;
  readonly shots = new Set<PredictedShot>();
  /** Its hit frames as the server last told them, and how many projectiles the server has launched at each. */
  toldHitAt: readonly number[] = [];
  readonly #launched: number[] = [];

  /** When it is expected to start, and how long its unit then cannot start the same attack. */
  startAt: number;
  readonly #cycleMs: number;

  constructor(viewId: number, { swing, times }: Started) {
    this.viewId = viewId;
    this.key = swing.key;
    // The fighter got it from `SceneSurroundings`.
    this.attack = swing.attack as AttackInfo;
    this.startAt = swing.startAt;
    this.#cycleMs = Math.max(times.endAt, times.readyAt) - swing.startAt;
  }

  get isConfirmed(): boolean {
    return this.id > 0;
  }

  /**
   * Whether a swing that another order starts is this one all the same, because there is no room for both. A game that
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
