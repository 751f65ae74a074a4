import { SHAPE_BY_TYPE } from "../../event-shapes.ts";
import type { CombatEvent } from "../../events.ts";
import type { EventBatch } from "../../messages.ts";
import { BOOLEAN, DATA, FLAG, TEXT, type Field, type Shape, type Struct } from "../../shape.ts";
import { ByteReader } from "../bytes.ts";
import { Context, columnsOf, scaleOf, type Column } from "./context.ts";
import { FIRST_LAYOUT, LIST, NEW_LAYOUT, PACKING_VERSION, PAIR, RESTART, STRUCT } from "./format.ts";

/** Far deeper than any shape. Damaged bytes must not overflow the stack. */
const MAX_DEPTH = 16;

/** A field as the writer described it. One that this reader does not know is read, and then dropped. */
interface SentField extends Field {
  readonly isKnown: boolean;
}

interface Layout {
  readonly type: string;
  readonly isKnown: boolean;
  readonly fields: readonly SentField[];
  readonly columns: readonly Column[];
}

/** Reads packing 2, which `format.ts` describes. Give it every batch of a subscription, in order. */
export class Unpacker {
  readonly #shapes: ReadonlyMap<string, Struct>;
  #in = new ByteReader(new Uint8Array());
  #texts: string[] = [];
  #layouts: Layout[] = [];
  #context = new Context();
  /** The `from` of the batch that carries on the run, or undefined if the place in the run has been lost. */
  #nextSeq: number | undefined;

  constructor(shapes = SHAPE_BY_TYPE) {
    this.#shapes = shapes;
  }

  /**
   * Undefined if the batch builds on one that was not read; subscribing again makes the writer restart.
   * Throws `CombatError` if the bytes are damaged.
   */
  read({ from, to, events: bytes }: Omit<EventBatch<Uint8Array>, "now">): CombatEvent[] | undefined {
    const canRead = from === this.#nextSeq || bytes[1] === RESTART;
    this.#nextSeq = undefined;
    const input = (this.#in = new ByteReader(bytes));
    const version = input.count();
    if (version !== PACKING_VERSION) input.fail(`unknown packing version ${version}`);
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
        const event = this.#event(layout);
        if (layout.isKnown) events.push(event);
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
    const type = this.#text();
    const known = this.#shapes.get(type);
    const fields = this.#fields(known, 0).map((field) =>
      field.name === "seq" || field.name === "at" ? { ...field, isKnown: true } : field,
    );
    return { type, isKnown: known !== undefined, fields, columns: columnsOf(fields) };
  }

  /** `known` is this reader's own shape for the same object. */
  #fields(known: Shape | undefined, depth: number): SentField[] {
    const knownFields = (known as Partial<Struct> | undefined)?.fields;
    const fields = [];
    for (let left = this.#in.count(); left > 0; left--) {
      const name = this.#text();
      const optional = this.#in.count() > 0;
      const own = knownFields?.find((field) => field.name === name);
      const shape = this.#shape(own?.shape, depth + 1);
      fields.push({ name: own?.name ?? name, shape, optional, isKnown: own !== undefined });
    }
    return fields;
  }

  #shape(known: Shape | undefined, depth: number): Shape {
    if (depth > MAX_DEPTH) this.#in.fail("a shape is nested too deeply");
    const code = this.#in.count();
    const part = (i: number) => this.#shape(Array.isArray(known) ? known[i] : undefined, depth + 1);
    if (code === LIST) return [part(0)];
    if (code === PAIR) return [part(0), part(1)];
    if (code !== STRUCT) return code <= DATA ? code : this.#in.fail("unknown shape");
    const fields = this.#fields(known, depth);
    // Every value takes at least a byte, so a list cannot be longer than its batch.
    return fields.length > 0 ? { fields } : this.#in.fail("an object has no fields");
  }

  #event({ type, fields, columns }: Layout): CombatEvent {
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
      if (fields[i]!.isKnown) event[column.name] = value;
    }
    return event as unknown as CombatEvent;
  }

  #value(shape: Shape, column?: Column): unknown {
    const input = this.#in;
    if (shape === TEXT) return this.#text();
    if (shape === BOOLEAN || shape === FLAG) return input.count() > 0;
    if (shape === DATA) return this.#data();
    if (typeof shape === "number") return input.number(this.#context.baseOf(shape, column), scaleOf(shape));
    if (!Array.isArray(shape)) return this.#struct(shape.fields as readonly SentField[]);
    if (shape.length === 2) return shape.map((part) => this.#value(part));
    const items = [];
    for (let left = input.count(); left > 0; left--) items.push(this.#value(shape[0]));
    return items;
  }

  #struct(fields: readonly SentField[]): object {
    const object: Record<string, unknown> = {};
    for (const { name, shape, optional, isKnown } of fields) {
      if (optional && this.#in.count() === 0) continue;
      const value = this.#value(shape);
      if (isKnown) object[name] = value;
    }
    return object;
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
