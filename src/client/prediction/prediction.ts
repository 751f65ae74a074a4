import type { AimOrder } from "../../protocol/messages.ts";
import type { AttackInfo } from "../../protocol/notices.ts";
import { swingTimes, type SwingTimes } from "../../shared/swing-timing.ts";
import type { SceneProjectile } from "../scene/projectile.ts";
import type { SceneSwing } from "../scene/swing.ts";

/** An order as the player gave it. Times are combat times. */
export interface PredictedOrder {
  readonly unit: string;
  readonly attack: AttackInfo;
  readonly aim: AimOrder;
  readonly attackSpeed: number;
  /** The `at` that the server is given. */
  readonly at: number;
  /** When the server is expected to get it. */
  readonly arrivesAt: number;
  readonly interrupt: boolean;
}

/** A predicted projectile that the server has not launched yet. */
export interface PredictedShot {
  readonly projectile: SceneProjectile;
  /** The index of its hit frame, and its own within the fan. */
  readonly hit: number;
  readonly index: number;
}

/** One swing that the view expects of the server, from the order until the swing is over or taken back. */
export class Prediction {
  readonly unit: string;
  readonly attack: AttackInfo;
  readonly order: PredictedOrder;
  aim: AimOrder;
  /**
   * The unanswered orders that may start it, by key, each with the time that was drawn when it was given. A game that
   * sends its own input gives one in each tick while a key is held, and the server picks one of them.
   */
  readonly keys = new Map<number, number>();
  /** On the local clock: it is taken back if the server has said nothing by then. */
  deadline = Infinity;

  /** When its unit is ready for it, and when the server starts it. Estimates, until it is confirmed. */
  readyAt = 0;
  startAt = 0;
  times: SwingTimes;

  /** Present once it has been drawn. */
  id: number | undefined;
  /** What draws it. Undefined before that, and after a reset. */
  swing: SceneSwing | undefined;
  /** The hit frames before this one have been drawn. */
  nextHit = 0;
  readonly shots = new Set<PredictedShot>();

  /** The `at` of the server's `swing`. */
  confirmedAt: number | undefined;
  /** By hit frame, how many projectiles the server has launched. */
  readonly launched: number[] = [];
  /** Why the server will not start it. */
  refusal: string | undefined;

  constructor(order: PredictedOrder, readyAt: number) {
    this.unit = order.unit;
    this.attack = order.attack;
    this.order = order;
    this.aim = order.aim;
    this.times = this.estimate(readyAt, -Infinity, -Infinity);
  }

  get isUnanswered(): boolean {
    return this.confirmedAt === undefined && this.refusal === undefined;
  }

  /** When it starts on screen: at the key press, or as soon as its unit is ready. */
  get drawAt(): number {
    return Math.max(this.order.at, this.readyAt);
  }

  /** Works out when the server will start it, given that it had not by `latestServerTime`, and `time` is drawn. */
  estimate(readyAt: number, time: number, latestServerTime: number): SwingTimes {
    const { attack, attackSpeed, at, arrivesAt } = this.order;
    const windupMs = swingTimes(attack, 0, attackSpeed).hitAt[0]!;
    // No backdating reaches the end of such a windup, so the answer is due before the blow, and the blow waits for it.
    const earliestArrival = Math.max(
      latestServerTime,
      windupMs >= attack.maxBackdateMs ? time + 1 : -Infinity,
    );
    this.readyAt = readyAt;
    this.startAt = Math.ceil(
      Math.max(at, readyAt, Math.max(arrivesAt, earliestArrival) - attack.maxBackdateMs),
    );
    return (this.times = swingTimes(attack, this.startAt, attackSpeed));
  }

  /** Whether a swing of its unit is this one, although another order started it: there is no room for both. */
  overlaps(attack: string, startAt: number): boolean {
    const cycleMs = Math.max(this.times.endAt, this.times.readyAt) - this.startAt;
    return attack === this.attack.name && Math.abs(startAt - this.startAt) < cycleMs;
  }
}
