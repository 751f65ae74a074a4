import type { ReplayView } from "colyseus-combat/client";
import { choices } from "../ui/choices.ts";
import { el, setText } from "../ui/dom.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** The slider's own step is 1 ms, which is too little to see. */
const KEY_STEPS_MS = new Map([
  ["ArrowRight", 1000],
  ["ArrowUp", 1000],
  ["ArrowLeft", -1000],
  ["ArrowDown", -1000],
]);
/** A drag may end anywhere on the page, or be cut short by a menu or another window. */
const DRAG_ENDS = ["pointerup", "pointercancel", "contextmenu", "blur"];

/** Play, pause, scrub and speed for one replay. As in a video player, it pauses at the end, and scrubbing never starts it. */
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

    this.#toggle.onclick = () => this.#playOrPause();
    const scrubber = this.#scrubber;
    scrubber.max = `${Math.ceil(replay.duration)}`;
    scrubber.oninput = () => replay.seek(scrubber.valueAsNumber);
    scrubber.onpointerdown = ({ button }) => {
      if (button === 0) this.#holdWhileDragged();
    };
    scrubber.onkeydown = (event) => {
      const stepMs = KEY_STEPS_MS.get(event.key);
      if (stepMs) replay.seek((scrubber.valueAsNumber += stepMs));
      else if (event.key === " ") this.#playOrPause();
      else return;
      event.preventDefault();
    };
  }

  /** Moves the replay on to this frame. */
  update(now: number): void {
    const replay = this.#replay;
    replay.speed = this.#isPaused || this.#isScrubbing ? 0 : this.#speed;
    replay.update(now);
    if (!this.#isScrubbing) {
      this.#scrubber.valueAsNumber = this.#position;
      this.#isPaused ||= this.#isAtEnd;
    }
    setText(this.#toggle, this.#isPaused ? "Play" : "Pause");
    setText(this.#clock, `${format(this.#position)} / ${format(replay.duration)}`);
  }

  get #position(): number {
    return this.#replay.time - this.#replay.startAt;
  }

  get #isAtEnd(): boolean {
    return this.#replay.time >= this.#replay.startAt + this.#replay.duration;
  }

  #playOrPause(): void {
    if (this.#isPaused && this.#isAtEnd) this.#replay.seek(0);
    this.#isPaused = !this.#isPaused;
  }

  #holdWhileDragged(): void {
    this.#isScrubbing = true;
    const drag = new AbortController();
    const end = () => {
      this.#isScrubbing = false;
      drag.abort();
    };
    for (const type of DRAG_ENDS) addEventListener(type, end, { signal: drag.signal });
  }
}

function format(ms: number): string {
  const tenths = Math.floor(ms / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
