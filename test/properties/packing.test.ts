import { describe, expect, it } from "@jest/globals";
import fc from "fast-check";
import { CombatError } from "colyseus-combat";
import { EVENT_SHAPES } from "../../src/protocol/event-shapes.ts";
import { Packer } from "../../src/protocol/pack.ts";
import { BOOLEAN, FLAG, TEXT } from "../../src/protocol/shape.ts";
import { unpack } from "../../src/protocol/unpack.ts";
import { mutated } from "../support/mutated.ts";
import { check } from "../support/property.ts";

const number = fc.oneof(
  fc.nat(),
  fc.maxSafeInteger(),
  fc.integer().map((n) => n / 1e4),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
const text = fc.oneof(fc.constantFrom("", "a", "__proto__", "\ud800"), fc.string({ unit: "binary" }));
const BY_KIND = { [TEXT]: text, [BOOLEAN]: fc.boolean(), [FLAG]: fc.constant(true) };

function arbitraryOf(shape, always = {}) {
  if (typeof shape === "number") return BY_KIND[shape] ?? number;
  if (Array.isArray(shape)) return fc.array(arbitraryOf(shape[0]));
  const required = shape.fields.filter(({ bit }) => !bit).map(({ name }) => name);
  return fc.record(
    { ...always, ...Object.fromEntries(shape.fields.map(({ name, shape }) => [name, arbitraryOf(shape)])) },
    { noNullPrototype: true, requiredKeys: [...Object.keys(always), ...required] },
  );
}

const event = fc.oneof(
  ...EVENT_SHAPES.map(([type, shape]) => arbitraryOf(shape, { type: fc.constant(type), at: number })),
);

/** Some events are omitted, so `seq` jumps. */
const batch = fc
  .tuple(fc.nat(), fc.nat(), fc.array(fc.tuple(event, fc.constantFrom(1, 1, 1, 500)), { maxLength: 30 }))
  .map(([from, now, steps]) => {
    let seq = from - 1;
    return { from, now, events: steps.map(([event, step]) => ({ ...event, seq: (seq += step) })) };
  });

describe("the packing", () => {
  const packer = new Packer();

  it("gives back exactly what was packed", () => {
    check(
      fc.property(
        batch,
        ({ from, now, events }) =>
          void expect(unpack(packer.pack(events, from, now), from, now)).toEqual(events),
      ),
      300,
    );
  });

  it("refuses every batch that is cut short, and never fails on a mutated one except with its own error", () => {
    check(
      fc.property(batch, mutated, fc.nat(), ({ from, now, events }, mutate, cut) => {
        const bytes = packer.pack(events, from, now);
        expect(() => unpack(bytes.subarray(0, cut % bytes.length), from, now)).toThrow(
          /^Cannot read the packed events at byte \d+: it ends early/,
        );
        try {
          unpack(mutate(bytes), from, now);
        } catch (error) {
          expect(error).toBeInstanceOf(CombatError);
        }
      }),
      500,
    );
  });

  it("names a version that it does not know", () => {
    expect(() => unpack(Uint8Array.of(2, 0), 1, 0)).toThrow("packing version 2");
  });
});
