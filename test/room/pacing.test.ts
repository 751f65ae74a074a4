import { describe, expect, it } from "@jest/globals";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { Unpacker } from "../../src/protocol/packing/unpack.ts";
import { shot, slash } from "../support/fight.ts";
import { eventually, expectInSync, useServer } from "../support/sockets.ts";

const sockets = useServer();
const attacks = { slash, jab: { ...slash, windupMs: 20 }, arrow: shot("straight", { speed: 1000 }) };

/** A room that the test steps and patches, with one subscriber. Its latest patch was at time 1000. */
async function watched(subscription = { packing: WIRE_FORMAT }, options = {}) {
  const f = await sockets.open({ attacks, ...options }, { a: 0, b: 1 });
  f.room.patchRate = null;
  const client = await f.join();
  const unpacker = new Unpacker();
  const batches = [];
  client.onMessage("combat:events", (batch) => {
    const events = subscription.packing === WIRE_FORMAT ? unpacker.read(batch) : batch.events;
    batches.push([batch.now, ...[...events, ...(batch.notices ?? [])].map(({ type }) => type)].join(" "));
  });
  await client.request("combat:subscribe", subscription);
  f.until(1000);
  f.room.broadcastPatch();
  await expectInSync(client, f.room);
  batches.length = 0;
  /** Steps twice, and patches. Resolves to the batches that came. */
  const toNextPatch = async () => {
    f.until(1066, 33);
    f.room.broadcastPatch();
    await expectInSync(client, f.room);
    return batches;
  };
  return { ...f, client, batches, toNextPatch };
}

describe("a view's events wait for the patch", () => {
  it("if they only start or end a swing or a flight", async () => {
    const { combat, toNextPatch } = await watched();
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    combat.attack({ unit: "b", attack: "arrow", angle: 1 });
    expect(await toNextPatch()).toEqual(["1066 swing swing launch miss land"]);
  });

  it("if their outcome is later than a view draws without that patch", async () => {
    const { combat, until, toNextPatch } = await watched();
    until(1010);
    combat.attack({ unit: "a", attack: "jab", target: "b" });
    expect(await toNextPatch()).toEqual(["1066 swing damage"]);
  });
});

describe("events go with their step", () => {
  it("if an outcome falls just after the last patch", async () => {
    const { combat, toNextPatch } = await watched();
    combat.attack({ unit: "a", attack: "jab", target: "b" });
    expect(await toNextPatch()).toEqual(["1033 swing damage"]);
  });

  it("if a unit dies, because the room may close before its next patch", async () => {
    const { room, until, kill, batches } = await watched();
    until(1030);
    kill("b");
    until(1033);
    await room.disconnect();
    await eventually(() => expect(batches).toEqual(["1033 damage death"]));
  });

  it("if a swing was backdated", async () => {
    const { combat, toNextPatch } = await watched(undefined, { maxBackdateMs: 200 });
    combat.attack({ unit: "a", attack: "slash", target: "b", at: 900 });
    expect(await toNextPatch()).toEqual(["1033 swing"]);
  });

  it("if their subscriber has a notice waiting", async () => {
    const { combat, client, toNextPatch } = await watched();
    combat.unit("a").owner = client.sessionId;
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    expect(await toNextPatch()).toEqual(["1033 swing attacks fighter cooldown fighter"]);
  });

  it("for a subscriber to the plain stream", async () => {
    const { combat, toNextPatch } = await watched({});
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    expect(await toNextPatch()).toEqual(["1033 swing", "1066"]);
  });

  it("once the patch has been slow to come", async () => {
    const { combat, until, batches } = await watched();
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    until(1200, 25);
    await eventually(() => expect(batches).toEqual(["1100 swing", "1200"]));
  });
});

it("a view is told the time every 100 ms while patches are rare and nothing happens", async () => {
  const { until, batches } = await watched();
  until(1400, 25);
  await eventually(() => expect(batches).toEqual(["1125", "1225", "1325"]));
});

it("a reply comes after the events that it speaks of", async () => {
  const { combat, client, batches } = await watched();
  combat.unit("a").owner = client.sessionId;
  await client.request("combat:attack", { attack: "slash", target: "b" });
  expect(batches).toEqual(["1000 swing attacks fighter cooldown fighter"]);
});

it("patches that are sent in one go do not overwrite each other's bytes", async () => {
  const { room, combat, client, spawn } = await watched();
  for (let i = 0; i < 5; i++) {
    combat.step(50);
    spawn(`unit ${i}`, i);
    room.broadcastPatch();
  }
  await expectInSync(client, room);
});
