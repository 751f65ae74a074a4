import { REMEMBER_FLIGHT_MS } from "../../protocol/claims.ts";
import type { CombatEvent } from "../../protocol/events.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import { isPredictedId } from "../scene/live.ts";
import type { ViewEvent } from "../scene/picture.ts";

/** The fields of an event that can name a swing or a projectile. */
const ID_FIELDS = ["id", "swing", "projectile", "continues"] as const;

interface IdRecord {
  serverId: number | undefined;
  /** The combat time at which its swing, or its last flight, is over. */
  overAt: number;
  /** The events that have fired for this id, and must not fire again. */
  readonly fired: Set<string>;
}

/**
 * The ids of predicted swings and projectiles. The server's ids are translated on receipt, so a scene and the game know
 * each swing and projectile by one id. The ids outlast a reset.
 */
export class PredictedIds {
  readonly #records = new Map<number, IdRecord>();
  readonly #byServerId = new Map<number, number>();
  #last = 0;

  create(overAt: number): number {
    this.#records.set(--this.#last, { serverId: undefined, overAt, fired: new Set() });
    return this.#last;
  }

  link(id: number, serverId: number): void {
    const record = this.#records.get(id);
    if (!record) return;
    record.serverId = serverId;
    this.#byServerId.set(serverId, id);
  }

  /** Keeps an id, because events may name it until `overAt`. An id that is not predicted is ignored. */
  keep(id: number, overAt: number): void {
    const record = this.#records.get(id);
    if (record) record.overAt = Math.max(record.overAt, overAt);
  }

  toView(serverId: number): number {
    return this.#byServerId.get(serverId) ?? serverId;
  }

  toServer(id: number): number {
    return this.#records.get(id)?.serverId ?? id;
  }

  translate<Event extends CombatEvent>(event: Event): Event {
    if (this.#byServerId.size === 0) return event;
    let translated = event;
    for (const field of ID_FIELDS) {
      const id = this.#byServerId.get((event as Partial<Record<typeof field, number>>)[field]!);
      if (id !== undefined) translated = { ...translated, [field]: id };
    }
    return translated;
  }

  translateSnapshot(snapshot: Snapshot): Snapshot {
    if (this.#byServerId.size === 0) return snapshot;
    const renamed = <Item extends { id: number }>(item: Item) => ({ ...item, id: this.toView(item.id) });
    return {
      ...snapshot,
      units: snapshot.units.map((unit) => (unit.swing ? { ...unit, swing: renamed(unit.swing) } : unit)),
      projectiles: snapshot.projectiles.map((flight) =>
        renamed(flight.continues ? { ...flight, continues: this.toView(flight.continues) } : flight),
      ),
    };
  }

  /** Notes that an event fires. Returns false if the event has already fired as a prediction. */
  isFirst(event: ViewEvent): boolean {
    if (event.type === "swing" || event.type === "launch") return this.#fire(event.id, event.type);
    if (event.type !== "impact") return true;
    const { projectile, swing = 0, hit, target } = event;
    const id = projectile ?? swing;
    return !isPredictedId(id) || this.#fire(id, JSON.stringify([projectile ?? hit, target]));
  }

  forgetBefore(time: number): void {
    for (const [id, { serverId, overAt }] of this.#records) {
      if (overAt + REMEMBER_FLIGHT_MS >= time) continue;
      this.#records.delete(id);
      this.#byServerId.delete(serverId!);
    }
  }

  #fire(id: number, name: string): boolean {
    const fired = this.#records.get(id)?.fired;
    if (fired?.has(name)) return false;
    fired?.add(name);
    return true;
  }
}
