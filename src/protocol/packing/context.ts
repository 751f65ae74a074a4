import { ANGLE_SCALE, LENGTH_SCALE } from "../precision.ts";
import { ANGLE, DATA, ID, LENGTH, SEQ, TIME, type Field, type Shape } from "../shape.ts";

// The writer and the reader must expect the very same values, so these rules are part of the format.

/** What is kept of a swing or a projectile, because the events that name it usually repeat it. */
const INHERITED = ["source", "target", "angle", "swing"];
/** How many swings and projectiles are remembered. A newer one takes the place of an older one. */
const ORIGINS = 16_384;
const SWING = INHERITED.indexOf("swing");
/** Stands in for an index into the origins when there is none. */
const NO_ORIGIN = -1;

/** Where a field's expected value comes from. */
type Rule = "next-seq" | "same-time" | "next-id" | "same-offset" | "inherited" | "same-value" | "none";

/** One field of a layout. */
export class Column {
  readonly name: string;
  readonly shape: Shape;
  readonly rule: Rule;
  /** Its index in `INHERITED`, or -1. */
  readonly slot: number;
  /** Whether it names the swing or projectile that later fields inherit from. */
  readonly isLink: boolean;
  /** The field's value in the layout's last event. A time or a seq is kept as an offset from that event's own. */
  last: unknown;

  constructor({ name, shape }: Field, isLink: boolean) {
    this.name = name;
    this.shape = shape;
    this.isLink = isLink;
    // A swing calls its source `unit`.
    this.slot = typeof shape === "number" ? INHERITED.indexOf(name === "unit" ? "source" : name) : -1;
    this.rule = ruleOf(name, shape, this.slot >= 0);
  }
}

function ruleOf(name: string, shape: Shape, isInherited: boolean): Rule {
  if (typeof shape !== "number" || shape === DATA) return "none";
  if (name === "seq") return "next-seq";
  if (name === "at") return "same-time";
  if (name === "id" && shape === ID) return "next-id";
  if (shape === TIME || shape === SEQ) return "same-offset";
  return isInherited ? "inherited" : "same-value";
}

/** The columns of a layout. Its first id field other than `id` is its link. */
export function columnsOf(fields: readonly Field[]): Column[] {
  const link = fields.find(({ name, shape }) => shape === ID && name !== "id");
  return fields.map((field) => new Column(field, field === link));
}

/** The steps in one unit of a number of this kind. */
export function scaleOf(kind: number): number {
  if (kind === LENGTH) return LENGTH_SCALE;
  return kind === ANGLE ? ANGLE_SCALE : 1;
}

/** What both sides remember of the events since the last restart, and what they expect of the next. */
export class Context {
  #seq = 0;
  #at = 0;
  /** The latest `id`, and the latest link. Other ids are sent as a difference from the link. */
  #id = 0;
  #link = 0;
  /** The `INHERITED` values of each swing and projectile, one after the other. It grows as ids reach its end. */
  readonly #origins: unknown[] = [];
  /** The first id since the restart. It has the first place in `#origins`. */
  #firstId: number | undefined;
  /** The index in `#origins` of the swing or projectile that the current event links to. */
  #parent = NO_ORIGIN;
  /** The index in `#origins` of the current event itself, if it has an `id`. */
  #own = NO_ORIGIN;

  startEvent(): void {
    this.#parent = this.#own = NO_ORIGIN;
  }

  /** What a number of this kind is sent as a difference from. */
  baseOf(kind: number, column?: Column): number {
    if (kind === TIME) return this.#at;
    if (kind === SEQ) return this.#seq;
    if (kind === ID) return column?.isLink ? this.#link : this.#id;
    return 0;
  }

  /** Undefined if nothing is expected. */
  expected(column: Column): unknown {
    switch (column.rule) {
      case "next-seq":
        return this.#seq + 1;
      case "same-time":
        return this.#at;
      case "next-id":
        return this.#id + 1;
      case "same-offset":
        return this.baseOf(column.shape as number) + ((column.last as number | undefined) ?? 0);
      case "inherited":
        return (
          (this.#parent === NO_ORIGIN ? undefined : this.#origins[this.#parent + column.slot]) ?? column.last
        );
      case "same-value":
        return column.isLink ? this.#link : column.last;
      case "none":
        return undefined;
    }
  }

  /** Call it for each field in turn. */
  remember(column: Column, value: unknown): void {
    switch (column.rule) {
      case "next-seq":
        this.#seq = value as number;
        return;
      case "same-time":
        this.#at = value as number;
        return;
      case "next-id":
        this.#id = value as number;
        return this.#addOrigin();
      case "same-offset":
        column.last = (value as number) - this.baseOf(column.shape as number);
        return;
      case "inherited":
        if (this.#own !== NO_ORIGIN) this.#origins[this.#own + column.slot] = value;
        break;
      case "same-value":
        break;
      case "none":
        return;
    }
    column.last = value;
    if (!column.isLink) return;
    this.#link = value as number;
    const place = this.#placeOf(this.#link);
    this.#parent = place < this.#origins.length ? place : NO_ORIGIN;
  }

  #addOrigin(): void {
    this.#firstId ??= this.#id;
    const own = (this.#own = this.#placeOf(this.#id));
    for (let i = Math.min(own, this.#origins.length); i < own + INHERITED.length; i++)
      this.#origins[i] = undefined;
    if (this.#parent !== NO_ORIGIN) this.#origins[own + SWING] = this.#link;
  }

  #placeOf(id: number): number {
    return ((id - (this.#firstId ?? 0)) & (ORIGINS - 1)) * INHERITED.length;
  }
}
