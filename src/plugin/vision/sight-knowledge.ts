import type { ObservedBody } from "../../engine/model/host.ts";
import type { CombatEvent } from "../../protocol/events.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Audience } from "../audience/audience.ts";
import type { Eyes } from "./eyes.ts";
import { KnownUnits, type VisibilityInterval } from "./known-units.ts";
import { masked, type Knowledge } from "./masks.ts";

/** Whose units a sight sees through. */
export interface Side {
  readonly owner: string | undefined;
  readonly teams: readonly string[];
}

/** What one sight knows, and the only way by which an event reaches its audience. */
export class SightKnowledge implements Knowledge {
  readonly audience: Audience;
  readonly units = new KnownUnits();
  /** The side's eyes as of the latest look. */
  eyes: Eyes;
  /**
   * The eyes of the look before. They are kept until the run ends, because its events happened between the two looks.
   */
  earlierEyes: Eyes | undefined;
  readonly side: Side;
  /**
   * The units that were removed in sight in this run of events. The events that a removal causes may still name the
   * unit.
   */
  readonly departed = new Map<string, ObservedBody>();
  /** The `seq`s that have been told in this run of events. A cause is never further back. */
  readonly #told = new Set<number>();

  constructor(audience: Audience, side: Side, eyes: Eyes) {
    this.side = side;
    this.audience = audience;
    this.eyes = eyes;
  }

  isOwn({ owner, team }: Pick<ObservedBody, "owner" | "team">): boolean {
    return owner === this.side.owner || this.side.teams.includes(team);
  }

  /** The body of a unit that is known. */
  bodyOf(id: string | undefined): ObservedBody | undefined {
    return this.units.intervals.get(id!)?.body ?? this.departed.get(id!);
  }

  isAimedByPlayer(id: string | undefined): boolean {
    const body = this.bodyOf(id);
    return body !== undefined && body.owner !== "" && this.isOwn(body);
  }

  knowsPoint(point: Point, radius = 0): boolean {
    return this.eyes.seePosition(point, radius) || (this.earlierEyes?.seePosition(point, radius) ?? false);
  }

  /** Where a known unit is said to be. The game may have moved it out of sight since the last look. */
  positionOf(interval: VisibilityInterval): Point {
    const { body } = interval;
    const { x, y } = this.isOwn(body) || this.eyes.keepBody(body, interval) ? body : interval;
    return { x, y };
  }

  knowsUnit(id: string): boolean {
    return this.units.intervals.has(id) || (this.departed.size > 0 && this.departed.has(id));
  }

  knowsEvent(seq: number): boolean {
    return this.#told.has(seq);
  }

  /** Masks an event and gives it to the audience. Returns the masked event. */
  tell<Event extends CombatEvent>(event: Event): Event {
    const told = masked(event, this);
    this.#told.add(event.seq);
    this.audience.receive(told);
    return told;
  }

  endRun(): void {
    this.earlierEyes = undefined;
    if (this.#told.size > 0) this.#told.clear();
    if (this.departed.size > 0) this.departed.clear();
  }
}
