import { CombatError } from "../shared/combat-error.ts";
import type { Line } from "./format.ts";

// Size alone does not bound the cost of parsing: a megabyte may hold a million lines or arrays. These limits are far
// from anything that the recorder writes.

/** A keyframe of 20,000 units is a few megabytes. A `maxBytes` above its default raises this in proportion. */
const MAX_LINE_CHARS = 64 * 2 ** 20;
const LINES_IN_MAX_BYTES = 4;

/** A part is a line, an object or an array. The recorder's densest line, a single move, has 12 characters a part. */
const CHARS_PER_PART = 8;
/** How many more parts any stretch of the text may have than its length allows. */
const SPARE_PARTS = 100_000;

/** How many lines in a row may advance neither time nor `seq`, besides a line of traits for each unit. */
const MAX_STALLED_LINES = 100_000;

const NEWLINE = 0x0a;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const OPEN_BRACE = 0x7b;

/** Adds the spaces that keep a line within the limit on parts, however dense the game's own data in it is. */
export function padded(line: string): string {
  const parts = line.split(/[[{]/).length;
  return line.padEnd(parts * CHARS_PER_PART);
}

export function checkSize(bytes: number, maxBytes: number): void {
  if (bytes > maxBytes) {
    throw new CombatError(`The replay is larger than ${maxBytes} bytes, the \`maxBytes\` option.`);
  }
}

/** Checks a replay's text as it is decoded, so that a bad one is refused before the rest is inflated or parsed. */
export class LineLimits {
  readonly #maxLineChars: number;
  #line = 1;
  #lineChars = 0;
  /** Each part adds `CHARS_PER_PART`, and each character takes one away, down to 0. */
  #crowding = 0;
  #isInString = false;
  #isEscaped = false;

  constructor(maxBytes: number) {
    this.#maxLineChars = Math.max(MAX_LINE_CHARS, Math.floor(maxBytes / LINES_IN_MAX_BYTES));
  }

  /** `text` follows on from that of the last call. Throws `CombatError` at the first character past a limit. */
  check(text: string): void {
    for (let i = 0; i < text.length; i++) {
      const char = text.charCodeAt(i);
      if (this.#crowding > 0) this.#crowding--;
      if (char === NEWLINE) this.#endLine();
      else if (++this.#lineChars > this.#maxLineChars) this.#refuseLongLine();
      else if (this.#isEscaped) this.#isEscaped = false;
      else if (char === QUOTE) this.#isInString = !this.#isInString;
      else if (this.#isInString) this.#isEscaped = char === BACKSLASH;
      else if (char === OPEN_BRACKET || char === OPEN_BRACE) this.#countPart();
    }
  }

  #endLine(): void {
    this.#countPart();
    this.#line++;
    this.#lineChars = 0;
    this.#isInString = this.#isEscaped = false;
  }

  #countPart(): void {
    this.#crowding += CHARS_PER_PART;
    if (this.#crowding <= SPARE_PARTS * CHARS_PER_PART) return;
    throw new CombatError(
      `The replay has too many lines, objects or arrays by line ${this.#line}: ` +
        `the limit is ${SPARE_PARTS}, and one more for every ${CHARS_PER_PART} characters.`,
    );
  }

  #refuseLongLine(): never {
    throw new CombatError(
      `Line ${this.#line} of the replay is longer than ${this.#maxLineChars} characters. ` +
        "A higher `maxBytes` option allows lines of a quarter of its size.",
    );
  }
}

/** Refuses a flood of lines that say nothing new: one line over and over, or lines of unknown kinds. */
export class StallLimit {
  #at = -Infinity;
  #seq = -Infinity;
  #stalled = 0;

  /** `line` is undefined if it is blank or of an unknown kind. */
  check(line: Line | undefined, lineNumber: number, units: number): void {
    const at = line?.at ?? this.#at;
    const seq = line && "type" in line ? line.seq : this.#seq;
    this.#stalled = at > this.#at || seq > this.#seq ? 0 : this.#stalled + 1;
    this.#at = at;
    this.#seq = seq;
    if (this.#stalled <= MAX_STALLED_LINES + units) return;
    throw new CombatError(
      `By line ${lineNumber}, the replay has over ${MAX_STALLED_LINES} lines in a row that advance neither \`at\` nor \`seq\`.`,
    );
  }
}
