import { CombatError } from "../shared/combat-error.ts";
import { firstIndex } from "../shared/first-index.ts";
import { FORMAT, VERSION, type Line } from "./format.ts";
import { StallLimit } from "./limits.ts";
import { parseLine } from "./parse-line.ts";

/**
 * No claim is older than the highest `maxRewindMs`, 30 seconds. Without a bound, one line that speaks of the
 * distant past would make a view take in the whole file at once.
 */
const MAX_LOOKAHEAD_MS = 60_000;

export interface Keyframe {
  readonly at: number;
  /** Where its line starts in the text. */
  readonly offset: number;
  /** By this time every hit that its HP includes has been seen to land. -Infinity if nothing leads up to it. */
  readonly settledAt: number;
}

/** A replay whose every line has been checked. Only its text is kept; lines are parsed again as it plays. */
export class Replay {
  readonly #text: string;
  readonly keyframes: Keyframe[] = [];
  /** When the last thing in it is seen: a hit under the `immediate` policy may come after its last line. */
  lastSeenAt = -Infinity;
  truncated = true;
  /** How far ahead of a time one must read to know all that is to be seen by then. */
  lookaheadMs = 0;
  /** Where the whole lines end. */
  #length: number;
  #at = -Infinity;
  #rosterSize = 0;

  constructor(text: string) {
    this.#text = text;
    this.#length = text.length;
    // No regular expression, which would keep the text alive as its last input.
    const start = this.#lineEnd(text.length - text.trimStart().length);
    checkHeader(text.slice(0, start).trim());

    const stallLimit = new StallLimit();
    let number = text.slice(0, start).split("\n").length;
    for (let offset = start + 1; offset < text.length; offset = this.#lineEnd(offset) + 1) {
      number++;
      let line: Line | undefined;
      try {
        line = this.lineAt(offset)!.line;
        if (line) this.#index(line, offset);
      } catch (cause) {
        const wasCut =
          cause instanceof SyntaxError && this.truncated && this.#lineEnd(offset) === text.length;
        if (!wasCut)
          throw new CombatError(`Line ${number} of the replay is damaged: ${(cause as Error).message}`, {
            cause,
          });
        this.#length = offset;
      }
      stallLimit.check(line, number, this.#rosterSize);
    }
    if (this.keyframes.length === 0)
      throw new CombatError("The replay was cut off before its first keyframe.");
  }

  /** The line that starts at `offset`, if it is one that we know, and the offset of the next. */
  lineAt(offset: number): { line: Line | undefined; next: number } | undefined {
    if (offset >= this.#length) return undefined;
    const end = this.#lineEnd(offset);
    return { line: parseLine(this.#text.slice(offset, end)), next: end + 1 };
  }

  /** The latest keyframe that is at or before `time`, and had settled `marginMs` before it. */
  keyframeFor(time: number, marginMs: number): Keyframe {
    let index = firstIndex(this.keyframes, ({ at }) => at > time) - 1;
    while (this.keyframes[index]!.settledAt + marginMs > time) index--;
    return this.keyframes[index]!;
  }

  #index(line: Line, offset: number): void {
    const { at } = line;
    if (!this.truncated) throw new Error("it comes after the end");
    if (at < this.#at) throw new Error("its time goes back");
    this.#at = at;
    const { impactAt, startAt } = line as { impactAt?: number; startAt?: number };
    const seenAt = impactAt ?? startAt ?? at;
    this.lastSeenAt = Math.max(this.lastSeenAt, at, seenAt);
    const lateMs = at - ("moves" in line ? line.since : seenAt);
    this.lookaheadMs = Math.max(this.lookaheadMs, Math.min(lateMs, MAX_LOOKAHEAD_MS));
    if ("keyframe" in line) {
      const isStart = line.reset || this.keyframes.length === 0;
      this.keyframes.push({ at, offset, settledAt: isStart ? -Infinity : this.lastSeenAt });
      this.#rosterSize = line.keyframe.units.length;
    } else if (this.keyframes.length === 0) {
      throw new Error("a keyframe must come first");
    } else if ("moves" in line) {
      let left = this.#rosterSize;
      const isUnknown = (passed: number) => passed >>> 0 !== passed || (left -= passed + 1) < 0;
      if (line.moves.length % 3 || line.moves.some((value, i) => i % 3 === 0 && isUnknown(value))) {
        throw new Error("moves must be triples of a known unit, x and y");
      }
    } else if ("end" in line) {
      this.truncated = false;
    } else if ("type" in line && line.type === "spawn") {
      this.#rosterSize++;
    }
  }

  #lineEnd(offset: number): number {
    const end = this.#text.indexOf("\n", offset);
    return end < 0 ? this.#text.length : end;
  }
}

function checkHeader(source: string): void {
  let header: { format?: unknown; version?: unknown } | undefined;
  try {
    header = JSON.parse(source) as typeof header;
  } catch {
    // Reported below.
  }
  if (header?.format !== FORMAT || !Number.isInteger(header.version) || (header.version as number) < 1) {
    throw new CombatError(`This is not a replay: it has no whole "${FORMAT}" header.`);
  }
  if (header.version !== VERSION) {
    throw new CombatError(
      `The replay has the newer format version ${header.version as number}; update colyseus-combat.`,
    );
  }
}
