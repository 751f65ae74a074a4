import type { CombatEvent } from "../events.ts";
import { BOOLEAN, DATA, FLAG, TEXT, type Shape } from "../shape.ts";
import { ByteWriter } from "./bytes.ts";
import { Context, columnsOf, scaleOf, type Column } from "./context.ts";
import { FIRST_LAYOUT, NEW_LAYOUT, PACKED_TYPES, RESTART } from "./format.ts";

/** Past any of these the writer restarts, which bounds the memory of both sides. */
const MAX_TEXTS = 32_768;
const MAX_CHARS = 2 ** 20;
const MAX_LAYOUTS = 4096;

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

/** Writes the packed stream, without loss. `format.ts` describes it. */
export class Packer {
  readonly #out = new ByteWriter();
  readonly #texts = new Map<string, number>();
  #layouts = new LayoutNode();
  /** The values of the event being written, in the order of its keys. */
  readonly #values: unknown[] = [];
  #context = new Context();
  #charCount = 0;
  #layoutCount = 0;
  #isRestartDue = true;

  /** How many bytes have been written since `clear`. */
  get length(): number {
    return this.#out.length;
  }

  /** The batch of all that was written after `offset`, which is an earlier `length`. */
  batchFrom(offset: number): Uint8Array {
    return this.#out.bytesFrom(offset).slice();
  }

  /** Drops the bytes once they have been sent. The texts, the layouts and the context are kept. */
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
    const typeIndex = PACKED_TYPES.findIndex((packed) => packed.type === type);
    const { fields } = PACKED_TYPES[typeIndex]!;
    const names = Object.keys(values).filter((name) => values[name] !== undefined);
    const present = fields.filter(({ name }) => names.includes(name));
    this.#out.count(NEW_LAYOUT);
    this.#out.count(typeIndex);
    this.#out.count(present.length);
    for (const field of present) this.#out.count(fields.indexOf(field));
    const places = present.map(({ name }) => names.indexOf(name));
    return { index: this.#layoutCount++, columns: columnsOf(present), places };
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
      for (const field of shape.fields) this.#value(field.shape, (value as Values)[field.name]);
    } else {
      const items = value as unknown[];
      out.count(items.length);
      for (let i = 0; i < items.length; i++) this.#value(shape[0], items[i]);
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
