import type { Cause } from "../../protocol/events.ts";
import type { HitResult } from "../../protocol/messages.ts";
import type { Projectile } from "../../schema/index.ts";
import type { Flight } from "../../shared/flight/flight.ts";
import { Trajectory } from "../../shared/flight/trajectory.ts";
import type { Point } from "../../shared/geometry.ts";
import type { ProjectileRule } from "../config/projectile.ts";
import { IDLE, type Scheduled } from "../structures/agenda.ts";
import type { Body, Placement } from "./body.ts";
import type { Entry } from "./entry.ts";
import type { HitFrame, PendingHit } from "./hit.ts";
import { Phase, rankOf, timer, type Timer } from "./tasks.ts";
import type { ActiveZone } from "./zone.ts";

/** The engine's side of a projectile. It is on the agenda for its next contact, or for its end. */
export class ActiveProjectile implements Scheduled {
  readonly type = "projectile";
  dueAt = IDLE;
  readonly rank: number;

  readonly id: number;
  readonly trajectory: Trajectory;
  /** The hit frame that launched it, or that launched the first of its chain. */
  readonly frame: HitFrame;
  readonly rule: ProjectileRule;
  readonly cause: Cause;
  /** The only body that it can strike: the one that it homes on, or jumps to. */
  readonly target: Body | undefined;
  /** How far it would fly without walls. */
  readonly fullDistance: number;
  /** The projectile is one hit frame of a beam. A beam raises outcomes, but no `launch` or `land`. */
  readonly isBeam: boolean;
  /** Present for a jump of a chain. */
  link: ChainLink | undefined;
  /** What has become of its shot in earlier flights. */
  course = FIRST_FLIGHT;
  /** Its copy in the schema. */
  entry: Entry<Projectile> | undefined;

  /** Its place in `Lanes`, while the server sweeps it. */
  lane = 0;
  /** Contacts before this time have been found. */
  sweptTo: number;
  /** Present while a client confirms its hits. */
  claims: ClaimRecord | undefined;
  nextContact: Contact | undefined;
  /** In place of `nextContact`, if a barrier comes first. */
  nextBlock: Block | undefined;
  /** The bodies that it has touched. */
  passed: Set<Body> | undefined;
  /** How many bodies it has struck. */
  hits = 0;
  /** Where it was when its target died, left or teleported. */
  lostTargetAt: Point | undefined;
  /** The `reason` of its `land`, once it has landed. */
  landed: string | undefined;

  constructor(
    frame: HitFrame,
    flight: Flight,
    fullDistance: number,
    target: Body | undefined,
    isBeam = false,
  ) {
    const { source, attack, swing } = frame.cause;
    this.id = flight.id;
    this.rank = rankOf(Phase.hit, flight.id);
    this.trajectory = new Trajectory(flight);
    this.frame = frame;
    this.rule = frame.attack.projectile!;
    if (isBeam) this.cause = frame.cause;
    else if (swing === undefined)
      this.cause = { ...(source !== undefined && { source }), attack, projectile: flight.id };
    else this.cause = { source, attack, swing, projectile: flight.id };
    this.target = target;
    this.fullDistance = fullDistance;
    this.isBeam = isBeam;
    this.sweptTo = this.trajectory.at;
  }
}

/** A projectile will touch a body, unless that dies or is placed elsewhere first. */
export interface Contact {
  readonly body: Body;
  /** Not rounded. */
  readonly at: number;
  /** Where the body is then. */
  readonly position: Point;
  readonly placement: Placement;
  /** The `turns` of the body's stride when this contact was worked out. */
  readonly turns: number;
}

/** A projectile will end at a zone that blocks it, unless that zone ends first. */
export interface Block {
  readonly zone: ActiveZone;
  /** Not rounded. */
  readonly at: number;
  readonly point: Point;
}

/** What a projectile inherits from those that it continues. */
export interface Course {
  /** How often its shot has been redirected: in all, off walls, by guards, and towards its source. */
  readonly redirects: number;
  readonly bounces: number;
  readonly reflections: number;
  readonly returns: number;
  /** How far its shot had flown before it. */
  readonly flown: number;
  /** An earlier flight has struck a unit for the present source, so the shot does not end in a `miss`. */
  readonly hasStruck: boolean;
}

const FIRST_FLIGHT: Course = {
  redirects: 0,
  bounces: 0,
  reflections: 0,
  returns: 0,
  flown: 0,
  hasStruck: false,
};

/** Where a jump stands in its chain. */
interface ChainLink {
  /** 1 for the first jump. */
  readonly number: number;
  /** The fraction of the amount that is left after the jumps so far. */
  readonly share: number;
  /** The position and radius of the body that it jumps from. */
  readonly from: Point & { readonly radius: number };
  /** All that the chain has struck. Its links share the set. */
  readonly struck: Set<Body>;
}

/** A projectile whose hits a client confirms. The record outlives it, to answer repeated and late claims. */
export class ClaimRecord {
  readonly projectile: ActiveProjectile;
  readonly claimant: string;
  /** The claimant had a view at the launch. A client with no view never says what it has watched. */
  readonly hadView: boolean;
  /** By target id, the hits that have been dealt, or are pending. */
  readonly dealt = new Map<string, HitResult | PendingHit>();
  /** The contacts that the server has found, and that have been neither claimed nor watched. Oldest first. */
  unclaimed: Contact[] = [];
  /** The time of the latest contact that the claimant's view watched. It may yet be claimed. */
  watchedContactAt = -Infinity;
  /** The claimant's view watched the end of the flight. */
  wasEndWatched = false;
  hasFlightEnded = false;
  /** Runs when the time for a claim is up. */
  readonly deadline: Timer<"claimDeadline">;

  constructor(projectile: ActiveProjectile, claimant: string, hadView: boolean) {
    this.projectile = projectile;
    this.claimant = claimant;
    this.hadView = hadView;
    this.deadline = timer("claimDeadline", this, projectile.id);
  }
}
