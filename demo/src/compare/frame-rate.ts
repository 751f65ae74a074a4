/** Below this many frames a second, most gaps fit within one frame, and so cannot be measured. */
export const MIN_FPS = 20;

const WINDOW_MS = 2000;
const MIN_FRAMES = 5;

/** The page's frame rate. It is a median, so one long frame, such as a hidden tab makes, does not count. */
export class FrameRate {
  /** Infinity until there have been enough frames. It is measured anew every two seconds. */
  fps = Infinity;
  #times: number[] = [];

  get isTooLow(): boolean {
    return this.fps < MIN_FPS;
  }

  /** Call it once for each frame drawn. */
  count(now: number): void {
    const times = this.#times;
    if (times.push(now) <= MIN_FRAMES || now - times[0]! < WINDOW_MS) return;
    const lengths = times.slice(1).map((time, i) => time - times[i]!);
    this.fps = Math.round(1000 / lengths.sort((a, b) => a - b)[Math.floor(lengths.length / 2)]!);
    this.#times = [now];
  }
}
