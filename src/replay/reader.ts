import type { SwingSnapshot } from "../protocol/snapshot.ts";
import { firstIndex } from "../shared/arrays.ts";
import { CombatError } from "../shared/combat-error.ts";
import { MAX_FIELDS } from "../shared/fields.ts";
import { FORMAT, VERSION, type Line } from "./format.ts";
import { StallLimit } from "./limits.ts";
import { MissingCauses } from "./missing-causes.ts";
import { parseLine } from "./parse-line.ts";

/**
 * No claim is older than the highest `maxRewindMs`, 30 seconds. Without a bound, one line that speaks of the
 * distant past would make a view take in the whole file at once.
 */
const MAX_LOOKAHEAD_MS = 60_000;

interface Keyframe {
  readonly at: number;
  /** Where the keyframe's line starts in the text. */
  readonly offset: number;
  /**
   * By this time, every hit that the keyframe's HP includes has been seen to land. -Infinity for the first keyframe,
   * and for a reset.
   */
  readonly settledAt: number;
}

/** A replay whose every line has been checked. Only its text is kept; lines are parsed again as it plays. */
export class Replay {
  readonly #text: string;
  readonly #missingCauses = new MissingCauses();
  readonly keyframes: Keyframe[] = [];
  /**
   * When the last thing in the replay is seen. A hit under the `immediate` policy may be seen after the last line's
   * time.
   */
  lastSeenAt = -Infinity;
  truncated = true;
  /** How far ahead of a time one must read to know all that is to be seen by then. */
  lookaheadMs = 0;
  /** The names of the game's own unit fields that the replay has. */
  readonly fieldNames = new Set<string>();
  /** The most by which an event so far is seen before its `at`. */
  #eventLateMs = 0;
  /** Where the whole lines end. */
  #length: number;
  #at = -Infinity;
  #rosterSize = 0;

  constructor(text: string) {
    this.#text = text;
    this.#length = text.length;
    const start = this.#lineEnd(firstVisible(text));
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
    const line = parseLine(this.#text.slice(offset, end));
    if (line) this.#missingCauses.addTo(line, offset);
    return { line, next: end + 1 };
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
    this.#eventLateMs = Math.max(this.#eventLateMs, at - seenAt);
    // A change of fields is shown with an event from between the two samples, so it can be as late as such an event.
    const lateMs =
      at - ("since" in line ? line.since : seenAt) + ("sinceSeq" in line ? this.#eventLateMs : 0);
    for (const [, fields] of ("fields" in line && line.fields) || []) {
      if (typeof fields !== "object" || !fields) throw new Error("a unit's fields must be an object");
      for (const name of Object.keys(fields)) this.fieldNames.add(name);
      if (this.fieldNames.size > MAX_FIELDS) throw new Error(`units have over ${MAX_FIELDS} fields`);
    }
    this.lookaheadMs = Math.max(this.lookaheadMs, Math.min(lateMs, MAX_LOOKAHEAD_MS));
    if ("keyframe" in line) {
      const isStart = line.reset || this.keyframes.length === 0;
      const settledAt = line.keyframe.units.reduce(
        (time, { swing }) => Math.max(time, nextBeamTick(swing, at)),
        this.lastSeenAt,
      );
      this.keyframes.push({ at, offset, settledAt: isStart ? -Infinity : settledAt });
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
    } else if ("type" in line) {
      this.#missingCauses.index(line, offset);
      if (line.type === "spawn") this.#rosterSize++;
    }
  }

  #lineEnd(offset: number): number {
    const end = this.#text.indexOf("\n", offset);
    return end < 0 ? this.#text.length : end;
  }
}

/** A keyframe does not say where a beam last struck, so its length is known only from its next hit frame on. */
function nextBeamTick(swing: SwingSnapshot | undefined, time: number): number {
  if (swing?.beam === undefined) return time;
  return swing.at + Math.min(swing.hitMs.find((ms) => swing.at + ms > time) ?? Infinity, swing.durationMs);
}

/** The index of the first character that is not white space. A regular expression would keep the text in memory. */
function firstVisible(text: string): number {
  let index = 0;
  while (text[index]?.trim() === "") index++;
  return index;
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
