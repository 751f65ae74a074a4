import type { Point } from "colyseus-combat/client";
import { PositionHistory } from "../../../src/shared/position-history.ts";
import { seededRandom } from "../../../test/support/random.ts";
import { FRAME_MS } from "../player.ts";
import { ATTACKS, PEN, RADIUS, TICK_MS, type AttackName } from "./yard.ts";

const GLANCE_MS = 100;

/** What a player goes by. Its `velocity`, in world units a ms, is the target's over the last `GLANCE_MS`. */
export interface Sight {
  readonly me: Point;
  readonly target: Point;
  readonly velocity: Point;
  /** How often the player has pressed the key. */
  readonly presses: number;
}

export type Aim = { readonly target: string } | { readonly angle: number };

/** One way of playing, kept up for a whole run. */
export interface Drill {
  readonly attack: AttackName;
  /** Undefined while there is nothing to attack. */
  readonly aim: (sight: Sight) => Aim | undefined;
  /** The key is held down. Otherwise it is pressed about every 800 ms, when the unit is drawn ready. */
  readonly holds?: true;
  /** The player runs about this point with predicted movement. */
  readonly runsAbout?: Point;
  /** A player who runs gives its orders in its input frames, instead of by `view.attack`. */
  readonly ordersInInput?: true;
  /** A player who runs does so by the `movement` option, instead of by Colyseus's reconciler. */
  readonly usesMovement?: true;
  /** Another client watches it. */
  readonly isWatched?: true;
  /** On virtual time it is kept up this many times as long, because chance plays a large part in it. */
  readonly lasts?: number;
}

export const HOME: Point = { x: 0, y: 0 };
export const angleTo = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

const atTarget = ({ me, target }: Sight) => ({ angle: angleTo(me, target) });

/** The line of fire passes a body's width from the target's centre, on each side in turn. */
function beside({ me, target, presses }: Sight) {
  const side = presses % 2 ? 1 : -1;
  return { angle: angleTo(me, target) + side * Math.asin((2 * RADIUS) / distance(me, target)) };
}

/** At where the arrow will meet the target, if that does not turn. */
function led({ me, target, velocity }: Sight) {
  const { windupMs, projectile } = ATTACKS.arrow;
  let meeting = target;
  for (let refinement = 0; refinement < 3; refinement++) {
    const ms = windupMs + (1000 * (distance(me, meeting) - projectile.offset)) / projectile.speed;
    meeting = { x: target.x + velocity.x * ms, y: target.y + velocity.y * ms };
  }
  return { angle: angleTo(me, meeting) };
}

const isInArcReach = (me: Point, target: Point) => distance(me, target) <= ATTACKS.arc.range + 2 * RADIUS;

/** Whether an arc that strikes at `angle` covers the target. */
export function arcCovers(me: Point, angle: number, target: Point): boolean {
  const halfArc = (ATTACKS.arc.arcDegrees * Math.PI) / 360;
  return isInArcReach(me, target) && Math.cos(angleTo(me, target) - angle) >= Math.cos(halfArc);
}

const runningArc: Drill = {
  attack: "arc",
  aim: (sight) => (isInArcReach(sight.me, sight.target) ? atTarget(sight) : undefined),
  runsAbout: PEN,
  lasts: 3,
};

export const DRILLS = {
  slash: { attack: "slash", aim: () => ({ target: "target" }), isWatched: true },
  rifleOn: { attack: "rifle", aim: atTarget, isWatched: true },
  rifleBeside: { attack: "rifle", aim: beside },
  arrow: { attack: "arrow", aim: led, lasts: 12, isWatched: true },
  held: { attack: "rifle", aim: atTarget, holds: true },
  heldInInput: { attack: "rifle", aim: atTarget, holds: true, runsAbout: HOME, ordersInInput: true },
  arc: { ...runningArc, isWatched: true },
  arcInInput: { ...runningArc, ordersInInput: true },
  runningShot: { attack: "arrow", aim: led, runsAbout: HOME, ordersInInput: true },
} satisfies Record<string, Drill>;
export const DRIVEN_DRILLS = {
  arc: { ...runningArc, usesMovement: true },
  rifle: { attack: "rifle", aim: atTarget, runsAbout: HOME, usesMovement: true },
  arrow: { attack: "arrow", aim: led, runsAbout: HOME, usesMovement: true },
} satisfies Record<string, Drill>;
export type DrillName = keyof typeof DRILLS;

/** The combat time at which a player starts, which leaves time to join. */
export const START_MS = 4000;

/** Decides when to attack, and where. With one seed, every player presses at the same times of what it sees. */
export class Script {
  readonly #drill: Drill;
  readonly #endMs: number;
  readonly #random: () => number;
  /** Half a frame before a tick, so that the nearest frame presses when the player with no lag does. */
  #pressAt = START_MS - FRAME_MS / 2;
  #presses = 0;
  /** Where the target has been seen. */
  #past: PositionHistory | undefined;

  constructor(drill: Drill, seconds: number, seed: number) {
    this.#drill = drill;
    this.#endMs = START_MS + 1000 * seconds;
    this.#random = seededRandom(seed);
  }

  /** Call it for each picture. Returns the aim if the key is down. */
  look(time: number, me: Point, target: Point, isReady: boolean): Aim | undefined {
    const past = (this.#past ??= new PositionHistory(time, target.x, target.y));
    past.add(-Infinity, time, target.x, target.y);
    past.forgetBefore(time - GLANCE_MS);
    if (time < this.#pressAt || time >= this.#endMs || !(isReady || this.#drill.holds)) return undefined;

    const before = past.positionAt(time - GLANCE_MS);
    const velocity = { x: (target.x - before.x) / GLANCE_MS, y: (target.y - before.y) / GLANCE_MS };
    const aim = this.#drill.aim({ me, target, velocity, presses: this.#presses });
    if (!aim || this.#drill.holds) return aim;
    this.#presses++;
    while (this.#pressAt <= time) this.#pressAt += TICK_MS * Math.floor(21 + 6 * this.#random());
    return aim;
  }
}
