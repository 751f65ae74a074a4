import type { CombatEvents } from "../../protocol/events.ts";
import type { Flight } from "../../shared/flight.ts";
import { towards, type Point } from "../../shared/geometry.ts";
import { Trajectory } from "../../shared/trajectory.ts";
import { dataOf, flightFrom, landOf, launchOf, type Moment } from "./as-events.ts";
import type { Spell } from "./known-units.ts";
import { masked } from "./masks.ts";
import type { Teller } from "./teller.ts";

/** A projectile that ends on a wall is looked for this far in front of it. */
const OFF_THE_WALL = 1e-2;

/** A projectile in flight, and where it is in this look. */
export interface Flying {
  readonly trajectory: Trajectory;
  readonly tip: Point;
}

/**
 * The projectiles that some clients have been told of. Each has one `launch` and one `land`. One that ends in the fog
 * would give away the unit that stopped it, so for these clients it flies on: to its end, or until it should be in sight.
 */
export class KnownProjectiles {
  readonly #teller: Teller;
  /** By id, the launch that they were told. */
  readonly #launches = new Map<number, CombatEvents["launch"]>();
  /** Those of them that have really landed. */
  readonly #endedUnseen = new Map<number, Trajectory>();
  /** Those that have been ended for these clients, and really fly on. */
  readonly #dropped = new Set<number>();
  /** The `miss` that comes just before a `land`. It tells that nobody was struck, so it shares the fate of that. */
  #miss: CombatEvents["miss"] | undefined;
  /** The projectile of the latest hit that was told. */
  #lastToStrike: number | undefined;

  constructor(teller: Teller) {
    this.#teller = teller;
  }

  /** One that starts at a hidden unit is left for the next look, which tells of it from where it is by then. */
  receiveLaunch(event: CombatEvents["launch"]): void {
    const teller = this.#teller;
    const { source, target, jump, swing, causedBy } = event;
    if (target !== undefined && !teller.knowsUnit(target)) return;
    const startsInSight =
      jump !== undefined
        ? teller.knowsEvent(causedBy!)
        : swing !== 0
          ? teller.knowsUnit(source)
          : (source === "" || teller.knowsUnit(source)) && teller.eyes.seeGround(event);
    if (startsInSight) this.#launches.set(event.id, teller.tell(event));
  }

  noteHit(projectile: number | undefined): void {
    this.#lastToStrike = projectile;
  }

  receiveMiss(event: CombatEvents["miss"]): void {
    this.#miss = event;
  }

  receiveLand(event: CombatEvents["land"]): void {
    const teller = this.#teller;
    const id = event.projectile;
    this.#dropped.delete(id);
    const launch = this.#launches.get(id);
    if (!launch) return;
    const isSeen =
      launch.target !== undefined ||
      (event.reason === "hit" && this.#lastToStrike === id && !launch.pierce) ||
      teller.eyes.seeGround(towards(event, launch, OFF_THE_WALL));
    if (!isSeen) return void this.#endedUnseen.set(id, new Trajectory(launch));
    if (this.#miss?.projectile === id) teller.tell(this.#miss);
    this.#launches.delete(id);
    teller.tell(event);
  }

  /** A projectile that homes on a unit would trace its path through the fog. */
  loseTarget({ body, x, y }: Spell, moment: Moment): void {
    for (const [id, launch] of this.#launches) {
      if (launch.target !== body.id) continue;
      this.#launches.delete(id);
      this.#dropped.add(id);
      this.#teller.audience.receiveSighting(
        landOf(new Trajectory(launch), moment, { x, y, radius: body.radius }),
      );
    }
  }

  look(flying: readonly Flying[], moment: Moment): void {
    const teller = this.#teller;
    for (const [id, trajectory] of this.#endedUnseen) {
      if (moment.at < trajectory.spentAt && !teller.eyes.seeGround(trajectory.tipAt(moment.at, undefined)))
        continue;
      this.#endedUnseen.delete(id);
      this.#launches.delete(id);
      teller.audience.receiveSighting(landOf(trajectory, moment));
    }
    for (const { trajectory, tip } of flying) {
      if (!teller.eyes.isNear(tip.x, tip.y)) continue;
      const { id, target } = trajectory.flight;
      if (this.#launches.has(id) || !teller.eyes.seeGround(tip) || this.#dropped.has(id)) continue;
      if (target !== undefined && !teller.knowsUnit(target)) continue;
      const launch = this.#launchFromNow(trajectory, moment);
      this.#launches.set(id, launch);
      teller.audience.receiveSighting(launch);
    }
  }

  /** A newcomer never saw the shooter that has since been lost, so it is not told where that stood. */
  snapshot(moment: Moment): Flight[] {
    return Array.from(this.#launches.values(), (launch) =>
      dataOf(
        this.#teller.knowsUnit(launch.source) ? launch : this.#launchFromNow(new Trajectory(launch), moment),
      ),
    );
  }

  #launchFromNow(trajectory: Trajectory, moment: Moment): CombatEvents["launch"] {
    const target = this.#teller.units.spells.get(trajectory.flight.target!)?.body;
    return masked(launchOf(flightFrom(trajectory, moment.at, target), moment), this.#teller);
  }
}
