import { el } from "../ui/dom.ts";
import type { Gap } from "./gap-meter.ts";

/** The plot and its figures cover this many of the latest hits. */
const HITS = 40;
/** The gap at the top and bottom of the plot. Larger ones are drawn there too. */
const RANGE_MS = 200;

export function describeGap({ ms }: Gap): string {
  if (ms === undefined) return "blow or drop missing";
  return ms === 0 ? "same frame" : `HP ${Math.round(Math.abs(ms))} ms ${ms < 0 ? "early" : "late"}`;
}

/** One side's latest gaps, as a mark for each hit, with the share that fell in one frame. */
export class GapPlot {
  readonly element: HTMLElement;
  /** A line under the figures, for what this side pays for them. */
  readonly cost = el("span", "details");
  readonly #share = el("strong", "share");
  readonly #details = el("span", "details");
  readonly #marks = el("div", "marks");
  #gaps: (Gap & { readonly isCoarse: boolean })[] = [];

  constructor(title: string) {
    const axis = [`HP ${RANGE_MS} ms late`, "with the blow", `HP ${RANGE_MS} ms early`].map((text) =>
      el("span", {}, text),
    );
    const figures = el(
      "div",
      "figures",
      el("h3", {}, title),
      this.#share,
      el("span", {}, "of blows drop HP in the same frame"),
      this.#details,
      this.cost,
    );
    this.element = el("div", "gap-plot panel", figures, el("div", "axis", ...axis), this.#marks);
    this.#marks.style.setProperty("--hits", `${HITS}`);
    this.clear();
  }

  /** Over a quarter of its hits were measured in frames too long to show a gap. */
  get isCoarse(): boolean {
    return this.#gaps.filter(({ isCoarse }) => isCoarse).length > this.#gaps.length / 4;
  }

  add(gap: Gap, isCoarse: boolean): void {
    const { ms } = gap;
    const kind = ms === undefined ? "missing" : ms === 0 ? "same" : ms < 0 ? "early" : "late";
    const mark = el("i", { className: kind, title: describeGap(gap) });
    mark.style.setProperty("--size", `${Math.min(1, Math.abs(ms ?? RANGE_MS) / RANGE_MS)}`);
    this.#marks.append(mark);
    if (this.#gaps.push({ ...gap, isCoarse }) > HITS) {
      this.#gaps.shift();
      this.#marks.firstChild!.remove();
    }
    this.#summarise();
  }

  clear(): void {
    this.#gaps = [];
    this.element.classList.remove("coarse");
    this.cost.textContent = "";
    this.#marks.replaceChildren();
    this.#share.textContent = "–";
    this.#share.className = "share";
    this.#details.textContent = "waiting for a hit";
  }

  #summarise(): void {
    const hits = this.#gaps.length;
    const sizes = this.#gaps.flatMap(({ ms }) => (ms === undefined ? [] : Math.abs(ms)));
    const share = sizes.filter((ms) => ms === 0).length / hits;
    this.#share.textContent = `${Math.round(share * 100)}%`;
    this.element.classList.toggle("coarse", this.isCoarse);
    this.#share.className = `share ${share >= 0.8 ? "good" : "bad"}`;
    this.#details.textContent = `${hits} ${hits === 1 ? "hit" : "hits"}, worst ${Math.round(Math.max(0, ...sizes))} ms`;
  }
}
