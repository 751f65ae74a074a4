import type { HiddenZone, Observer } from "../../engine/observer.ts";
import type { CombatEvents, ZoneArea } from "../../protocol/events.ts";
import { roundPoint } from "../../protocol/precision.ts";
import type { Moment } from "../../protocol/sightings.ts";
import { dataOf, zoneEndOf, zoneOf } from "./sightings.ts";
import { masked } from "./masks.ts";
import type { SightKnowledge } from "./sight-knowledge.ts";

/**
 * The zones that some clients have been told of. A zone on the ground stays known; an aura comes and goes with its
 * unit.
 */
export class KnownZones {
  readonly #known: SightKnowledge;
  readonly #observer: Observer;
  /** The known zones, by id. */
  readonly #areas = new Map<number, ZoneArea>();

  constructor(known: SightKnowledge, observer: Observer) {
    this.#known = known;
    this.#observer = observer;
  }

  receiveStart(event: CombatEvents["zone"]): void {
    // An aura that began in the fog is left for the next look, which tells of it from where its unit is by then.
    const bearer = this.#known.bodyOf(event.follows);
    if (bearer && !this.#known.isOwn(bearer) && !this.#known.knowsPoint(event, bearer.radius)) return;
    if (this.#isInSight(event)) this.#areas.set(event.id, dataOf(this.#known.tell(event)));
  }

  receiveEnd(event: CombatEvents["zoneEnd"]): void {
    if (this.#areas.delete(event.zone)) this.#known.tell(event);
  }

  loseBearer(id: string, moment: Moment): void {
    for (const area of this.#areas.values()) {
      if (area.follows !== id) continue;
      this.#areas.delete(area.id);
      this.#known.audience.receiveSighting(zoneEndOf(area, moment));
    }
  }

  look(areas: readonly ZoneArea[], moment: Moment): void {
    for (const area of areas) {
      const hidden = area.hidden && this.#observer.hiddenZone(area.id);
      if (!hidden || this.isOwnSide(hidden)) this.reveal(area, moment);
    }
  }

  /** Teammates may know of each other's hidden zones, even if they do not share their sight. */
  isOwnSide(caster: Pick<HiddenZone, "owner" | "team">): boolean {
    const { owner } = this.#known.side;
    const units = owner === undefined ? [] : [...this.#observer.bodiesOf(owner)];
    return (
      this.#known.isOwn(caster) || (caster.team !== "" && units.some(({ team }) => team === caster.team))
    );
  }

  /** Tells of a zone that is in sight, unless it is known. */
  reveal(area: ZoneArea, moment: Moment): void {
    if (this.#areas.has(area.id) || !this.#isInSight(area)) return;
    const zone = this.#asOf(area, moment);
    this.#areas.set(area.id, dataOf(zone));
    this.#known.audience.receiveSighting(zone);
  }

  snapshot(moment: Moment): ZoneArea[] {
    return Array.from(this.#areas.values(), (area) => dataOf(this.#asOf(area, moment)));
  }

  #isInSight(area: ZoneArea): boolean {
    const { follows, radius } = area;
    return follows === undefined ? this.#known.eyes.seeGround(area, radius) : this.#known.knowsUnit(follows);
  }

  /**
   * The `zone` event for a zone that is revealed at `moment`. An aura is moved to its unit's known position, because
   * the point where it began may be in the fog.
   */
  #asOf(area: ZoneArea, moment: Moment): CombatEvents["zone"] {
    const known = this.#known;
    const bearer = known.units.intervals.get(area.follows!);
    return masked(
      zoneOf(bearer ? { ...area, ...roundPoint(known.positionOf(bearer)) } : area, moment),
      known,
    );
  }
}
