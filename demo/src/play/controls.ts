import type { Point } from "colyseus-combat/client";
import { RELOAD, SLOTS, WALK } from "./bindings.ts";
import { Stick } from "./stick.ts";

const CODES = new Set([RELOAD, ...Object.values(WALK).flat(), ...SLOTS.flatMap(({ codes }) => codes)]);

export interface Press {
  /** The name of an attack, or "reload". */
  readonly action: string;
  /** On the clock of `performance.now`. */
  readonly time: number;
}

/** What the player is asking for, by keyboard, by mouse over `surface`, or by touch. */
export class Controls {
  /** The mouse, in the window's coordinates. Undefined for a player who uses touch. */
  pointer: Point | undefined;
  readonly stick: Stick;
  readonly #attacks: readonly string[];
  readonly #down = new Set<string>();
  readonly #abort = new AbortController();
  #press: Press | undefined;

  constructor(surface: HTMLElement, attacks: readonly string[]) {
    this.#attacks = attacks;
    const options = { signal: this.#abort.signal };
    this.stick = new Stick(surface, options);
    const onKey = (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !CODES.has(event.code)) return;
      // Space belongs to a button or a switch that has the focus.
      if (event.code === "Space" && (event.target as Element).matches("button, input")) return;
      event.preventDefault();
      this.#push(event.code, event);
    };
    const onPointer = ({ pointerType, x, y }: PointerEvent) =>
      (this.pointer = pointerType === "mouse" ? { x, y } : undefined);
    addEventListener("keydown", onKey, options);
    addEventListener("keyup", ({ code }) => this.#down.delete(code), options);
    addEventListener("pointermove", onPointer, options);
    addEventListener("pointerdown", onPointer, options);
    // Mouse events, because a second button that goes down raises no pointer event of its own.
    surface.addEventListener("mousedown", (event) => this.#push(`Mouse${event.button}`, event), options);
    surface.addEventListener("mousedown", () => (document.activeElement as HTMLElement).blur(), options);
    addEventListener("mouseup", ({ button }) => this.#down.delete(`Mouse${button}`), options);
    surface.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("blur", () => this.#down.clear(), options);
  }

  /** The way to walk, on the screen's axes. */
  get heading(): Point {
    const held = (codes: readonly string[]) => Number(this.#isDown(codes));
    return (
      this.stick.heading ?? { x: held(WALK.right) - held(WALK.left), y: held(WALK.down) - held(WALK.up) }
    );
  }

  get heldAttacks(): string[] {
    return this.#attacks.filter((_, slot) => this.#isDown(SLOTS[slot]!.codes));
  }

  /** The latest press since the last call. It is kept, so that a tap between two frames is not lost. */
  takePress(): Press | undefined {
    const press = this.#press;
    this.#press = undefined;
    return press;
  }

  /** Makes an element the on-screen button of a slot. */
  bindButton(button: HTMLElement, slot: number): void {
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      this.#push(`Touch${slot}`, event);
    };
    button.onlostpointercapture = () => this.#down.delete(`Touch${slot}`);
    button.oncontextmenu = (event) => event.preventDefault();
  }

  dispose(): void {
    this.#abort.abort();
  }

  #isDown(codes: readonly string[]): boolean {
    return codes.some((code) => this.#down.has(code));
  }

  #push(code: string, { timeStamp }: Event): void {
    if (this.#down.has(code)) return;
    this.#down.add(code);
    const action =
      code === RELOAD ? "reload" : this.#attacks[SLOTS.findIndex(({ codes }) => codes.includes(code))];
    if (action) this.#press = { action, time: timeStamp };
  }
}
