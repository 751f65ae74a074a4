import type { Attacks, Picture } from "../draw/picture.ts";
import { enemiesOf, touches } from "./contact.ts";

export interface Gap {
  /** The unit that was struck. */
  readonly unit: string;
  /**
   * From the frame of the blow to the frame of the HP drop: negative if HP dropped first, and 0 only in the
   * same frame. Undefined if one of the two was never drawn.
   */
  readonly ms: number | undefined;
}

interface Sighting {
  readonly unit: string;
  readonly what: "blow" | "drop";
  readonly at: number;
}

/** After a pause this long between frames, as in a hidden tab, the picture has jumped. */
const PAUSE_MS = 1000;

/**
 * Measures the gap between blow and HP drop by looking at each frame, as a player would. It hears no events
 * and does not know which client it is watching.
 */
export class GapMeter {
  readonly #attacks: Attacks;
  readonly #pairWithinMs: number;
  #hp = new Map<string, number>();
  /** The hit frames and projectiles that had landed in the last frame. */
  #landed = new Set<string>();
  #unpaired: Sighting[] = [];
  #lookedAt = -Infinity;
  #watchingSince = 0;

  /** A blow and a drop on one unit belong together if they are at most `pairWithinMs` apart. */
  constructor(attacks: Attacks, pairWithinMs: number) {
    this.#attacks = attacks;
    this.#pairWithinMs = pairWithinMs;
  }

  /** Call it once for each frame drawn. Returns the gaps that this frame has settled. */
  look(picture: Picture, now: number): Gap[] {
    if (now - this.#lookedAt > PAUSE_MS || picture.units.size === 0) this.#watchingSince = now;
    this.#lookedAt = now;

    const gaps: Gap[] = [];
    const settle = ({ unit, at }: Sighting, ms?: number) => {
      // The other half of an early sighting may have come before the watch began.
      if (at - this.#watchingSince > this.#pairWithinMs) gaps.push({ unit, ms });
    };
    const isStale = ({ at }: Sighting) => now - at > this.#pairWithinMs;
    for (const sighting of this.#unpaired.filter(isStale)) settle(sighting);
    this.#unpaired = this.#unpaired.filter((sighting) => !isStale(sighting));

    for (const seen of [...this.#blows(picture, now), ...this.#drops(picture, now)]) {
      const index = this.#unpaired.findIndex(({ unit, what }) => unit === seen.unit && what !== seen.what);
      const [first] = index < 0 ? [] : this.#unpaired.splice(index, 1);
      if (first) settle(first, seen.what === "drop" ? now - first.at : first.at - now);
      else this.#unpaired.push(seen);
    }
    return gaps;
  }

  #blows({ units, projectiles }: Picture, at: number): Sighting[] {
    const landed = new Map<string, string>();
    for (const { swing } of units.values()) {
      if (!swing?.target || this.#attacks[swing.attack]?.kind !== "melee") continue;
      for (const ms of swing.hitMs) if (swing.elapsedMs >= ms) landed.set(`${swing.id}@${ms}`, swing.target);
    }
    for (const shot of projectiles.values()) {
      const struck = enemiesOf(shot, units).find((enemy) => touches(shot, enemy));
      if (struck) landed.set(`${shot.id}`, struck.id);
    }
    const fresh = [...landed].filter(([key]) => !this.#landed.has(key));
    this.#landed = new Set(landed.keys());
    return fresh.map(([, unit]) => ({ unit, what: "blow", at }));
  }

  #drops({ units }: Picture, at: number): Sighting[] {
    const hurt = [...units.values()].filter(({ id, hp }) => hp < (this.#hp.get(id) ?? hp));
    this.#hp = new Map([...units.values()].map(({ id, hp }) => [id, hp]));
    return hurt.map(({ id }) => ({ unit: id, what: "drop", at }));
  }
}
