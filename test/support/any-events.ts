import fc from "fast-check";
import { BOOLEAN, DATA, FLAG, TEXT } from "../../src/protocol/shape.ts";

const number = fc.oneof(
  fc.nat(3),
  fc.nat(),
  fc.maxSafeInteger(),
  fc.integer().map((n) => n / 1e4),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
const text = fc.oneof(fc.constantFrom("", "a", "__proto__", "\ud800"), fc.string({ unit: "binary" }));
const BY_KIND = {
  [TEXT]: text,
  [BOOLEAN]: fc.boolean(),
  [FLAG]: fc.constant(true),
  [DATA]: fc.jsonValue().map((value) => JSON.parse(JSON.stringify(value))),
};

function arbitraryOf(shape, always = {}) {
  if (typeof shape === "number") return BY_KIND[shape] ?? number;
  if (shape.length === 2) return fc.tuple(...shape.map((part) => arbitraryOf(part)));
  if (Array.isArray(shape)) return fc.array(arbitraryOf(shape[0]));
  const required = shape.fields.filter(({ optional }) => !optional).map(({ name }) => name);
  return fc.record(
    { ...always, ...Object.fromEntries(shape.fields.map(({ name, shape }) => [name, arbitraryOf(shape)])) },
    { noNullPrototype: true, requiredKeys: [...Object.keys(always), ...required] },
  );
}

/** Batches of any events of these shapes. Some events are omitted, so `seq` jumps. */
export function batchOf(shapes) {
  const event = fc.oneof(
    ...[...shapes].map(([type, shape]) => arbitraryOf(shape, { type: fc.constant(type), at: number })),
  );
  return fc
    .tuple(fc.nat(), fc.nat(), fc.array(fc.tuple(event, fc.constantFrom(1, 1, 1, 500)), { maxLength: 30 }))
    .map(([from, now, steps]) => {
      let seq = from - 1;
      return { from, now, events: steps.map(([event, step]) => ({ ...event, seq: (seq += step) })) };
    });
}
