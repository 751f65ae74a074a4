const TICK_MS = 500;

/**
 * Times how long the server has said nothing, and reports that twice a second. It counts ticks, not elapsed time,
 * so that a page that was frozen does not blame the server.
 */
export class Silence {
  #ms = 0;
  readonly #timer: ReturnType<typeof setInterval>;

  constructor(onTick: (ms: number) => void) {
    this.#timer = setInterval(() => onTick((this.#ms += TICK_MS)), TICK_MS);
  }

  restart(): void {
    this.#ms = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
