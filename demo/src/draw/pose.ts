import type { UnitView } from "colyseus-combat/client";
import type { Weapon } from "./weapon-art.ts";

/** A moment of an animation, relative to the aim. */
export interface Pose {
  /** Of the weapon, in radians. Negative is raised. */
  readonly turn: number;
  /** How far the body and the weapon are pushed forward, in world units. */
  readonly lunge: number;
  readonly thrust: number;
}

const pose = (turn: number, lunge: number, thrust: number): Pose => ({ turn, lunge, thrust });

const POSES: Record<Weapon, Record<"rest" | "raised" | "hit" | "after", Pose>> = {
  sword: {
    rest: pose(-0.4, 0, 0.16),
    raised: pose(-2.5, -0.16, 0),
    hit: pose(0, 0.2, 0.1),
    after: pose(0.7, 0.2, 0),
  },
  bow: {
    rest: pose(0.15, 0, 0),
    raised: pose(0, -0.1, -0.14),
    hit: pose(0, 0, 0.14),
    after: pose(0, 0, 0.1),
  },
  staff: {
    rest: pose(-0.7, 0, 0),
    raised: pose(-1.7, -0.1, 0),
    hit: pose(0, 0.08, 0.1),
    after: pose(0.1, 0.08, 0),
  },
  bomb: {
    rest: pose(0.3, 0, 0),
    raised: pose(-2.4, -0.12, 0.1),
    hit: pose(-0.3, 0.1, 0.2),
    after: pose(0.4, 0.1, 0),
  },
  rifle: {
    rest: pose(0, 0, -0.15),
    raised: pose(0, 0, -0.15),
    hit: pose(-0.08, -0.06, -0.32),
    after: pose(-0.04, -0.03, -0.25),
  },
};

/** The share of a windup spent raising the weapon; the rest is the strike. */
const RAISING = 0.75;
/** The share of a recovery spent following through. */
const FOLLOWING = 0.3;

/** Where a swing is: from 0 to 1 in a windup, exactly 1 at a hit frame, and from 1 to 2 in its recovery. */
export function phaseOf(swing: NonNullable<UnitView["swing"]>): number {
  const { elapsedMs, hitMs, durationMs, charge } = swing;
  // A charge has no hit frame to reach until it is released, and a beam is one long hit.
  if (charge !== undefined && !swing.released) return RAISING * charge;
  if (swing.beam) return 1;
  const last = hitMs.findLast((ms) => ms <= elapsedMs) ?? 0;
  const next = hitMs.find((ms) => ms > elapsedMs);
  if (next !== undefined) return (elapsedMs - last) / (next - last);
  return durationMs > last ? 1 + (elapsedMs - last) / (durationMs - last) : 1;
}

/** The animation is a function of the swing's own time, so its hit frame falls exactly on the server's. */
export function poseAt(weapon: Weapon, phase: number): Pose {
  const { rest, raised, hit, after } = POSES[weapon];
  if (phase < RAISING) return blend(rest, raised, 1 - (1 - phase / RAISING) ** 3);
  if (phase < 1) return blend(raised, hit, ((phase - RAISING) / (1 - RAISING)) ** 2);
  if (phase < 1 + FOLLOWING) return blend(hit, after, (phase - 1) / FOLLOWING);
  return blend(after, rest, (phase - 1 - FOLLOWING) / (1 - FOLLOWING));
}

function blend(from: Pose, to: Pose, share: number): Pose {
  const mix = (key: keyof Pose) => from[key] + (to[key] - from[key]) * share;
  return pose(mix("turn"), mix("lunge"), mix("thrust"));
}
