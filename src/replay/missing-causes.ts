import type { CombatEvent, DamageEvent, HealEvent } from "../protocol/events.ts";

/**
 * Supplies `causedBy` for the replays of release 0.1, which have none, from the order in which it raised events.
 * An event gets a cause only if both its place and its fields are those of a consequence. The causes are worked out
 * once, when the file is opened, so they do not depend on where playback starts.
 */
export class MissingCauses {
  /** By the offset of an event's line, the `seq` of its cause. Undefined once the file has stated a cause itself. */
  #byOffset: Map<number, number> | undefined = new Map();
  /** A consequence has the same `at` as its cause, so the fields below describe only this millisecond. */
  #at = NaN;
  /** The latest damage or healing, while nothing but its consequences has followed it. */
  #hit: DamageEvent | HealEvent | undefined;
  /** The latest outcome of a projectile's own contact. */
  #directHit: { readonly seq: number; readonly projectile?: number } | undefined;
  /** By unit, the `seq` of its death or removal. */
  readonly #exits = new Map<string | undefined, number>();

  /** Call it for every event of the file, in order. */
  index(event: CombatEvent, offset: number): void {
    if ("causedBy" in event) this.#byOffset = undefined;
    if (!this.#byOffset) return;
    if (event.at !== this.#at) {
      this.#at = event.at;
      this.#hit = this.#directHit = undefined;
      if (this.#exits.size > 0) this.#exits.clear();
    }
    const cause = this.#infer(event);
    if (cause !== undefined) this.#byOffset.set(offset, cause);
    this.#remember(event);
  }

  /** The property is not enumerable, so that a game that copies or stores the event gets it as it was recorded. */
  addTo(line: object, offset: number): void {
    const value = this.#byOffset?.get(offset);
    if (value !== undefined) Object.defineProperty(line, "causedBy", { value });
  }

  #infer(event: CombatEvent): number | undefined {
    const hit = this.#hit;
    switch (event.type) {
      case "damage":
      case "heal":
        if (event.type === "heal" && event.lifesteal) return hit?.seq;
        if (event.flushed) return this.#exits.get(event.source);
        return event.splash && this.#directHit?.projectile === event.projectile
          ? this.#directHit?.seq
          : undefined;
      case "status": {
        if (hit?.target !== event.unit) return undefined;
        const couldEndIt = hit.hp <= 0 || (hit.type === "damage" && hit.absorbed > 0);
        const couldApplyIt = hit.attack !== undefined && event.source === hit.source;
        return (event.stacks > 0 ? couldApplyIt : couldEndIt) ? hit.seq : undefined;
      }
      case "death":
        return hit?.target === event.unit && hit.hp <= 0 ? hit.seq : undefined;
      default:
        return undefined;
    }
  }

  #remember(event: CombatEvent): void {
    if (event.type === "damage" || event.type === "heal") {
      if (event.type === "heal" && event.lifesteal) return;
      this.#hit = event;
      if (event.projectile !== undefined && !event.splash) this.#directHit = event;
    } else if (event.type !== "status" && event.type !== "cancel") {
      this.#hit = undefined;
      if (event.type === "death" || event.type === "remove") this.#exits.set(event.unit, event.seq);
    }
  }
}
