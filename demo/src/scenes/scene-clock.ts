/** Turns the page's clock into slow motion, and into the time that the server has reached in its script. */
export class SceneClock {
  /** The combat time at which the script starts, once the server has said. */
  startAt = Infinity;
  readonly #speed: number;
  /** The slowed clock less the server's combat time, going by the quickest patch. */
  #offset = Infinity;

  constructor(speed: number) {
    this.#speed = speed;
  }

  /** A view takes any clock, so feeding it this one is all that slow motion needs. */
  slowed(now: number): number {
    return now * this.#speed;
  }

  realMs(combatMs: number): number {
    return combatMs / this.#speed;
  }

  /** `serverTime` is the combat time that the server has reached at `now`. */
  sync(now: number, serverTime: number): void {
    this.#offset = Math.min(this.#offset, this.slowed(now) - serverTime);
  }

  /** -Infinity until the script has started. */
  scriptTime(now: number): number {
    return this.slowed(now) - this.#offset - this.startAt;
  }
}
