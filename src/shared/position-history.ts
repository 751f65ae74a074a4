import type { MutablePoint, Point } from "./geometry.ts";

/** Where something is over time. It moves evenly from one turn to the next. */
export interface Path {
  positionAt(time: number): Point;
  /** The first time after `time` at which its velocity changes, or Infinity. */
  nextTurnAfter(time: number): number;
}

/** This many of the latest samples are tried before a binary search. */
const RECENT = 3;

/** The recent positions of one unit, from a spawn, revive or teleport on. It moves evenly between them. */
export class PositionHistory implements Path {
  /** time, x, y, time, x, y, ... oldest first. Never empty. */
  protected readonly samples: number[];

  constructor(time: number, x: number, y: number) {
    this.samples = [time, x, y];
  }

  /** The unit stood still until `since`, and then moved to (x, y) by `time`. */
  add(since: number, time: number, x: number, y: number): void {
    const { samples } = this;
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
    const { samples } = this;
    const i = this.indexAt(time);
    const next = i + 3 < samples.length && time > samples[i]! ? i + 3 : i;
    const share = next === i ? 0 : (time - samples[i]!) / (samples[next]! - samples[i]!);
    out.x = samples[i + 1]! + (samples[next + 1]! - samples[i + 1]!) * share;
    out.y = samples[i + 2]! + (samples[next + 2]! - samples[i + 2]!) * share;
    return out;
  }

  nextTurnAfter(time: number): number {
    const i = this.indexAt(time);
    return this.samples[this.samples[i]! > time ? i : i + 3] ?? Infinity;
  }

  /** Keeps only what `positionAt` needs for `time` and later. */
  forgetBefore(time: number): void {
    const { samples } = this;
    let old = 0;
    while (old + 3 < samples.length && samples[old + 3]! <= time) old += 3;
    if (old > 0) samples.splice(0, old);
  }

  /** Drops the samples at `time` and later, except the first. */
  forgetFrom(time: number): void {
    const { samples } = this;
    while (samples.length > 3 && samples[samples.length - 3]! >= time) samples.length -= 3;
  }

  /** Where the last sample at or before `time` starts; or the first sample, if there is none. */
  protected indexAt(time: number): number {
    const { samples } = this;
    // Most times that are asked for are recent.
    const last = samples.length - 3;
    for (let i = last; i >= 0 && i >= last - 3 * RECENT; i -= 3) if (samples[i]! <= time) return i;
    let low = 0;
    for (let high = last / 3; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (samples[3 * middle]! <= time) low = middle;
      else high = middle - 1;
    }
    return 3 * low;
  }
}
