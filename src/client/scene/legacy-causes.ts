import type { CombatEvent } from "../../protocol/events.ts";
import type { HpEvent } from "./changes.ts";

/**
 * Supplies `causedBy` for the servers and replays that predate it, from the order in which they emit events.
 * An event gets a cause only if both its place and its fields are those of a consequence. So the rule also
 * holds for a newer replay, which does not say whether it names causes.
 */
export class LegacyCauses {
  /** A consequence has the same `at` as its cause, so all below is of this one ms. */
  #at = NaN;
  /** The latest damage or healing, while nothing but its consequences has followed it. */
  #hit: HpEvent | undefined;
  /** The latest outcome of a projectile's own contact. */
  #directHit: { readonly seq: number; readonly projectile?: number } | undefined;
  /** By unit, the `seq` of its death or removal. */
  readonly #exits = new Map<string | undefined, number>();

  /** The `seq` of the event that brought this one about. Call it for every event, in order. */
  causeOf(event: CombatEvent): number | undefined {
    if (event.at !== this.#at) {
      this.#at = event.at;
      this.#hit = this.#directHit = undefined;
      if (this.#exits.size > 0) this.#exits.clear();
    }
    const cause = this.#infer(event);
    this.#remember(event);
    return cause;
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
        return (event.stacks > 0 ? event.source === hit.source : couldEndIt) ? hit.seq : undefined;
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
