import type { Point } from "colyseus-combat/client";
import { el } from "../ui/dom.ts";

/** How far a finger drags for full speed, in CSS pixels. */
const THROW = 36;

/** A thumb stick: a finger lands anywhere on `surface`, and drags the way to walk. */
export class Stick {
  readonly element: HTMLElement;
  /** Of length 1 at most. Undefined while no finger is down. */
  heading: Point | undefined;
  readonly #knob = el("i");
  #finger: PointerEvent | undefined;

  constructor(surface: HTMLElement, options: AddEventListenerOptions) {
    this.element = el("div", "stick", this.#knob);
    surface.addEventListener("pointerdown", (event) => this.#land(event), options);
    surface.addEventListener("pointermove", (event) => this.#drag(event), options);
    surface.addEventListener("pointerup", (event) => this.#lift(event), options);
    surface.addEventListener("pointercancel", (event) => this.#lift(event), options);
  }

  #land(event: PointerEvent): void {
    if (event.pointerType === "mouse") return;
    // Or the browser follows a tap with a mouse click, which would attack.
    event.preventDefault();
    this.#finger ??= event;
  }

  #drag({ pointerId, x, y }: PointerEvent): void {
    if (pointerId !== this.#finger?.pointerId) return;
    const [right, down] = [x - this.#finger.x, y - this.#finger.y];
    const full = Math.max(THROW, Math.hypot(right, down));
    this.heading = { x: right / full, y: down / full };
    this.#knob.style.translate = `${this.heading.x * THROW}px ${this.heading.y * THROW}px`;
  }

  #lift({ pointerId }: PointerEvent): void {
    if (pointerId !== this.#finger?.pointerId) return;
    this.#finger = this.heading = undefined;
    this.#knob.style.translate = "";
  }
}
