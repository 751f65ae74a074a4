// A code is a `KeyboardEvent.code`, which names a place on the keyboard; "Mouse" and a button's number; or "Touch"
// and the number of a button on the screen.

/** One for each of a fighter's attacks, in order. */
export const SLOTS = [
  { codes: ["Mouse0", "Digit1", "Touch0"], hint: "Left click" },
  { codes: ["Mouse2", "Digit2", "Touch1"], hint: "Right click" },
  { codes: ["KeyE", "Digit3", "Touch2"], hint: "E" },
  { codes: ["Space", "Digit4", "Touch3"], hint: "Space" },
];

export const RELOAD = "KeyR";

export const WALK = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
};
