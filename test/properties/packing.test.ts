import { describe, expect, it } from "@jest/globals";
import fc from "fast-check";
import { CombatError } from "colyseus-combat";
import { EVENT_SHAPES } from "../../src/protocol/packing/v1/format.ts";
import { Packer } from "../../src/protocol/packing/v1/pack.ts";
import { unpack } from "../../src/protocol/packing/v1/unpack.ts";
import { batchOf } from "../support/any-events.ts";
import { mutated } from "../support/mutated.ts";
import { check } from "../support/property.ts";

const batch = batchOf(EVENT_SHAPES);

describe("packing 1", () => {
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

  it("leaves out the types and fields that are newer than it", () => {
    const cancel = { type: "cancel", seq: 2, at: 0, unit: "a", swing: 1, reason: "dead" };
    const events = [
      { type: "newer", seq: 1, at: 0 },
      { ...cancel, causedBy: 1 },
    ];
    expect(unpack(packer.pack(events, 1, 0), 1, 0)).toEqual([cancel]);
  });

  it("names a version that it does not know", () => {
    expect(() => unpack(Uint8Array.of(2, 0), 1, 0)).toThrow("packing version 2");
  });
});
