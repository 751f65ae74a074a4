import type { CombatEvent } from "../../protocol/events.ts";
import type { Audience } from "../audience.ts";
import type { Eyes } from "./eyes.ts";
import { KnownUnits } from "./known-units.ts";
import { masked, type Knowledge } from "./masks.ts";

/** What one sight knows, and the only way by which an event reaches its audience. */
export class Teller implements Knowledge {
  readonly audience: Audience;
  readonly units = new KnownUnits();
  /** As of the latest look. */
  eyes: Eyes;
  /** The units that were removed in sight in this run of events. What their removal brings about may still name them. */
  readonly departed = new Set<string>();
  /** The `seq`s that have been told in this run of events. A cause is never further back. */
  readonly #told = new Set<number>();

  constructor(audience: Audience, eyes: Eyes) {
    this.audience = audience;
    this.eyes = eyes;
  }

  knowsUnit(id: string): boolean {
    return this.units.spells.has(id) || (this.departed.size > 0 && this.departed.has(id));
  }

  knowsEvent(seq: number): boolean {
    return this.#told.has(seq);
  }

  /** Returns it as it was told. */
  tell<Event extends CombatEvent>(event: Event): Event {
    const told = masked(event, this);
    this.#told.add(event.seq);
    this.audience.receive(told);
    return told;
  }

  endRun(): void {
    if (this.#told.size > 0) this.#told.clear();
    if (this.departed.size > 0) this.departed.clear();
  }
}
