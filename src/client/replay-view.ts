import { decodeText } from "../replay/decode.ts";
import type { KeyframeLine, Line } from "../replay/format.ts";
import { Replay } from "../replay/reader.ts";
import { Roster, move } from "../replay/roster.ts";
import { expect, expectNumber } from "../shared/combat-error.ts";
import { clamp } from "../shared/geometry.ts";
import type { DrawingOptions } from "./scene/picture.ts";
import { INSTANT_LINGER_MS } from "./scene/projectile.ts";
import { MAX_SKIP_MS, Scene } from "./scene/scene.ts";
import { View } from "./view.ts";

/** The options of a replay. */
export interface ReplayViewOptions extends DrawingOptions {
  /** The largest file to accept, in bytes, both before and after gunzip. Default: 256 MiB. */
  readonly maxBytes?: number;
}

/** Draws a recorded fight, as `CombatView` draws a live one. Playback starts with the first `update`. */
export class ReplayView extends View {
  /** The combat time at which the recording starts, in ms. `time` starts at this value. */
  readonly startAt: number;
  /** The length of the recording, in ms. At the end, the view stays on the last picture. */
  readonly duration: number;
  /** True if the file was cut off. The replay then ends at the last whole line. */
  readonly truncated: boolean;
  readonly #replay: Replay;
  #speed = 1;
  #seekTo: number | undefined;
  #clock = 0;
  #roster: Roster | undefined;
  /** The first line that the scene has not received, and the offset of the line after it. */
  #next: { line: Line | undefined; next: number } | undefined;

  /** Opens a replay, plain or gzip. Rejects with a `CombatError` that says what is wrong with a bad file. */
  static async load(
    file: string | ArrayBuffer | Uint8Array,
    options: ReplayViewOptions = {},
  ): Promise<ReplayView> {
    const { maxBytes = 256 * 2 ** 20, ...drawing } = options;
    expectNumber(maxBytes, "maxBytes");
    return new ReplayView(new Replay(await decodeText(file, maxBytes)), drawing);
  }

  private constructor(replay: Replay, options: DrawingOptions) {
    super({ ...options, fields: options.fields ?? Array.from(replay.fieldNames) });
    this.#replay = replay;
    this.#seekTo = this.startAt = replay.keyframes[0]!.at;
    this.duration = replay.lastSeenAt - this.startAt;
    this.truncated = replay.truncated;
  }

  /**
   * The playback speed, in combat ms for each real ms. 0 pauses the replay, and a negative speed throws. Default: 1.
   */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    expectNumber(speed, "speed");
    this.#speed = speed;
  }

  /**
   * Jumps to `ms` into the replay, clamped to between 0 and `duration`. The next `update` emits `reset` and draws that
   * moment.
   */
  seek(ms: number): void {
    expect(Math.abs(ms) >= 0, "seek.ms", "a time in ms");
    this.#seekTo = this.startAt + clamp(ms, 0, this.duration);
  }

  /** @internal */
  protected advance(now: number): void {
    const elapsed = Math.max(0, now - this.#clock);
    const time = this.#seekTo ?? Math.min(this.time + elapsed * this.#speed, this.startAt + this.duration);
    const isJump = this.#seekTo !== undefined || (elapsed > MAX_SKIP_MS && time - this.time > MAX_SKIP_MS);
    this.#clock = now;
    this.#seekTo = undefined;
    if (isJump || !this.#readUpTo(time)) this.#jump(time, now);
    else this.scene!.advance(time, now);
  }

  #jump(time: number, now: number): void {
    const first = this.#replay.lineAt(this.#replay.keyframeFor(time, INSTANT_LINGER_MS).offset)!;
    const { keyframe, fields = [] } = first.line as KeyframeLine;
    const scene = new Scene(this.stage, keyframe);
    for (const [id, values] of fields) scene.fields.receive(id, values, keyframe.now, keyframe.seq);
    this.#roster = new Roster(keyframe);
    this.#next = this.#replay.lineAt(first.next);
    this.reset(scene, (forget) => {
      this.#readUpTo(time);
      if (time > this.startAt) {
        // The events between the keyframe and `time` reach no handler, and wait for no cue.
        scene.isSkipping = true;
        scene.advance(time - 1e-3, now);
        scene.isSkipping = false;
        forget();
      }
      scene.advance(time, now);
    });
  }

  /** Gives the scene every line that it needs to draw `time`. Returns false if the replay has a reset before then. */
  #readUpTo(time: number): boolean {
    for (; this.#next; this.#next = this.#replay.lineAt(this.#next.next)) {
      const { line } = this.#next;
      if (!line) continue;
      if ("reset" in line && line.reset) return line.at > time;
      if (line.at > time + this.#replay.lookaheadMs) break;
      this.#receive(line);
    }
    return true;
  }

  #receive(line: Line): void {
    const scene = this.scene!;
    const { units } = scene;
    if ("type" in line) {
      this.#roster!.receive(line);
      scene.receive(line);
    } else if ("keyframe" in line) {
      this.#roster = new Roster(line.keyframe);
    } else if ("moves" in line) {
      for (let i = 0, index = -1; i < line.moves.length; i += 3) {
        const member = this.#roster!.members[(index += line.moves[i]! + 1)]!;
        move(member, line.moves[i + 1]!, line.moves[i + 2]!);
        units.get(member.id)?.received.path.add(line.since, line.at, member.x, member.y);
      }
    } else if ("fields" in line) {
      for (const [id, values] of line.fields) scene.fields.receive(id, values, line.at, line.sinceSeq);
    } else if ("traits" in line) {
      const unit = units.get(line.unit);
      if (unit) units.receiveTraits(unit, line.traits, line.at);
    }
  }
}
