import { el } from "../ui/dom.ts";
import type { Note } from "./describe.ts";
import type { Scene } from "./scenes.ts";

const TICK_MS = 250;
/** Between two marks in one row. */
const SPACE_PX = 4;

/** A lane for the server and each client. All are on the server's clock, so a client's delay is plain to see. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #durationMs: number;
  readonly #lanes = new Map<string, HTMLElement>();
  readonly #playhead = el("div", "playhead");

  readonly #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#lanes.forEach(arrange)));

  constructor({ durationMs, stall }: Scene, lanes: readonly string[]) {
    this.#durationMs = durationMs;
    const overlay = el("div", "overlay", this.#playhead);
    for (let ms = 0; ms < durationMs - TICK_MS / 2; ms += TICK_MS)
      overlay.append(this.#at(ms, el("div", ms % (2 * TICK_MS) ? "tick minor" : "tick", `${ms} ms`)));
    if (stall) {
      const band = this.#at(stall.from, el("div", "stall", "network stall"));
      band.style.width = this.#share(stall.to - stall.from);
      overlay.prepend(band);
    }
    this.element = el("div", "timeline panel", overlay);
    this.#resizes.observe(this.element);
    for (const name of lanes) {
      const lane = el("ol", { className: "lane", ariaLabel: name });
      this.#lanes.set(name, lane);
      this.element.append(el("h3", {}, name), lane);
    }
  }

  add(laneName: string, ms: number, { text, tone }: Note): void {
    const lane = this.#lanes.get(laneName)!;
    lane.append(this.#at(ms, el("li", { className: tone, title: `${Math.round(ms)} ms` }, text)));
    arrange(lane);
  }

  moveTo(ms: number): void {
    this.#at(ms, this.#playhead);
  }

  #at(ms: number, element: HTMLElement): HTMLElement {
    element.style.left = this.#share(ms);
    return element;
  }

  #share(ms: number): string {
    return `${Math.min(Math.max(ms / this.#durationMs, 0), 1) * 100}%`;
  }
}

/** Puts each mark in the first row where it covers no other, and keeps its text within the lane. */
function arrange(lane: HTMLElement): void {
  const placed: { left: number; right: number; row: number }[] = [];
  for (const mark of lane.querySelectorAll("li")) {
    const { offsetLeft, offsetWidth } = mark;
    const isFlipped = mark.classList.toggle("flipped", offsetLeft + offsetWidth > lane.offsetWidth);
    const left = isFlipped ? offsetLeft - offsetWidth : offsetLeft;
    const right = left + offsetWidth + SPACE_PX;
    const inTheWay = placed.filter((other) => other.left < right && left < other.right);
    let row = 0;
    while (inTheWay.some((other) => other.row === row)) row++;
    mark.style.setProperty("--row", `${row}`);
    placed.push({ left, right, row });
  }
  lane.style.setProperty("--rows", `${Math.max(0, ...placed.map(({ row }) => row + 1))}`);
}
