import { SHAPE_BY_TYPE } from "../../event-shapes.ts";
import type { CombatEvent } from "../../events.ts";
import {
  BOOLEAN,
  DATA,
  FLAG,
  SEQ,
  TEXT,
  TIME,
  struct,
  type Field,
  type Shape,
  type Struct,
} from "../../shape.ts";
import { ByteWriter } from "../bytes.ts";
import { Context, columnsOf, scaleOf, type Column } from "./context.ts";
import { FIRST_LAYOUT, LIST, NEW_LAYOUT, PACKING_VERSION, PAIR, RESTART, STRUCT } from "./format.ts";

/** Past any of these the writer restarts, which bounds the memory of both sides. */
const MAX_TEXTS = 32_768;
const MAX_CHARS = 2 ** 20;
const MAX_LAYOUTS = 4096;

const STAMP = struct({ seq: SEQ, at: TIME }).fields;
/** These go first, in this order, because what is expected of the other fields depends on them. */
const LEADING = ["projectile", "swing", "id"];

type Values = Record<string, unknown>;

/**
 * A layout is an event type with one set of fields present. Each attack has layouts of its own, so that what is
 * constant for the attack is as expected. They are found in a tree: by type, by attack, then by the name of each field.
 */
class LayoutNode {
  layout: Layout | undefined;
  readonly #children = new Map<unknown, LayoutNode>();
  /** Most nodes have one child, so the last one found saves a lookup. */
  #lastKey: unknown;
  #lastChild: LayoutNode | undefined;

  child(key: unknown): LayoutNode {
    if (key === this.#lastKey && this.#lastChild) return this.#lastChild;
    let child = this.#children.get(key);
    if (!child) this.#children.set(key, (child = new LayoutNode()));
    this.#lastKey = key;
    return (this.#lastChild = child);
  }
}

interface Layout {
  readonly index: number;
  readonly columns: readonly Column[];
  /** For each column, the place of its value among the event's own. */
  readonly places: readonly number[];
}

/** Writes packing 2, without loss. `format.ts` describes it. */
export class Packer {
  readonly #shapes: ReadonlyMap<string, Struct>;
  readonly #out = new ByteWriter();
  readonly #texts = new Map<string, number>();
  #layouts = new LayoutNode();
  /** The values of the event being written, in the order of its keys. */
  readonly #values: unknown[] = [];
  #context = new Context();
  #charCount = 0;
  #layoutCount = 0;
  #isRestartDue = true;

  constructor(shapes = SHAPE_BY_TYPE) {
    this.#shapes = shapes;
  }

  /** How many bytes have been written since `clear`. */
  get length(): number {
    return this.#out.length;
  }

  /** The batch of all that was written after `offset`, which is an earlier `length`. */
  batchFrom(offset: number): Uint8Array {
    const records = this.#out.bytesFrom(offset);
    const batch = new Uint8Array(1 + records.length);
    batch[0] = PACKING_VERSION;
    batch.set(records, 1);
    return batch;
  }

  /** Drops the bytes, once they have been sent. The run goes on. */
  clear(): void {
    this.#out.length = 0;
  }

  /** Lets a new reader begin at the next event. It learns nothing of the events before. */
  restart(): void {
    this.#isRestartDue = true;
  }

  write(event: CombatEvent): void {
    const isFull =
      this.#texts.size >= MAX_TEXTS || this.#charCount >= MAX_CHARS || this.#layoutCount >= MAX_LAYOUTS;
    if (this.#isRestartDue || isFull) this.#writeRestart();

    const out = this.#out;
    const context = this.#context;
    const { index, columns, places } = this.#readEvent(event);
    out.count(FIRST_LAYOUT + index);
    context.startEvent();
    let maskAt = 0;
    for (let i = 0; i < columns.length; i++) {
      if (i % 8 === 0) {
        maskAt = out.length;
        out.byte(0);
      }
      const column = columns[i]!;
      const value = this.#values[places[i]!];
      if (!Object.is(value, context.expected(column))) {
        out.setBits(maskAt, 1 << (i % 8));
        this.#value(column.shape, value, column);
      }
      context.remember(column, value);
    }
  }

  #writeRestart(): void {
    this.#out.count(RESTART);
    this.#texts.clear();
    this.#layouts = new LayoutNode();
    this.#context = new Context();
    this.#charCount = this.#layoutCount = 0;
    this.#isRestartDue = false;
  }

  /** Fills `#values`. Going through an event's own keys is several times quicker than asking it for each field. */
  #readEvent(event: CombatEvent): Layout {
    const values = event as unknown as Values;
    let node = this.#layouts.child(event.type).child(values.attack);
    let count = 0;
    for (const name in values) {
      const value = values[name];
      if (value === undefined) continue;
      this.#values[count++] = value;
      node = node.child(name);
    }
    return (node.layout ??= this.#writeLayout(event.type, values));
  }

  #writeLayout(type: string, values: Values): Layout {
    const { fields } = this.#shapes.get(type)!;
    const names = Object.keys(values).filter((name) => values[name] !== undefined);
    const present = fields.filter(({ name }) => names.includes(name));
    const ordered = [
      ...STAMP,
      ...LEADING.flatMap((leading) => present.filter(({ name }) => name === leading)),
      ...present.filter(({ name }) => !LEADING.includes(name)),
    ];
    this.#out.count(NEW_LAYOUT);
    this.#text(type);
    this.#describeFields(ordered);
    const places = ordered.map(({ name }) => names.indexOf(name));
    return { index: this.#layoutCount++, columns: columnsOf(ordered), places };
  }

  #describeFields(fields: readonly Field[]): void {
    this.#out.count(fields.length);
    for (const { name, shape, optional } of fields) {
      this.#text(name);
      this.#out.count(optional ? 1 : 0);
      this.#describe(shape);
    }
  }

  #describe(shape: Shape): void {
    if (typeof shape === "number") {
      this.#out.count(shape);
    } else if (Array.isArray(shape)) {
      this.#out.count(shape.length === 1 ? LIST : PAIR);
      for (const part of shape) this.#describe(part);
    } else {
      this.#out.count(STRUCT);
      this.#describeFields(shape.fields);
    }
  }

  #value(shape: Shape, value: unknown, column?: Column): void {
    const out = this.#out;
    if (shape === TEXT) {
      this.#text(value as string);
    } else if (shape === BOOLEAN || shape === FLAG) {
      out.count(value ? 1 : 0);
    } else if (shape === DATA) {
      this.#literal(JSON.stringify(value) ?? "null");
    } else if (typeof shape === "number") {
      out.number(value as number, this.#context.baseOf(shape, column), scaleOf(shape));
    } else if (!Array.isArray(shape)) {
      this.#struct(shape, value as Values);
    } else {
      this.#items(shape, value as unknown[]);
    }
  }

  #struct({ fields }: Struct, values: Values): void {
    for (let i = 0; i < fields.length; i++) {
      const { name, shape, optional } = fields[i]!;
      const value = values[name];
      if (optional) this.#out.count(value === undefined ? 0 : 1);
      if (!optional || value !== undefined) this.#value(shape, value);
    }
  }

  /** A list, which has one shape for all of its items, or a pair. */
  #items(shapes: readonly Shape[], items: readonly unknown[]): void {
    if (shapes.length === 1) this.#out.count(items.length);
    for (let i = 0; i < items.length; i++) this.#value(shapes[i % shapes.length]!, items[i]);
  }

  #text(text: string): void {
    const index = this.#texts.get(text);
    if (index !== undefined) return this.#out.count(index + 1);
    this.#texts.set(text, this.#texts.size);
    this.#charCount += text.length;
    this.#out.count(0);
    this.#literal(text);
  }

  #literal(text: string): void {
    this.#out.count(text.length);
    this.#out.chars(text);
  }
}
