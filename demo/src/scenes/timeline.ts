import { el } from "../ui/dom.ts";
import type { Note } from "./describe.ts";
import type { Scene } from "./scenes.ts";

const TICK_MS = 250;

/** A lane for the server and each client. All are on the server's clock, so a client's delay is plain to see. */
export class Timeline {
  readonly element: HTMLElement;
  readonly #durationMs: number;
  readonly #lanes = new Map<string, HTMLElement>();
  readonly #playhead = el("div", "playhead");

  constructor({ durationMs, stall }: Scene, lanes: readonly string[]) {
    this.#durationMs = durationMs;
    const overlay = el("div", "overlay", this.#playhead);
    for (let ms = 0; ms < durationMs - TICK_MS / 2; ms += TICK_MS)
      overlay.append(this.#at(ms, el("div", "tick", `${ms} ms`)));
    if (stall) {
      const band = this.#at(stall.from, el("div", "stall", "network stall"));
      band.style.width = this.#share(stall.to - stall.from);
      overlay.prepend(band);
    }
    this.element = el("div", "timeline panel", overlay);
    for (const name of lanes) {
      const lane = el("ol", { className: "lane", ariaLabel: name });
      this.#lanes.set(name, lane);
      this.element.append(el("h3", {}, name), lane);
    }
  }

  add(laneName: string, ms: number, { text, tone }: Note): void {
    const lane = this.#lanes.get(laneName)!;
    const mark = this.#at(ms, el("li", { className: tone, title: `${Math.round(ms)} ms` }, text));
    const others = [...lane.children] as HTMLElement[];
    lane.append(mark);
    const inTheWay = others.filter((other) => other.offsetLeft + other.offsetWidth + 4 > mark.offsetLeft);
    let row = 0;
    while (inTheWay.some((other) => other.style.getPropertyValue("--row") === `${row}`)) row++;
    mark.style.setProperty("--row", `${row}`);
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
