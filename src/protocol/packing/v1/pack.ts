import type { CombatEvent } from "../../events.ts";
import {
  ANGLE,
  BOOLEAN,
  FLAG,
  ID,
  LENGTH,
  NUMBER,
  TEXT,
  TIME,
  type Shape,
  type Struct,
} from "../../shape.ts";
import { ByteWriter } from "../bytes.ts";
import {
  ANGLE_SCALE,
  EVENT_SHAPES,
  LENGTH_SCALE,
  NEW_TIME,
  PACKING_VERSION,
  PRESENT_SHIFT,
  SEQ_JUMP,
} from "./format.ts";

type Values = Record<string, unknown>;

const CODES = new Map(EVENT_SHAPES.map(([type], code) => [type, code]));

/** Whether packing 1 has its type, and it has every field that packing 1 requires. */
function canPack(event: CombatEvent): boolean {
  const code = CODES.get(event.type);
  if (code === undefined) return false;
  const values = event as unknown as Values;
  return EVENT_SHAPES[code]![1].fields.every(({ name, optional }) => optional || values[name] !== undefined);
}

/** Writes packing 1. Events and fields that are newer than it are left out. */
export class Packer {
  readonly #out = new ByteWriter();
  readonly #texts = new Map<string, number>();
  #at = 0;
  #id = 0;

  /** `from` and `now` are those of the batch. The result is valid until the next call. */
  pack(events: readonly CombatEvent[], from: number, now: number): Uint8Array {
    const packable = events.filter(canPack);
    this.#out.length = 0;
    this.#texts.clear();
    this.#at = now;
    this.#id = 0;
    this.#out.count(PACKING_VERSION);
    this.#out.count(packable.length);
    let seq = from;
    for (const event of packable) {
      this.#event(event, seq);
      seq = event.seq + 1;
    }
    return this.#out.bytesFrom(0);
  }

  #event(event: CombatEvent, expectedSeq: number): void {
    const out = this.#out;
    const code = CODES.get(event.type)!;
    const [, shape] = EVENT_SHAPES[code]!;
    if (event.seq !== expectedSeq) {
      out.count(SEQ_JUMP);
      out.number(event.seq, expectedSeq);
    }
    let present = 0;
    let bit = 1;
    for (const { name, optional } of shape.fields) {
      if (!optional) continue;
      if ((event as unknown as Values)[name] !== undefined) present |= bit;
      bit <<= 1;
    }
    const isNewTime = !Object.is(event.at, this.#at);
    out.count(code | (isNewTime ? NEW_TIME : 0) | (present << PRESENT_SHIFT));
    if (isNewTime) out.number(event.at, this.#at);
    this.#at = event.at;
    this.#value(shape, event);
  }

  #value(shape: Shape, value: unknown): void {
    const out = this.#out;
    switch (shape) {
      case TEXT:
        return this.#text(value as string);
      case NUMBER:
        return this.#number(value as number, 0);
      case ID:
        this.#number(value as number, this.#id);
        this.#id = value as number;
        return;
      case TIME:
        return this.#number(value as number, this.#at);
      case LENGTH:
        return this.#number(value as number, 0, LENGTH_SCALE);
      case ANGLE:
        return this.#number(value as number, 0, ANGLE_SCALE);
      case BOOLEAN:
        return out.count(value ? 1 : 0);
      case FLAG:
        return;
    }
    if (Array.isArray(shape)) {
      out.count((value as unknown[]).length);
      for (const item of value as unknown[]) this.#value(shape[0], item);
    } else {
      for (const { name, shape: part } of (shape as Struct).fields) {
        const field = (value as Values)[name];
        if (field !== undefined) this.#value(part, field);
      }
    }
  }

  /** Its readers refuse `Infinity`, so "never" becomes "not for a very long time". */
  #number(value: number, base: number, scale = 1): void {
    this.#out.number(value === Infinity ? Number.MAX_SAFE_INTEGER : value, base, scale);
  }

  #text(text: string): void {
    const index = this.#texts.get(text);
    if (index !== undefined) return this.#out.count(index * 2 + 1);
    this.#texts.set(text, this.#texts.size);
    this.#out.count(text.length * 2);
    this.#out.chars(text);
  }
}
