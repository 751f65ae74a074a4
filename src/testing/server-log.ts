import type { ViewEvent } from "../client/scene/picture.ts";
import type { HpEvent } from "../client/scene/presentation-queue.ts";
import type { CombatEvent } from "../protocol/events.ts";

/** A unit's HP from one event on. */
export interface HpRecord {
  readonly event: CombatEvent;
  readonly unit: string;
  readonly hp: number;
  /** By this combat time, it and every change before it are due to be drawn. */
  readonly dueAt: number;
}

/** What really happened on the server, against which views are checked. */
export class ServerLog {
  /** Whether clients are told only of what they can see. */
  hasFog = false;
  readonly events: CombatEvent[] = [];
  /** Oldest first. */
  readonly records: HpRecord[] = [];
  readonly #byUnit = new Map<string, HpRecord[]>();

  get seq(): number {
    return this.events.at(-1)?.seq ?? 0;
  }

  recordsOf(unit: string): readonly HpRecord[] {
    return this.#byUnit.get(unit) ?? [];
  }

  add(event: CombatEvent): void {
    this.events.push(event);
    if (isHpChange(event)) this.#record(event, event.target, event.hp, Math.max(event.at, event.impactAt));
    else if ("hp" in event) this.#record(event, event.unit, event.hp, event.at);
  }

  #record(event: CombatEvent, unit: string, hp: number, dueAt: number): void {
    const record = { event, unit, hp, dueAt: Math.max(dueAt, this.records.at(-1)?.dueAt ?? 0) };
    this.records.push(record);
    if (!this.#byUnit.has(unit)) this.#byUnit.set(unit, []);
    this.#byUnit.get(unit)!.push(record);
  }
}

export function isHpChange(event: ViewEvent): event is HpEvent {
  return event.type === "damage" || event.type === "heal";
}
