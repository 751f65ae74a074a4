import { describe, expect, it } from "@jest/globals";
import { Metadata } from "@colyseus/schema";
import { CombatView } from "colyseus-combat/client";
import * as released from "../fixtures/release/client.js";
import { sdkRoom } from "../support/offline-room.ts";
import { fromHex, recordsOf, toHex } from "./fixtures.ts";
import { pack, unpack } from "./packing-1.ts";
import { TICK_MS, plainRoom, skirmish } from "./plain-room.ts";
import { asReleased } from "./released-events.ts";

const hpOf = (units) => Object.fromEntries([...units].map(([id, unit]) => [id, unit.hp]));

/** The server's events as a view shows them, in the server's order. */
function watch(view) {
  const shown = [];
  view.on("*", (event) => event.seq && shown.push(asReleased(event)));
  return () => shown.toSorted((a, b) => a.seq - b.seq);
}

// The first three events are the spawns, which a client finds in its first state.
const afterJoining = (events) => events.slice(3).map(asReleased);

describe("packing 1", () => {
  const batches = recordsOf("packing-1.jsonl");

  it("is written as the release wrote it", () => {
    for (const { events, from, now, hex } of batches) expect(toHex(pack(events, from, now))).toBe(hex);
  });

  it("is read as the release read it", () => {
    for (const { events, from, now, hex } of batches) expect(unpack(fromHex(hex), from, now)).toEqual(events);
  });
});

describe("today's room", () => {
  it("sends a handshake with every released class and field, each at its index", async () => {
    const fieldsIn = (bytes) => {
      const { room, receive } = sdkRoom("me", () => {});
      receive(bytes);
      const classes = [...room.serializer.decoder.context.schemas.keys()];
      return classes.map((type) => Object.keys(Metadata.getFields(type)));
    };
    const today = fieldsIn((await plainRoom()).frames[0].bytes);
    const then = fieldsIn(fromHex(recordsOf("room-packed.jsonl")[0].hex));
    expect(then).toHaveLength(6);
    for (const fields of then) expect(today.map((all) => all.slice(0, fields.length))).toContainEqual(fields);
  });

  it("answers a subscription to packing 1 with bytes that the released reader reads", async () => {
    const fight = await plainRoom();
    const read = [];
    fight.client.onMessage("combat:events", ({ events, from, now }) =>
      read.push(...released.unpack(events, from, now)),
    );
    fight.client.send("combat:subscribe", { packing: 1 });
    await skirmish(fight);
    expect(read).toEqual(afterJoining(fight.log));
  });

  it("is drawn by the released view, and takes its orders and claims", async () => {
    const fight = await plainRoom();
    const view = new released.CombatView(fight.client);
    const shown = watch(view);
    const draw = () => view.update(fight.combat.now);
    await skirmish(fight, draw);
    const result = view.attack({ attack: "seeker", target: "far" });
    await fight.until(5000, draw);

    expect(await result).toMatchObject({ ok: true });
    expect(shown()).toContainEqual(expect.objectContaining({ type: "damage", attack: "seeker" }));
    expect(shown()).toEqual(afterJoining(fight.log));
    expect(hpOf(view.units)).toEqual(hpOf(fight.combat.state.units));
    view.dispose();
  });
});

describe.each(["packed", "plain"])("what a released room sent, with %s events", (format) => {
  const frames = recordsOf(`room-${format}.jsonl`);
  const states = recordsOf("room-states.jsonl");

  /** Hands a new client the frames of each tick. `onJoin` returns what to do after each. */
  async function playBack(onJoin) {
    const { room, receive } = sdkRoom("me", () => {});
    // All that the release says to a subscription.
    room.request = async () => ({ ok: true });
    receive(fromHex(frames[0].hex));
    const afterTick = onJoin(room);
    for (let now = 0; now <= frames.at(-1).at; now += TICK_MS) {
      for (const { at, hex } of frames.slice(1)) if (at === now) receive(fromHex(hex));
      await undefined;
      afterTick(now);
    }
  }

  it("decodes to the same state", async () => {
    const decoded = new Map();
    await playBack((room) => {
      room.onMessage("combat:events", () => {});
      return (now) => decoded.set(now, room.state.toJSON());
    });
    expect(states.map(({ combat }) => decoded.get(combat.now))).toEqual(states);
  });

  // Today's view asks for packing 2, which the release answers with plain events.
  if (format === "packed") return;

  it("is drawn by today's view", async () => {
    let view, shown;
    await playBack((room) => {
      view = new CombatView(room);
      shown = watch(view);
      return (now) => view.update(now);
    });
    expect(shown()).toEqual(afterJoining(recordsOf("room-events.jsonl")));
    expect(hpOf(view.units)).toEqual(hpOf(Object.entries(states.at(-1).combat.units)));
    expect(view.units.get("far")).toMatchObject({ x: 6, y: 1.25 });
    view.dispose();
  });
});
