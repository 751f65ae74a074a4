import { describe, expect, it, jest } from "@jest/globals";
import fc from "fast-check";
import { Protocol, getMessageBytes } from "@colyseus/core";
import { MAX_CLAIMS, listClaims, readClaims } from "../../src/protocol/claims.ts";
import { shot } from "../support/fight.ts";
import { check } from "../support/property.ts";
import { reasonOf, useServer } from "../support/sockets.ts";
import { watchedFight } from "../support/watched-fight.ts";

const { open } = useServer();
const pellets = (count) =>
  shot("straight", { count, spreadDegrees: 1, pierce: 2 }, { authority: "client", damage: 1 });
const row = { a: { owner: "me" }, b: { x: 4, hp: 1e4 }, c: { x: 6, hp: 1e4 }, d: { x: 8, hp: 1e4 } };

describe("the claims of a volley that pierces three units", () => {
  it.each([8, 400])("all count, for %i pellets, in a room that takes 20 messages a second", async (count) => {
    const f = await watchedFight({ attacks: { pellets: pellets(count) } }, row, {
      prepare: ({ room }) => (room.maxMessagesPerSecond = 20),
    });
    const request = jest.spyOn(f.connection.room, "request");
    f.combat.attack({ unit: "a", attack: "pellets", target: "d" });
    await f.run(1500);
    expect(["b", "c", "d"].map((id) => 1e4 - f.hp(id))).toEqual([count, count, count]);
    expect(request.mock.calls.length).toBeLessThanOrEqual(6);
  });
});

describe("a list of claims", () => {
  it("keeps their order, and fits the transport's 4,096 bytes", () => {
    const claim = fc.record({
      projectile: fc.oneof(fc.nat(200), fc.nat(), fc.maxSafeNat()),
      target: fc.string({ unit: "grapheme" }),
      at: fc.nat(),
    });
    check(
      fc.property(fc.array(claim, { minLength: 1, maxLength: 500, size: "max" }), (claims) => {
        const { list, count } = listClaims(claims);
        expect(readClaims(list)).toEqual(claims.slice(0, count));
        expect(getMessageBytes.raw(Protocol.ROOM_DATA, "combat:claims", list).length).toBeLessThan(4090);
      }),
      20,
    );
  });

  it("gets an answer for each, unless it is malformed or too long", async () => {
    const client = await (await open({ attacks: {} })).join();
    const send = (claims) => client.request("combat:claims", { targets: ["b"], claims });
    expect(await send([1, 0, 0, 1, 0, 0])).toEqual({ reasons: ["unknown-projectile", "unknown-projectile"] });
    for (const claims of [[1, 0], [1, 1, 0], [1, 0, "0"], Array(3 * MAX_CLAIMS + 3).fill(0)]) {
      expect(await reasonOf(send(claims))).toBe("invalid-message");
    }
  });
});
