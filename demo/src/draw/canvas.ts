import { Container, autoDetectRenderer, type Renderer } from "pixi.js";
import { el } from "../ui/dom.ts";

/** Something drawn on the canvas, over the place that its `slot` has in the page. */
export interface Placed {
  readonly root: Container;
  readonly slot: HTMLElement;
  /** In CSS pixels from the corner of the canvas. */
  place(area: DOMRect): void;
}

/** The page's one PixiJS renderer. Each screen puts `element` in its layout and shows battlefields in it. */
export class Canvas {
  readonly element: HTMLElement;
  readonly #renderer: Renderer;
  readonly #stage = new Container();
  readonly #slots = el("div", "slots");
  #shown: readonly Placed[] = [];
  #needsLayout = true;

  static async create(): Promise<Canvas> {
    const background = getComputedStyle(document.body).backgroundColor;
    const resolution = Math.min(devicePixelRatio, 2);
    // If the browser says that its WebGL is in software, PixiJS then draws in 2D, which is far faster.
    const options = { background, resolution, autoDensity: true, failIfMajorPerformanceCaveat: true };
    return new Canvas(await autoDetectRenderer({ ...options, preference: ["webgl", "canvas"] }));
  }

  private constructor(renderer: Renderer) {
    this.#renderer = renderer;
    this.element = el("div", "canvas", renderer.canvas, this.#slots);
    new ResizeObserver(() => (this.#needsLayout = true)).observe(this.element);
  }

  /** Shows these side by side, and destroys those that were shown before. */
  show(...shown: Placed[]): void {
    for (const { root } of this.#shown) root.destroy({ children: true });
    this.#shown = shown;
    for (const { root } of shown) this.#stage.addChild(root);
    this.#slots.replaceChildren(...shown.map(({ slot }) => slot));
    this.#needsLayout = true;
  }

  layOut(): void {
    if (!this.#needsLayout) return;
    this.#needsLayout = false;
    const whole = this.element.getBoundingClientRect();
    this.#renderer.resize(Math.max(1, Math.round(whole.width)), Math.max(1, Math.round(whole.height)));
    for (const shown of this.#shown) {
      const { x, y, width, height } = shown.slot.getBoundingClientRect();
      shown.place(new DOMRect(x - whole.x, y - whole.y, width, height));
    }
  }

  render(): void {
    this.#renderer.render(this.#stage);
  }
}
