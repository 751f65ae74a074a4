import { describe, expect, it } from "@jest/globals";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { shot, slash } from "../support/fight.ts";
import { reasonOf, useServer } from "../support/sockets.ts";

const { open } = useServer();
const attacks = { slash, dart: shot("straight", {}, { maxBackdateMs: 100 }) };
const statuses = { stun: { durationMs: 500, stun: true } };

/** Subscribes a client. `heard` waits until it has been sent all that has happened. */
async function listen(room, client, subscription) {
  const batches = [];
  client.onMessage("combat:events", (batch) => batches.push(batch));
  await client.request("combat:subscribe", subscription);
  const heard = async () => {
    room.broadcastPatch();
    await reasonOf(client.request("combat:confirm", { projectile: 0, target: "" }));
    return batches;
  };
  const notices = async (type) =>
    (await heard()).flatMap(({ notices = [] }) => notices).filter((notice) => notice.type === type);
  return { heard, notices };
}

/** A client that owns "a" and has subscribed. The time is 1000. */
async function owner(subscription, options = {}) {
  const f = await open({ attacks, statuses, maxBackdateMs: 300, ...options }, { b: { x: 2, hp: 1000 } });
  const client = await f.join();
  f.spawn("a", { owner: client.sessionId });
  f.until(1000);
  const order = (fields = {}) => client.request("combat:attack", { attack: "slash", target: "b", ...fields });
  return { ...f, client, order, ...(await listen(f.room, client, subscription)) };
}

describe.each([[{ notices: true }], [{ packing: WIRE_FORMAT }]])("a subscriber with %j", (subscription) => {
  it("is first told the rules, without amounts", async () => {
    const [first] = await (await owner(subscription)).heard();
    expect(first.notices[0]).toMatchObject({
      type: "rules",
      orderBufferMs: 150,
      attacks: [
        { name: "slash", range: 2, cooldownMs: 1000, maxBackdateMs: 300 },
        { name: "dart", maxBackdateMs: 100, projectile: { motion: "straight", speed: 10 } },
      ],
      statuses: [{ name: "stun", stun: true }],
    });
    expect(JSON.stringify(first.notices)).not.toContain("damage");
  });

  it("is told of a cooldown, which counts from the backdated start", async () => {
    const f = await owner(subscription);
    const { id } = await f.order({ at: 800, key: 1 });
    expect(await f.notices("cooldown")).toMatchObject([
      { unit: "a", attack: "slash", at: 800, readyAt: 1800, durationMs: 1000, swing: id },
    ]);
    expect(await f.notices("refusal")).toEqual([]);
  });

  it("is told of a refusal by its key, and of none that has no key", async () => {
    const f = await owner(subscription);
    await reasonOf(f.order({ target: "nobody" }));
    await reasonOf(f.order({ target: "nobody", key: 5 }));
    expect(await f.notices("refusal")).toMatchObject([{ unit: "a", key: 5, reason: "invalid-target" }]);
  });
});

describe("an order that is held", () => {
  async function held(game = { answer: true }) {
    const f = await owner({ notices: true }, { canAttack: () => game.answer });
    await f.order({ key: 1 });
    f.until(1900);
    expect(await f.order({ key: 2, at: 1700 })).toEqual({ ok: true, queued: true });
    return f;
  }

  it("is answered by the key of its swing", async () => {
    const f = await held();
    f.until(3000);
    const swings = (await f.heard()).flatMap(({ events }) => events).filter(({ type }) => type === "swing");
    expect(swings.map(({ at, key }) => [at, key])).toEqual([
      [1000, 1],
      [2000, 2],
    ]);
    expect(await f.notices("refusal")).toEqual([]);
  });

  it.each([
    ["out-of-range", (f) => (f.combat.unit("b").x = 50)],
    ["invalid-target", (f) => f.kill("b")],
    ["invalid-target", (f) => f.combat.remove("b")],
    ["stunned", (f) => f.combat.applyStatus({ target: "a", status: "stun" })],
    ["dead", (f) => f.kill("a")],
    ["removed", (f) => f.combat.remove("a")],
    ["removed", (f) => f.combat.state.units.delete("a")],
    ["stopped", (f) => f.client.request("combat:stop")],
    ["replaced", (f) => f.order({ key: 3 })],
    ["not-owner", (f) => (f.combat.unit("a").owner = "somebody")],
    ["cooldown", (f) => f.combat.unit("a").readyAt.set("slash", 9000)],
    ["no-mana", (_, game) => (game.answer = "no-mana")],
  ])("and then dropped is reported once, as %s", async (reason, change) => {
    const game = { answer: true };
    const f = await held(game);
    await change(f, game);
    f.until(3000);
    expect(await f.notices("refusal")).toMatchObject([{ unit: "a", key: 2, reason }]);
  });
});

it("the key of an order that the room gives for a client is answered too", async () => {
  const f = await owner({ notices: true }, { clientOrders: false });
  f.combat.attack({ unit: "a", attack: "slash", target: "a", key: 9, at: 900 });
  expect(await f.notices("refusal")).toMatchObject([{ key: 9, reason: "invalid-target" }]);
});

describe("cooldown notices", () => {
  it("follow a write to `readyAt`", async () => {
    const f = await owner({ notices: true });
    await f.order();
    f.combat.unit("a").readyAt.set("slash", 5000);
    f.until(1050);
    expect((await f.notices("cooldown")).map(({ readyAt }) => readyAt)).toEqual([2000, 5000]);
  });

  it("go to the owner alone, and to a new owner when the unit changes hands", async () => {
    const f = await owner({ notices: true });
    const client = await f.join();
    const other = await listen(f.room, client, { notices: true });
    await f.order();
    await reasonOf(f.order({ key: 1 }));
    expect([await other.notices("cooldown"), await other.notices("refusal")]).toEqual([[], []]);
    f.combat.unit("a").owner = client.sessionId;
    f.until(1050);
    expect(await other.notices("cooldown")).toMatchObject([{ unit: "a", attack: "slash", readyAt: 2000 }]);
  });

  it("begin a subscription, for the cooldowns that already run", async () => {
    const f = await owner({ notices: true });
    const client = await f.join();
    f.spawn("late", { owner: client.sessionId });
    f.combat.attack({ unit: "late", attack: "dart", angle: 1 });
    const late = await listen(f.room, client, { notices: true });
    expect(await late.notices("cooldown")).toMatchObject([{ unit: "late", attack: "dart", readyAt: 2000 }]);
  });
});

it.each([[undefined], [{ packing: WIRE_FORMAT, notices: false }]])(
  "a subscriber with %j gets no notices",
  async (subscription) => {
    const f = await owner(subscription);
    await f.order({ key: 1 });
    await reasonOf(f.order({ key: 2 }));
    const fields = (await f.heard()).flatMap((batch) => Object.keys(batch));
    expect(new Set(fields)).toEqual(new Set(["from", "to", "now", "events"]));
  },
);

it.each([
  { at: NaN },
  { at: Infinity },
  { at: "1" },
  { key: NaN },
  { key: {} },
  { ahead: 1 },
  { angle: NaN },
])("an order with %p is an invalid message", async (fields) => {
  const f = await owner({ notices: true });
  expect([await reasonOf(f.order(fields)), f.of("swing")]).toEqual(["invalid-message", []]);
});

it("a client cannot choose how long its order is held", async () => {
  const f = await owner({ notices: true });
  await f.order();
  f.until(1500);
  expect(await reasonOf(f.order({ bufferMs: 9000 }))).toBe("cooldown");
});
