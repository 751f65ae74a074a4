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
 * constant for the attack is as expected. They are found in a tree: by type, by attack, then by each optional field.
 */
interface LayoutNode {
  readonly children: Map<unknown, LayoutNode>;
  layout?: { readonly index: number; readonly columns: readonly Column[] };
}

function childOf({ children }: LayoutNode, key: unknown): LayoutNode {
  let child = children.get(key);
  if (!child) children.set(key, (child = { children: new Map() }));
  return child;
}

/** Writes packing 2, without loss. `format.ts` describes it. */
export class Packer {
  readonly #shapes: ReadonlyMap<string, Struct>;
  readonly #out = new ByteWriter();
  readonly #texts = new Map<string, number>();
  readonly #layouts: LayoutNode = { children: new Map() };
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
    const values = event as unknown as Values;
    const { index, columns } = this.#layoutOf(event.type, values);
    out.count(FIRST_LAYOUT + index);
    context.startEvent();
    let maskAt = 0;
    for (let i = 0; i < columns.length; i++) {
      if (i % 8 === 0) {
        maskAt = out.length;
        out.byte(0);
      }
      const column = columns[i]!;
      const value = values[column.name];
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
    this.#layouts.children.clear();
    this.#context = new Context();
    this.#charCount = this.#layoutCount = 0;
    this.#isRestartDue = false;
  }

  /** Writes its description if it is new. */
  #layoutOf(type: string, values: Values): NonNullable<LayoutNode["layout"]> {
    const { fields } = this.#shapes.get(type)!;
    let node = childOf(childOf(this.#layouts, type), values.attack);
    for (const field of fields) {
      if (field.optional && values[field.name] !== undefined) node = childOf(node, field);
    }
    if (node.layout) return node.layout;

    const present = fields.filter(({ name, optional }) => !optional || values[name] !== undefined);
    const ordered = [
      ...STAMP,
      ...LEADING.flatMap((leading) => present.filter(({ name }) => name === leading)),
      ...present.filter(({ name }) => !LEADING.includes(name)),
    ];
    this.#out.count(NEW_LAYOUT);
    this.#text(type);
    this.#describeFields(ordered);
    return (node.layout = { index: this.#layoutCount++, columns: columnsOf(ordered) });
  }

  #describeFields(fields: readonly Field[]): void {
    this.#out.count(fields.length);
    for (const { name, shape } of fields) {
      this.#text(name);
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
      for (const { name, shape: part } of shape.fields) {
        const field = (value as Values)[name];
        out.count(field === undefined ? 0 : 1);
        if (field !== undefined) this.#value(part, field);
      }
    } else if (shape.length === 1) {
      out.count((value as unknown[]).length);
      for (const item of value as unknown[]) this.#value(shape[0], item);
    } else {
      shape.forEach((part, i) => this.#value(part, (value as unknown[])[i]));
    }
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
