import type { MutablePoint } from "./geometry.ts";

/** The recent positions of one unit, from a spawn, revive or teleport on. It moves evenly between them. */
export class PositionHistory {
  /** time, x, y, time, x, y, ... oldest first. Never empty. */
  readonly #samples: number[];

  constructor(time: number, x: number, y: number) {
    this.#samples = [time, x, y];
  }

  /** The unit stood still until `since`, and then moved to (x, y) by `time`. */
  add(since: number, time: number, x: number, y: number): void {
    const samples = this.#samples;
    const last = samples.length - 3;
    const lastTime = samples[last]!;
    if (x === samples[last + 1] && y === samples[last + 2]) return;
    if (time <= lastTime) {
      samples[last + 1] = x;
      samples[last + 2] = y;
      return;
    }
    if (since > lastTime && since < time) samples.push(since, samples[last + 1]!, samples[last + 2]!);
    samples.push(time, x, y);
  }

  /** Before the first sample and after the last, the unit stands still. */
  positionAt(time: number, out = { x: 0, y: 0 }): MutablePoint {
    const samples = this.#samples;
    let i = 0;
    while (i + 3 < samples.length && samples[i + 3]! <= time) i += 3;
    const next = i + 3 < samples.length && time > samples[i]! ? i + 3 : i;
    const share = next === i ? 0 : (time - samples[i]!) / (samples[next]! - samples[i]!);
    out.x = samples[i + 1]! + (samples[next + 1]! - samples[i + 1]!) * share;
    out.y = samples[i + 2]! + (samples[next + 2]! - samples[i + 2]!) * share;
    return out;
  }

  /** Keeps only what `positionAt` needs for `time` and later. */
  forgetBefore(time: number): void {
    const samples = this.#samples;
    let old = 0;
    while (old + 3 < samples.length && samples[old + 3]! <= time) old += 3;
    while (old-- > 0) samples.shift();
  }

  /** Drops the samples at `time` and later, except the first. */
  forgetFrom(time: number): void {
    const samples = this.#samples;
    while (samples.length > 3 && samples[samples.length - 3]! >= time) samples.length -= 3;
  }
}
