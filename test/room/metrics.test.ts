import { describe, expect, it, jest } from "@jest/globals";
import { duelRoom, slashAt } from "../support/duel.ts";
import { fight, shot, slash } from "../support/fight.ts";
import { simulated, unsteppedRoom } from "../support/simulated.ts";
import { reasonOf } from "../support/sockets.ts";

const TICK_MS = 1000 / 30;
const poke = { ...slash, damage: 1, windupMs: 100, cooldownMs: 300 };

describe("`lateMs` on a swing", () => {
  const lateness = (order, rules = {}) => {
    const f = fight({ attacks: { slash }, maxBackdateMs: 300, ...rules }, { a: 0, b: { x: 1, hp: 1e6 } });
    f.until(1000);
    f.combat.attack({ unit: "a", attack: "slash", target: "b", ...order });
    f.until(2500);
    return f.of("swing").map(({ lateMs }) => lateMs);
  };

  it.each([
    ["is absent from an order that names no time", {}, [undefined]],
    ["is absent if all was granted", { at: 700 }, [undefined]],
    ["is absent for a time to come", { at: 1200 }, [undefined]],
    ["is what lay beyond `maxBackdateMs`", { at: 640 }, [60]],
    ["counts no time before the fight", { at: -1e15 }, [700]],
    ["is only on the first swing of a repeat", { at: 640, repeat: true }, [60, undefined]],
  ])("%s", (_, order, expected) => expect(lateness(order)).toEqual(expected));

  it("counts the time before the unit was ready, but not a wait after the order arrived", () => {
    const f = fight({ attacks: { slash }, maxBackdateMs: 300 }, { a: 0, b: { x: 1, hp: 1e6 } });
    const order = (at) => f.combat.attack({ unit: "a", attack: "slash", target: "b", at, bufferMs: 150 });
    order(0);
    f.until(1100);
    order(950);
    f.until(1900);
    order(1880);
    f.until(2100);
    expect(f.of("swing").map(({ lateMs }) => lateMs)).toEqual([undefined, 50, 20]);
  });
});

describe("the metrics of a player", () => {
  async function poking(link, view = {}, rules = {}) {
    const sim = await simulated(duelRoom({ attacks: { slash: poke }, ...rules }));
    const [ann, bob] = [await sim.join({ link, view }), await sim.join()];
    for (let i = 0; i < 20; i++) {
      void slashAt(ann, bob);
      await sim.run(437);
    }
    await sim.run(1000);
    return { sim, ann, bob, combat: sim.room.plugins.combat };
  }

  it.each([
    [30, false, 0],
    [30, true, 0],
    [200, false, 20],
    [200, true, 20],
  ])(
    "at %i ms each way, with `predict` %s, agree in the view and the room, with %i late",
    async (oneWayMs, predict, late) => {
      const { sim, ann, combat } = await poking({ oneWayMs }, { predict });
      const server = combat.metrics(ann.sessionId);
      expect(server).toEqual({ leadMs: expect.any(Number), orders: 20, late, refused: {} });
      expect(sim.events.filter(({ lateMs }) => lateMs)).toHaveLength(late);
      const { leadMs, bufferMs, ...counts } = ann.view.metrics;
      expect(Math.abs(leadMs - server.leadMs)).toBeLessThan(TICK_MS);
      expect(Math.abs(leadMs - bufferMs - 2 * oneWayMs)).toBeLessThan(TICK_MS);
      expect(counts).toMatchObject({ hits: 20, predictions: predict ? 20 : 0, takenBack: 0, resets: 1 });
    },
  );

  it("count a hit that is shown after its blow, and a prediction that is taken back", async () => {
    let orders = 0;
    const canAttack = () => ++orders % 4 > 0 || "no-mana";
    const { ann, bob, combat } = await poking(
      { oneWayMs: 100 },
      { predict: true, canAttack: () => true },
      { canAttack },
    );
    expect(ann.view.metrics).toMatchObject({ hits: 15, sameFrameHits: 0, predictions: 20, takenBack: 5 });
    expect(combat.metrics(ann.sessionId).refused).toEqual({ "no-mana": 5 });
    expect(bob.view.metrics).toMatchObject({ hits: 15, predictions: 0 });
  });

  it("outlast a reconnection, can be read in `onLeave`, and are then forgotten", async () => {
    const { sim, ann, bob, combat } = await poking("lan");
    expect(bob.view.metrics).toMatchObject({ hits: 20, sameFrameHits: 20 });
    ann.drop();
    await sim.run(1000);
    let last;
    sim.room.onLeave = ({ sessionId }) => (last ??= combat.metrics(sessionId));
    await ann.leave();
    await sim.run(100);
    expect([last.orders, combat.metrics(ann.sessionId), combat.metrics("nobody")]).toEqual([
      20,
      undefined,
      undefined,
    ]);
  });
});

describe("`onRefusal`", () => {
  async function refusing(options = {}) {
    const refusals = [];
    const onRefusal = ({ client, order, reason }) => refusals.push([client.sessionId, order, reason]);
    const attacks = { slash, arrow: shot("straight", {}, { authority: "client" }) };
    const f = await unsteppedRoom(
      { attacks, onRefusal, ...options },
      { a: { owner: "me" }, b: 1, far: { y: 20 } },
    );
    return { ...f, refusals, ask: (type, payload) => reasonOf(f.client.request(`combat:${type}`, payload)) };
  }
  const order = { attack: "slash", target: "b" };

  it("is told once of each refused order, command and claim, which the metrics count", async () => {
    const { ask, refusals, combat, of } = await refusing();
    await ask("attack", { ...order, target: "far" });
    await ask("attack", { ...order, unit: "b" });
    await ask("attack", { attack: 7, junk: "x" });
    await ask("release");
    await ask("attack", { attack: "arrow", angle: 0 });
    await ask("confirm", { projectile: of("launch")[0].id, target: "far" });
    expect(refusals).toMatchObject([
      ["me", { type: "attack", attack: "slash", target: "far" }, "out-of-range"],
      ["me", { type: "attack", unit: "b" }, "not-owner"],
      ["me", { type: "attack" }, "invalid-message"],
      ["me", { type: "release" }, "no-swing"],
      ["me", { type: "confirm", target: "far" }, "off-path"],
    ]);
    expect(refusals[2][1]).toEqual({ type: "attack" });
    const refused = Object.fromEntries(refusals.map(([, , reason]) => [reason, 1]));
    expect(combat.metrics("me")).toEqual({ leadMs: 0, orders: 3, late: 0, refused });
  });

  it("is told of an order that the game passes on, but not of the game's own", async () => {
    const { refusals, combat, until } = await refusing();
    until(500);
    combat.attack({ unit: "a", attack: "slash", target: "far" });
    combat.attack({ unit: "b", attack: "slash", target: "far", at: 400 });
    combat.attack({ unit: "a", attack: "slash", target: "far", at: 400 });
    expect(refusals).toMatchObject([["me", { type: "attack", at: 400 }, "out-of-range"]]);
    expect(combat.metrics("me")).toMatchObject({ leadMs: 100, orders: 1, late: 0 });
  });

  it("is told of a held order that comes to nothing, but not of one that the player replaced", async () => {
    const { ask, refusals, combat, until } = await refusing();
    await ask("attack", order);
    until(900);
    expect([await ask("attack", order), await ask("attack", order)]).toEqual(["accepted", "accepted"]);
    combat.teleport("b", { x: 9, y: 0 });
    until(1100);
    expect(refusals).toMatchObject([["me", order, "out-of-range"]]);
  });

  it("may act on the fight and kick the client, and its error goes to `onError`", async () => {
    const error = new Error("oops");
    const onError = jest.fn();
    const onRefusal = ({ client }) => {
      f.kill("a");
      client.leave();
      throw error;
    };
    const f = await refusing({ onRefusal, onError });
    f.client.send("combat:attack", { ...order, unit: "b" });
    await f.sim.run(100);
    expect([f.of("death").length, onError.mock.calls]).toEqual([1, [[error]]]);
    await f.sim.until(() => f.room.clients.length === 0);
  });

  it("counts no more than 64 reasons by name", async () => {
    let need = 0;
    const { combat } = await refusing({ canAttack: () => `needs ${need++}` });
    for (let i = 0; i < 100; i++) combat.attack({ unit: "a", ...order, key: i });
    const { refused } = combat.metrics("me");
    expect([Object.keys(refused).length, refused.other]).toEqual([65, 36]);
  });
});
