import { seededRandom } from "../engine/structures/random.ts";
import { AnimationFrames } from "./animation-frames.ts";
import type { VirtualTime } from "./virtual-time.ts";

/** Replaces the globals, other than timers and clocks, that a run depends on. Returns the function that restores them. */
export function replaceGlobals(time: VirtualTime, seed: number): () => void {
  const info = console.info.bind(console);
  const [seeded, unseeded] = [seededRandom(seed), Math.random];
  const restorers = [
    replace(Math, "random", () => (time.isInTurn ? seeded() : unseeded())),
    // The SDK logs every step of a reconnection.
    replace(console, "info", (...args: unknown[]) => {
      if (typeof args[0] !== "string" || !args[0].startsWith("[Colyseus reconnection]")) info(...args);
    }),
    // Colyseus reads this constant at a reconnection, and Node has no `WebSocket` before version 22.
    replace(globalThis, "WebSocket", globalThis.WebSocket ?? { OPEN: 1 }),
    ...Object.entries(AnimationFrames.globals()).map(([name, value]) => replace(globalThis, name, value)),
  ];
  return () => restorers.forEach((restore) => restore());
}

/** Puts a value in the place of an object's property. Returns the function that puts back what was there. */
export function replace(target: object, name: string, value: unknown): () => void {
  const before = Object.getOwnPropertyDescriptor(target, name);
  Object.defineProperty(target, name, { value, configurable: true, writable: true });
  return () =>
    void (before ? Object.defineProperty(target, name, before) : Reflect.deleteProperty(target, name));
}
