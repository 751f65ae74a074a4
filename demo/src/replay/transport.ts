import type { ReplayView } from "colyseus-combat/client";
import { choices } from "../ui/choices.ts";
import { el, setText } from "../ui/dom.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** Play, pause, scrub and speed for one replay. */
export class Transport {
  readonly element: HTMLElement;
  readonly #replay: ReplayView;
  readonly #toggle = el("button", "primary toggle");
  readonly #scrubber = el("input", { type: "range", ariaLabel: "Position" });
  readonly #clock = el("span", "clock");
  #speed = 1;
  #isPaused = false;
  #isScrubbing = false;

  constructor(replay: ReplayView) {
    this.#replay = replay;
    const speeds = choices(
      "Speed",
      SPEEDS,
      (speed) => `${speed}×`,
      (speed) => (this.#speed = speed),
    );
    speeds.mark(this.#speed);
    this.element = el("div", "toolbar transport", this.#toggle, this.#scrubber, this.#clock, speeds.element);

    this.#toggle.onclick = () => {
      this.#isPaused = this.#isPlaying;
      if (this.#position >= replay.duration) replay.seek(0);
    };
    const scrubber = this.#scrubber;
    scrubber.max = `${replay.duration}`;
    scrubber.oninput = () => replay.seek(scrubber.valueAsNumber);
    scrubber.onpointerdown = () => (this.#isScrubbing = true);
    scrubber.onpointerup = scrubber.onpointercancel = () => (this.#isScrubbing = false);
    scrubber.onkeydown = (event) => {
      // The slider's own step is 1 ms, which is too little to see.
      const direction = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
      if (direction === 0) return;
      event.preventDefault();
      replay.seek(this.#position + direction * 1000);
    };
  }

  /** Moves the replay on to this frame. */
  update(now: number): void {
    const replay = this.#replay;
    replay.speed = this.#isPaused || this.#isScrubbing ? 0 : this.#speed;
    replay.update(now);
    if (!this.#isScrubbing) this.#scrubber.valueAsNumber = this.#position;
    setText(this.#toggle, this.#isPlaying ? "Pause" : "Play");
    setText(this.#clock, `${format(this.#position)} / ${format(replay.duration)}`);
  }

  get #position(): number {
    return this.#replay.time - this.#replay.startAt;
  }

  get #isPlaying(): boolean {
    return !this.#isPaused && this.#position < this.#replay.duration;
  }
}

function format(ms: number): string {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
