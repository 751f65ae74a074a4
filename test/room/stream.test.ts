import { describe, expect, it, jest } from "@jest/globals";
import { getMessageBytes } from "@colyseus/core";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { slash } from "../support/fight.ts";
import { eventually, expectInSync, sleep, subscribe, useServer } from "../support/sockets.ts";

const { open } = useServer();
const options = { attacks: { slash } };

describe("the stream", () => {
  it("goes only to subscribers, from their subscription until they unsubscribe", async () => {
    const { room, join, combat } = await open(options, { a: 0 });
    const [client, other] = [await join(), await join()];
    const unasked = jest.fn();
    other.onMessage("*", unasked);
    combat.damage({ target: "a", amount: 1 });
    const { events } = await subscribe(client);
    combat.damage({ target: "a", amount: 2 });
    await client.request("combat:subscribe");
    await client.request("combat:unsubscribe");
    combat.damage({ target: "a", amount: 3 });
    await expectInSync(client, room);
    await expectInSync(other, room);
    expect(events().map(({ amount }) => amount)).toEqual([2]);
    expect(unasked).not.toHaveBeenCalled();
  });

  it("has a batch for every patch, even an empty one, and its ranges join up", async () => {
    const { room, join, combat } = await open(options, { a: 0 });
    room.patchRate = null;
    const client = await join();
    const { batches } = await subscribe(client);
    room.broadcastPatch();
    combat.damage({ target: "a", amount: 1 });
    combat.damage({ target: "a", amount: 1 });
    room.broadcastPatch();
    combat.step(50);
    room.broadcastPatch();
    room.broadcastPatch();
    await eventually(() =>
      expect(batches.map(({ from, to, now, events }) => [from, to, now, events.length])).toEqual([
        [2, 1, 0, 0],
        [2, 1, 0, 0],
        [2, 3, 0, 2],
        [4, 3, 50, 0],
        [4, 3, 50, 0],
      ]),
    );
  });

  it("brings a client the events of its request before the reply, and once", async () => {
    const { room, join, spawn, log } = await open(options, { b: 2 });
    room.patchRate = null;
    const [client, other] = [await join(), await join()];
    const [mine, theirs] = [await subscribe(client), await subscribe(other)];
    spawn("a", { owner: client.sessionId });
    const { id } = await client.request("combat:attack", { attack: "slash", target: "b" });
    expect(mine.events().at(-1)).toMatchObject({ type: "swing", id });
    room.broadcastPatch();
    await expectInSync(client, room);
    await eventually(() => expect([mine.events(), theirs.events()]).toEqual([log, log]));
  });

  it("is encoded once for each format, however many subscribe", async () => {
    const { room, join, combat } = await open(options, { a: 0 });
    room.patchRate = null;
    const formats = [];
    for (const packing of [WIRE_FORMAT, WIRE_FORMAT, WIRE_FORMAT, undefined, undefined, undefined]) {
      const client = await join();
      client.onMessage(
        "combat:events",
        ({ from, to, events }) => from <= to && formats.push(Array.isArray(events)),
      );
      await client.request("combat:subscribe", { packing });
    }
    const encode = jest.spyOn(getMessageBytes, "raw");
    combat.damage({ target: "a", amount: 1 });
    room.broadcastPatch();
    expect(encode).toHaveBeenCalledTimes(2);
    encode.mockRestore();
    await eventually(() => expect(formats.sort()).toEqual([false, false, false, true, true, true]));
  });

  it("sends a step's events without waiting for the patch, but no more than about 30 times a second", async () => {
    const { room, join, combat } = await open(options, { a: 0 });
    room.patchRate = null;
    const { batches } = await subscribe(await join());
    for (let i = 0; i < 10; i++) {
      combat.damage({ target: "a", amount: 1 });
      combat.step(10);
    }
    await sleep(50);
    await eventually(() => expect(batches.map(({ now }) => now)).toEqual([0, 10, 40, 70, 100]));
  });
});
