import type { ObservedBody } from "../../engine/model/host.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Eyes } from "./eyes.ts";

/** A unit stays known for up to this long after it was last seen, so that one on the edge does not flicker. */
export const LINGER_MS = 150;
/** A unit also leaves after this many looks without being seen, because combat time may stand still. */
const LINGER_LOOKS = 5;

/** One unbroken period during which a unit is in sight. */
export interface VisibilityInterval {
  readonly body: ObservedBody;
  readonly since: number;
  /** When, in which look and where the unit was last seen. */
  seenAt: number;
  seenInLook: number;
  x: number;
  y: number;
}

/** The units that some clients have been told of, and when each was in their sight. */
export class KnownUnits {
  /** The current interval of each known unit, by id. */
  readonly intervals = new Map<string, VisibilityInterval>();
  /** The bodies that the latest look saw, and that are not known yet. */
  readonly newcomers = new Set<ObservedBody>();
  /** For each unit that has left sight, where it was last seen. */
  readonly losses = new WeakMap<ObservedBody, Point>();
  /** Counts the changes to `intervals`. */
  version = 0;
  /** The intervals that are over, oldest first. They are kept to judge the orders that were given during them. */
  #past: { readonly interval: VisibilityInterval; readonly until: number }[] = [];
  #look = 0;
  #lookedAt = 0;

  startLook(now: number): void {
    this.#look++;
    this.#lookedAt = now;
    this.newcomers.clear();
  }

  /** Notes that the latest look has seen the interval's unit. */
  renew(interval: VisibilityInterval): void {
    const { body } = interval;
    interval.seenAt = this.#lookedAt;
    interval.seenInLook = this.#look;
    interval.x = body.x;
    interval.y = body.y;
  }

  /** Undefined unless this very body is known. A unit that was spawned again under the same id has another body. */
  intervalOf(body: ObservedBody): VisibilityInterval | undefined {
    const interval = this.intervals.get(body.id);
    return interval?.body === body ? interval : undefined;
  }

  /** Whether the latest look saw the body. */
  isSeen(body: ObservedBody): boolean {
    const interval = this.intervalOf(body);
    return interval ? interval.seenInLook === this.#look : this.newcomers.has(body);
  }

  add(body: ObservedBody, since: number): void {
    const { x, y } = body;
    this.newcomers.delete(body);
    this.losses.delete(body);
    this.intervals.set(body.id, { body, since, seenAt: this.#lookedAt, seenInLook: this.#look, x, y });
    this.version++;
  }

  delete(interval: VisibilityInterval, until: number): void {
    this.intervals.delete(interval.body.id);
    this.losses.set(interval.body, { x: interval.x, y: interval.y });
    this.#past.push({ interval, until });
    this.version++;
  }

  /** Whether the unit must leave: it has been unseen for too long, or its position may no longer be sent. */
  hasExpired(interval: VisibilityInterval, eyes: Eyes): boolean {
    const { body, seenAt, seenInLook } = interval;
    if (seenInLook === this.#look) return false;
    const isOver = this.#lookedAt - seenAt >= LINGER_MS || this.#look - seenInLook >= LINGER_LOOKS;
    return isOver || !eyes.keepBody(body, interval);
  }

  wasKnown(body: ObservedBody, time: number): boolean {
    const current = this.intervalOf(body);
    if (current && current.since <= time) return true;
    return this.#past.some(
      ({ interval, until }) => interval.body === body && interval.since <= time && time < until,
    );
  }

  forgetBefore(time: number): void {
    if ((this.#past[0]?.until ?? Infinity) <= time)
      this.#past = this.#past.filter(({ until }) => until > time);
  }
}
