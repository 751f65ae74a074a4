import type { ObservedBody } from "../../engine/observer.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Eyes } from "./eyes.ts";

/** A unit stays known for up to this long after it was last seen, so that one on the edge does not flicker. */
export const LINGER_MS = 150;
/** Or for this many looks, because combat time may stand still. */
const LINGER_LOOKS = 5;

/** One spell of a unit in sight. */
export interface Spell {
  readonly body: ObservedBody;
  readonly since: number;
  /** When, in which look and where it was last seen. */
  seenAt: number;
  seenInLook: number;
  x: number;
  y: number;
}

/** Where a unit was last seen, and when it left. */
export interface Loss {
  readonly point: Point;
  readonly at: number;
}

/** The units that some clients have been told of, and when each was in their sight. */
export class KnownUnits {
  /** By id. */
  readonly spells = new Map<string, Spell>();
  /** Those that the latest look saw, and that are not known. */
  readonly newcomers = new Set<ObservedBody>();
  /** For the units that have been known, and are not now. */
  readonly losses = new WeakMap<ObservedBody, Loss>();
  /** Counts the changes to `spells`. */
  version = 0;
  /** The spells that are over, oldest first, for the orders that were given during them. */
  #past: { readonly spell: Spell; readonly until: number }[] = [];
  #look = 0;
  #lookedAt = 0;

  startLook(now: number): void {
    this.#look++;
    this.#lookedAt = now;
    this.newcomers.clear();
  }

  /** The latest look has seen its unit. */
  renew(spell: Spell): void {
    const { body } = spell;
    spell.seenAt = this.#lookedAt;
    spell.seenInLook = this.#look;
    spell.x = body.x;
    spell.y = body.y;
  }

  /** In the latest look. */
  isSeen(body: ObservedBody): boolean {
    const spell = this.spells.get(body.id);
    return spell?.body === body ? spell.seenInLook === this.#look : this.newcomers.has(body);
  }

  add(body: ObservedBody, since: number): void {
    const { x, y } = body;
    this.newcomers.delete(body);
    this.losses.delete(body);
    this.spells.set(body.id, { body, since, seenAt: this.#lookedAt, seenInLook: this.#look, x, y });
    this.version++;
  }

  delete(spell: Spell, until: number): void {
    this.spells.delete(spell.body.id);
    this.losses.set(spell.body, { point: { x: spell.x, y: spell.y }, at: until });
    this.#past.push({ spell, until });
    this.version++;
  }

  /** Whether the unit must leave: it has been unseen for too long, or its position may no longer be sent. */
  hasExpired(spell: Spell, eyes: Eyes): boolean {
    const { body, seenAt, seenInLook } = spell;
    if (seenInLook === this.#look) return false;
    const isOver = this.#lookedAt - seenAt >= LINGER_MS || this.#look - seenInLook >= LINGER_LOOKS;
    return isOver || !eyes.keepBody(body, spell);
  }

  wasKnown(body: ObservedBody, time: number): boolean {
    const current = this.spells.get(body.id);
    if (current?.body === body && current.since <= time) return true;
    return this.#past.some(({ spell, until }) => spell.body === body && spell.since <= time && time < until);
  }

  forgetBefore(time: number): void {
    if ((this.#past[0]?.until ?? Infinity) <= time)
      this.#past = this.#past.filter(({ until }) => until > time);
  }
}
