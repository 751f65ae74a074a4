import type { Point } from "colyseus-combat/client";
import type { AttackName } from "../../../rooms/arena-rules.ts";
import { BINDINGS, WALK } from "./bindings.ts";

const CODES = new Set([...Object.values(WALK).flat(), ...BINDINGS.flatMap(({ codes }) => codes)]);

export interface Listener {
  /** Called at once, so that a tap between two frames is not lost. */
  onAttack(attack: AttackName): void;
  /** Called at once too: a hidden tab draws no frame in which to stop walking. */
  onWalk(heading: Point): void;
}

/** The keyboard, and the mouse over `surface`. */
export class Controls {
  /** In the window's coordinates. */
  pointer: Point = { x: innerWidth / 2, y: innerHeight / 2 };
  readonly #down = new Set<string>();
  readonly #listener: Listener;
  readonly #abort = new AbortController();

  constructor(surface: HTMLElement, listener: Listener) {
    this.#listener = listener;
    const options = { signal: this.#abort.signal };
    const onKey = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !CODES.has(event.code)) return;
      event.preventDefault();
      if (!this.#down.has(event.code)) this.#press(event.code);
    };
    addEventListener("keydown", onKey, options);
    addEventListener("keyup", ({ code }) => this.#release(code), options);
    addEventListener("mousemove", ({ x, y }) => (this.pointer = { x, y }), options);
    surface.addEventListener("mousedown", ({ button }) => this.#press(`Mouse${button}`), options);
    addEventListener("mouseup", ({ button }) => this.#release(`Mouse${button}`), options);
    surface.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("blur", () => this.#down.forEach((code) => this.#release(code)), options);
  }

  get heading(): Point {
    const held = (codes: readonly string[]) => Number(this.#isDown(codes));
    return { x: held(WALK.right) - held(WALK.left), y: held(WALK.down) - held(WALK.up) };
  }

  get heldAttacks(): AttackName[] {
    return BINDINGS.filter(({ codes }) => this.#isDown(codes)).map(({ attack }) => attack);
  }

  dispose(): void {
    this.#abort.abort();
  }

  #isDown(codes: readonly string[]): boolean {
    return codes.some((code) => this.#down.has(code));
  }

  #press(code: string): void {
    this.#down.add(code);
    const binding = BINDINGS.find(({ codes }) => codes.includes(code));
    if (binding) this.#listener.onAttack(binding.attack);
    else this.#listener.onWalk(this.heading);
  }

  #release(code: string): void {
    if (this.#down.delete(code)) this.#listener.onWalk(this.heading);
  }
}
