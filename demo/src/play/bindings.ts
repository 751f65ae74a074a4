import type { AttackName } from "../../../rooms/arena-rules.ts";

export interface Binding {
  readonly attack: AttackName;
  /** `KeyboardEvent.code`s, which name a place on the keyboard, or "Mouse" and a button's number. */
  readonly codes: readonly string[];
  readonly hint: string;
}

export const BINDINGS: readonly Binding[] = [
  { attack: "slash", codes: ["Mouse0", "Digit1"], hint: "Left click" },
  { attack: "arrow", codes: ["Mouse2", "Digit2"], hint: "Right click" },
  { attack: "bolt", codes: ["KeyQ", "Digit3"], hint: "Q" },
  { attack: "bomb", codes: ["KeyE", "Digit4"], hint: "E" },
];

export const WALK = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
} as const;
