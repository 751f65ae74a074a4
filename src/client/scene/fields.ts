import type { CombatEvent } from "../../protocol/events.ts";
import { NO_FIELDS, changedFields, type Fields } from "../../shared/fields.ts";
import { AT_ONCE, type Entry } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/** The fields of an event that can name a unit. */
const ROLES = ["unit", "source", "target", "killer"] as const;

/** What is known of one unit's fields, and of the events that may have changed them. */
interface Track {
  /** The latest values. Undefined until any have been received. */
  received?: Fields;
  /** The entry that shows the latest values. */
  entry?: Entry;
  /** The `seq` of the latest event that names the unit, and the entries of those that may not be shown yet. */
  namedSeq: number;
  named: Entry[];
}

/**
 * Puts the game's own unit fields on the timeline. The fields are read once a patch, so the exact time of a change is
 * not known. If events named the unit since the patch before, the change is shown with the last of those events. A
 * score then changes in the frame of its kill.
 */
export class GameFields {
  readonly #scene: Scene;
  readonly #tracks = new WeakMap<SceneUnit, Track>();
  /** The `seq` of the state that was last looked at. */
  #stateSeq = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Call it once the event has been queued. */
  noteEvent(event: CombatEvent): void {
    const scene = this.#scene;
    if (!scene.drawing.fields?.length) return;
    const entry = scene.pendingEntry(event.seq);
    for (const role of ROLES) {
      const unit = scene.units.get((event as Partial<Record<typeof role, string>>)[role]);
      if (!unit) continue;
      const track = this.#trackOf(unit);
      track.namedSeq = event.seq;
      if (!track.named[0]?.change) track.named = track.named.filter(({ change }) => change);
      if (entry) track.named.push(entry);
    }
  }

  /** The stream must have reached the state's `seq`. */
  receiveState(units: Iterable<{ readonly id: string }>, now: number, seq: number): void {
    if (!this.#scene.drawing.fields?.length) return;
    for (const synced of units) this.receive(synced.id, synced, now, this.#stateSeq);
    this.#stateSeq = seq;
  }

  /** `values` are the fields at the time `at`. They were last read after the event `sinceSeq`. */
  receive(id: string, values: object, at: number, sinceSeq: number): void {
    const scene = this.#scene;
    const unit = scene.units.get(id);
    if (!unit) return;
    const track = this.#trackOf(unit);
    const before = track.received;
    const fields = changedFields(values, scene.drawing.fields ?? [], before ?? NO_FIELDS);
    track.received = fields ?? before ?? NO_FIELDS;
    if (!fields) return;
    // A new unit gets its fields at once, so that the handlers of its `spawn` can read them.
    if (!before && !scene.units.shown.has(unit)) return void (unit.drawn.fields = fields);
    const dueAt = track.namedSeq > sinceSeq ? AT_ONCE : at;
    track.entry = scene.enqueue({ show: () => (unit.drawn.fields = fields) }, dueAt, [
      track.entry,
      ...track.named,
    ]);
  }

  #trackOf(unit: SceneUnit): Track {
    let track = this.#tracks.get(unit);
    if (!track) this.#tracks.set(unit, (track = { namedSeq: 0, named: [] }));
    return track;
  }
}
