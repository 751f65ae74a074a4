import { describe, expect, it } from "@jest/globals";
import fc from "fast-check";
import { CombatEngine, CombatError } from "colyseus-combat";
import { SHAPE_BY_TYPE } from "../../src/protocol/event-shapes.ts";
import { Packer } from "../../src/protocol/packing/pack.ts";
import { Unpacker } from "../../src/protocol/packing/unpack.ts";

import { batchOf } from "../support/any-events.ts";
import { shot } from "../support/fight.ts";
import { mutated } from "../support/mutated.ts";
import { check } from "../support/property.ts";
import { seededRandom } from "../support/random.ts";

/** Packs one batch after another, with ranges that join up. */
function sender() {
  const packer = new Packer();
  let batches = 0;
  const send = (events) => {
    packer.clear();
    for (const event of events) packer.write(event);
    batches++;
    return { from: batches, to: batches, events: packer.batchFrom(0) };
  };
  return { send, restart: () => packer.restart() };
}

const removal = (unit, seq = 1) => ({ type: "remove", seq, at: 0, unit });
const textOf = ({ events }) => Buffer.from(events).toString("latin1");

describe("the packed stream", () => {
  it("gives back exactly what was packed, batch after batch and across restarts", () => {
    check(
      fc.property(fc.array(fc.tuple(batchOf(SHAPE_BY_TYPE), fc.boolean()), { maxLength: 4 }), (batches) => {
        const [{ send, restart }, reader] = [sender(), new Unpacker()];
        for (const [{ events }, restarts] of batches) {
          if (restarts) restart();
          expect(reader.read(send(events))).toEqual(events);
          expect(reader.read(send(events))).toEqual(events);
        }
      }),
      80,
    );
  });

  it("carries numbers that are not finite", () => {
    const status = { type: "status", at: 5, unit: "a", status: "s", stacks: 1 };
    const events = [Infinity, Infinity, 9, -Infinity, NaN, -0].map((until, seq) => ({
      ...status,
      seq,
      until,
    }));
    expect(new Unpacker().read(sender().send(events))).toEqual(events);
  });

  it("sends a text once, and tells a reader that begins at a restart nothing of the texts before", () => {
    const { send, restart } = sender();
    expect(textOf(send([removal("orc"), removal("elf")]))).toContain("orc");
    expect(textOf(send([removal("orc")]))).not.toContain("orc");
    restart();
    const batch = send([removal("elf")]);
    expect(new Unpacker().read(batch)).toEqual([removal("elf")]);
    expect(textOf(batch)).not.toContain("orc");
  });

  it("reads nothing after a lost batch, until the next restart", () => {
    const [{ send, restart }, reader] = [sender(), new Unpacker()];
    reader.read(send([removal("a")]));
    send([removal("b")]);
    expect([reader.read(send([])), reader.read(send([removal("b")]))]).toEqual([[], undefined]);
    restart();
    expect(reader.read(send([removal("b")]))).toEqual([removal("b")]);
  });

  it.each([
    ["100,000 ids", 100_000, ""],
    ["a few very long ids", 30, "x".repeat(50_000)],
  ])("forgets old texts over %s", (_, count, padding) => {
    const [{ send }, reader] = [sender(), new Unpacker()];
    const events = Array.from({ length: count }, (_, i) => removal(`unit-${i}${padding}`, i));
    expect(reader.read(send(events)).every(({ unit }, i) => unit === events[i].unit)).toBe(true);
    expect(textOf(send([events[0]]))).toContain("unit-0");
  });

  it("never fails on damaged bytes except with its own error", () => {
    check(
      fc.property(batchOf(SHAPE_BY_TYPE), mutated, ({ events }, mutate) => {
        const batch = sender().send([removal("a"), ...events]);
        try {
          new Unpacker().read({ ...batch, events: mutate(batch.events) });
        } catch (error) {
          expect(error).toBeInstanceOf(CombatError);
        }
      }),
      200,
    );
  });

  it.each(["homing", "straight"])("takes at most 50 bytes for all the events of a %s shot", (motion) => {
    const combat = new CombatEngine({ attacks: { shot: shot(motion) } });
    const random = seededRandom(1);
    let events = [];
    combat.on("*", (event) => events.push(event));
    const pairs = Array.from({ length: 100 }, (_, i) =>
      [0, 8].map((x) => combat.spawn({ hp: 1e4, x: x + random() * 4, y: i * 2 + random() }).id),
    );
    const volley = () => {
      events = [];
      for (const [unit, target] of pairs) {
        combat.unit(unit).x += random() - 0.5;
        combat.attack({ unit, attack: "shot", target });
        combat.step(random() * 10);
      }
      combat.step(5000);
      return events;
    };
    const { send } = sender();
    send(volley());
    const { events: bytes } = send(volley());
    expect(events).toHaveLength(400);
    expect(bytes.length / 100).toBeLessThanOrEqual(50);
  });
});
