import type { Disc, MutablePoint } from "../geometry.ts";
import type { AimRules } from "../fighter/rules.ts";
import type { Trajectory } from "./trajectory.ts";

/** All that sets one way of flying apart from the others. The server and the view both go by it. */
export interface Motion {
  /** Any unit on its path; only the unit that it follows; or none, until its splash on the ground. */
  readonly strikes: "path" | "target" | "ground";
  /** Its whole flight falls in the ms of its launch, so it has no speed and is never in state. */
  readonly instant: boolean;
  readonly stopsAtWalls: boolean;
  readonly aim: AimRules;

  /** How far it flies from its launch point if nothing stops it. */
  flightDistance(launch: LaunchGeometry): number;
  /** Writes to `out` where its tip is, `elapsed` ms into its flight. */
  placeTip(trajectory: Trajectory, elapsed: number, target: Disc | undefined, out: MutablePoint): void;
  /** How many ms after `elapsed` the projectile touches `disc`. Infinity if it never will. */
  timeToTouch(trajectory: Trajectory, elapsed: number, disc: MovingDisc): number;
  /** The `reason` of its `land` when it has flown its whole distance. */
  endReason(lifetimeIsOver: boolean): string;
}

interface LaunchGeometry {
  /** The attack's range, from the shooter's edge. */
  readonly range: number;
  readonly shooterRadius: number;
  /** From the shooter's centre to the launch point. */
  readonly offset: number;
  /** From the shooter's centre to the unit or point that it is aimed at. */
  readonly toAim: number;
  readonly isAimedAtUnit: boolean;
  /** How far it gets in its `lifetimeMs`, if it has one. */
  readonly inLifetime: number | undefined;
}

/** A circle that moves evenly, placed relative to the launch point. */
export interface MovingDisc {
  readonly x: number;
  readonly y: number;
  /** World units a ms. */
  readonly vx: number;
  readonly vy: number;
  /** Its radius plus the projectile's. */
  readonly reach: number;
}
