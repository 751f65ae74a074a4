import type { VirtualTime } from "./virtual-time.ts";

type FrameCallback = (now: number) => void;

/** One client's display: it runs `requestAnimationFrame` callbacks, and then `afterCallbacks`, at its frame rate. */
export class AnimationFrames {
  /** The display of the client whose code ran last. A global `requestAnimationFrame` has no other way to tell. */
  static current: AnimationFrames | undefined;
  static readonly #requests = new Map<
    number,
    { readonly display?: AnimationFrames; readonly run: FrameCallback }
  >();
  static #lastId = 0;
  hiddenUntil = 0;
  readonly #time: VirtualTime;
  readonly #frameMs: number;

  /** The globals that a simulation provides. */
  static globals() {
    AnimationFrames.current = undefined;
    AnimationFrames.#requests.clear();
    return {
      requestAnimationFrame: (run: FrameCallback): number => {
        AnimationFrames.#requests.set(++AnimationFrames.#lastId, { display: AnimationFrames.current, run });
        return AnimationFrames.#lastId;
      },
      cancelAnimationFrame: (id: number): void => void AnimationFrames.#requests.delete(id),
    };
  }

  constructor(time: VirtualTime, fps: number) {
    this.#time = time;
    // As on a real screen, 60 Hz is 59.94. Frames that kept step with the patches would always meet them in one phase.
    this.#frameMs = 1001 / fps;
    AnimationFrames.current = this;
  }

  get isHidden(): boolean {
    return this.#time.now < this.hiddenUntil;
  }

  /** As in a browser, a frame's timestamp is exact, although its timer falls on a whole ms. */
  start(afterCallbacks: FrameCallback, now = this.#time.now + this.#frameMs): void {
    this.#time.at(now, () => {
      this.start(afterCallbacks, now + this.#frameMs);
      if (this.isHidden) return;
      AnimationFrames.current = this;
      const requests = AnimationFrames.#requests;
      const lastId = AnimationFrames.#lastId;
      requests.forEach(
        ({ display = this, run }, id) => id <= lastId && display === this && requests.delete(id) && run(now),
      );
      afterCallbacks(now);
    });
  }
}
