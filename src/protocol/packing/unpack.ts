import type { CombatEvent } from "../events.ts";
import type { EventBatch } from "../messages.ts";
import { BOOLEAN, DATA, FLAG, TEXT, type Shape } from "../shape.ts";
import { ByteReader } from "./bytes.ts";
import { Context, columnsOf, scaleOf, type Column } from "./context.ts";
import { FIRST_LAYOUT, NEW_LAYOUT, PACKED_TYPES, RESTART } from "./format.ts";

interface Layout {
  readonly type: string;
  readonly columns: readonly Column[];
}

/** Reads the packed stream, which `format.ts` describes. Give it every batch of a subscription, in order. */
export class Unpacker {
  #in = new ByteReader(new Uint8Array());
  #texts: string[] = [];
  #layouts: Layout[] = [];
  #context = new Context();
  /** The `from` of the batch that carries on the run, or undefined if the place in the run has been lost. */
  #nextSeq: number | undefined;

  /**
   * Undefined if the batch builds on one that was not read; subscribing again makes the writer restart.
   * Throws `CombatError` if the bytes are damaged.
   */
  read({ from, to, events: bytes }: Omit<EventBatch<Uint8Array>, "now">): CombatEvent[] | undefined {
    const canRead = from === this.#nextSeq || bytes[0] === RESTART;
    this.#nextSeq = undefined;
    const input = (this.#in = new ByteReader(bytes));

    if (!canRead) return input.isAtEnd ? [] : undefined;

    const events: CombatEvent[] = [];
    while (!input.isAtEnd) {
      const head = input.count();
      if (head === RESTART) {
        this.#restart();
      } else if (head === NEW_LAYOUT) {
        this.#layouts.push(this.#layout());
      } else {
        const layout = this.#layouts[head - FIRST_LAYOUT] ?? input.fail("unknown layout");
        events.push(this.#event(layout));
      }
    }
    this.#nextSeq = to + 1;
    return events;
  }

  #restart(): void {
    this.#texts = [];
    this.#layouts = [];
    this.#context = new Context();
  }

  #layout(): Layout {
    const input = this.#in;
    const { type, fields } = PACKED_TYPES[input.count()] ?? input.fail("unknown type");
    const present = [];
    for (let left = input.count(); left > 0; left--)
      present.push(fields[input.count()] ?? input.fail("unknown field"));
    return { type, columns: columnsOf(present) };
  }

  #event({ type, columns }: Layout): CombatEvent {
    const context = this.#context;
    const event: Record<string, unknown> = {};
    event.type = type;
    context.startEvent();
    let mask = 0;
    for (let i = 0; i < columns.length; i++) {
      if (i % 8 === 0) mask = this.#in.byte();
      const column = columns[i]!;
      const isSent = mask & (1 << (i % 8));
      const value = isSent ? this.#value(column.shape, column) : context.expected(column);
      context.remember(column, value);
      event[column.name] = value;
    }
    return event as unknown as CombatEvent;
  }

  #value(shape: Shape, column?: Column): unknown {
    const input = this.#in;
    if (shape === TEXT) return this.#text();
    if (shape === BOOLEAN || shape === FLAG) return input.count() > 0;
    if (shape === DATA) return this.#data();
    if (typeof shape === "number") return input.number(this.#context.baseOf(shape, column), scaleOf(shape));
    if (!Array.isArray(shape)) {
      const object: Record<string, unknown> = {};
      for (const field of shape.fields) object[field.name] = this.#value(field.shape);
      return object;
    }
    const items = [];
    for (let left = input.count(); left > 0; left--) items.push(this.#value(shape[0]));
    return items;
  }

  #data(): unknown {
    const json = this.#in.chars(this.#in.count());
    try {
      return JSON.parse(json);
    } catch {
      return this.#in.fail("bad JSON");
    }
  }

  #text(): string {
    const head = this.#in.count();
    if (head > 0) return this.#texts[head - 1] ?? this.#in.fail("unknown text");
    const text = this.#in.chars(this.#in.count());
    this.#texts.push(text);
    return text;
  }
}
