import { SHAPE_BY_TYPE, type FieldKind } from "../protocol/event-fields.ts";
import type { Line } from "./format.ts";

// A validation library would be several times the size of the whole client entry point.

/** Returns the value with only the fields that we know, or throws. `path` names it in the error. */
type Check = (value: unknown, path: string) => unknown;

function fail(path: string, expected: string): never {
  throw new Error(`${path || "it"} must be ${expected}`);
}

const typed =
  (type: string): Check =>
  (value, path) =>
    typeof value === type && value !== Infinity && value !== -Infinity ? value : fail(path, `a ${type}`);
const text = typed("string");
const number = typed("number");
const boolean = typed("boolean");

const optional =
  (check: Check): Check =>
  (value, path) =>
    value === undefined ? value : check(value, path);

const list =
  (check: Check): Check =>
  (value, path) =>
    Array.isArray(value) ? value.map((item) => check(item, path)) : fail(path, "an array");

const asObject = (value: unknown, path: string) =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>) : fail(path, "an object");

function object(checks: Record<string, Check>): Check {
  const fields = Object.entries(checks);
  return (value, path) => {
    const given = asObject(value, path);
    const known: Record<string, unknown> = {};
    for (const [name, check] of fields) {
      const field = check(given[name], name);
      if (field !== undefined) known[name] = field;
    }
    return known;
  };
}

const BY_KIND: Partial<Record<FieldKind, Check>> = {
  text,
  texts: list(text),
  times: list(number),
  point: object({ x: number, y: number }),
  boolean,
  flag: boolean,
};

function fieldsOf(type: string): Record<string, Check> {
  const checks: Record<string, Check> = { at: number };
  for (const { name, kind, bit } of SHAPE_BY_TYPE.get(type)!.fields) {
    const check = BY_KIND[kind] ?? number;
    checks[name] = bit ? optional(check) : check;
  }
  return checks;
}

const EVENTS = new Map(
  [...SHAPE_BY_TYPE.keys()].map((type) => [type, object({ type: text, seq: number, ...fieldsOf(type) })]),
);

const traits = { kind: text, team: text, owner: text, radius: number };
const status = object({ stacks: number, until: number, shield: number });
const namedStatus: Check = (pair, path) => [
  text(asObject(pair, path)[0], path),
  status(asObject(pair, path)[1], path),
];
const swing = {
  id: number,
  attack: text,
  kind: text,
  at: number,
  hitMs: list(number),
  durationMs: number,
  angle: number,
  target: text,
};
const unit = object({
  ...traits,
  id: text,
  x: number,
  y: number,
  hp: number,
  maxHp: number,
  alive: boolean,
  swing: optional(object(swing)),
  statuses: optional(list(namedStatus)),
});
const flight = object({ ...fieldsOf("launch"), swing: optional(number) });
const keyframe = object({ now: number, seq: number, units: list(unit), projectiles: list(flight) });

/** The lines that are not events, by the key that tells them apart. */
const OTHERS = Object.entries({
  moves: object({ at: number, since: number, moves: list(number) }),
  keyframe: object({ at: number, keyframe, reset: optional(boolean) }),
  traits: object({ at: number, unit: text, traits: object(traits) }),
  end: object({ at: number, end: boolean }),
});

/** Undefined for a blank line, or one of a kind that a later release has added. Throws if it is damaged. */
export function parseLine(source: string): Line | undefined {
  if (source.trim() === "") return undefined;
  const line = asObject(JSON.parse(source), "");
  if (Array.isArray(line)) fail("", "an object");
  const check = "type" in line ? EVENTS.get(line.type as string) : OTHERS.find(([key]) => key in line)?.[1];
  return check?.(line, "") as Line | undefined;
}
