import type { AimOrder } from "../../protocol/messages.ts";
import type { AttackInfo } from "../../protocol/notices.ts";
import { lastOf } from "../../shared/arrays.ts";
import {
  releasedChannelEnd,
  releasedCharge,
  swingTimes,
  type SwingTimes,
} from "../../shared/swing-timing.ts";
import type { SceneProjectile } from "../scene/projectile.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneSwing } from "../scene/swing.ts";

/** A prediction waits for its answer this long on the local clock, plus twice the lead. */
const PATIENCE_MS = 600;

/** On the local clock: when to give up on the answer to something that `arrivesAt`, and is then held for `heldMs`. */
export function deadlineOf({ clock, time, rate }: Scene, arrivesAt: number, heldMs = 0): number {
  return clock + (heldMs + 2 * (arrivesAt - time)) / rate + PATIENCE_MS;
}

/** A release or a reload that the server has yet to answer. */
export interface PendingCommand {
  readonly key: number;
  /** The `at` that the server is given, and when the server is expected to get it. */
  readonly at: number;
  readonly arrivesAt: number;
  readonly deadline: number;
}

/** An order as the player gave it. Times are combat times. */
export interface PredictedOrder {
  readonly key: number;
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
  /** The player has aimed it since the order, so `aim` is newer than what the server tells. */
  isTurned = false;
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
  /** Its times as they would be without a release. */
  unreleased!: SwingTimes;
  /** The player or the server has released it. `release` is the player's, until the server has answered. */
  isReleased = false;
  release: PendingCommand | undefined;

  /** Present once it has been drawn. */
  id: number | undefined;
  /** What draws it. Undefined before that, and after a reset. */
  swing: SceneSwing | undefined;
  /** The hit frames before this one have been drawn. */
  nextHit = 0;
  readonly shots = new Set<PredictedShot>();

  /** The `at` of the server's `swing`, or of its release. */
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

  /** The server has started it, and has no release to answer that would move its hit frames. */
  get isSettled(): boolean {
    return this.confirmedAt !== undefined && !(this.release && this.attack.charge);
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
    this.unreleased = swingTimes(attack, this.startAt, attackSpeed);
    return this.estimateRelease(time, latestServerTime);
  }

  /** Works out its times after the release that the server has yet to answer, if there is one. */
  estimateRelease(time: number, latestServerTime: number): SwingTimes {
    const { release, unreleased, startAt, attack } = this;
    if (!release) return (this.times = unreleased);
    // With no backdating the answer is due before the blow, and the blow waits for it.
    const arrivesAt = Math.max(release.arrivesAt, latestServerTime, attack.maxBackdateMs > 0 ? 0 : time + 1);
    const releasedAt = Math.ceil(Math.max(release.at, startAt, arrivesAt - attack.maxBackdateMs));
    if (unreleased.charge)
      return (this.times = {
        ...unreleased,
        ...releasedCharge({ ...unreleased, startAt }, unreleased.charge, releasedAt),
      });
    // The server goes on dealing a channel's hit frames until it hears of the release.
    const hitAt = unreleased.hitAt.filter((at) => at <= Math.max(arrivesAt, startAt));
    const endAt = releasedChannelEnd(unreleased, Math.max(releasedAt, lastOf(hitAt) ?? 0));
    return (this.times = { ...unreleased, hitAt, endAt: Math.max(endAt, startAt + 1) });
  }

  /** Whether a swing of its unit is this one, although another order started it: there is no room for both. */
  overlaps(attack: string, startAt: number): boolean {
    const cycleMs = Math.max(this.times.endAt, this.times.readyAt) - this.startAt;
    return attack === this.attack.name && Math.abs(startAt - this.startAt) < cycleMs;
  }
}
