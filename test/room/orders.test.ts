import { describe, expect, it } from "@jest/globals";
import { slash } from "../support/fight.ts";
import { eventually, reasonOf, useServer } from "../support/sockets.ts";

const { open } = useServer();
const attacks = { slash, jab: { ...slash, windupMs: 100, cooldownMs: 300 } };

async function commanded(options = {}) {
  const f = await open(
    { attacks, statuses: { stun: { durationMs: 500, stun: true } }, ...options },
    { b: { x: 2, hp: 1000 }, c: -2 },
  );
  const client = await f.join();
  f.spawn("a", { owner: client.sessionId });
  return {
    ...f,
    client,
    order: (fields) => client.request("combat:attack", { attack: "slash", target: "b", ...fields }),
    swings: () => f.of("swing").map(({ at, attack, target }) => `${at} ${attack} ${target}`),
  };
}

describe("a client's order", () => {
  it("works by request and by send, as does stop", async () => {
    const { client, order, lines } = await commanded();
    expect(await order()).toEqual({ ok: true, id: 1 });
    expect(await client.request("combat:stop")).toEqual({ ok: true });
    client.send("combat:attack", { unit: "a", attack: "jab", target: "b", point: null });
    client.send("combat:stop", { unit: "a" });
    await eventually(() =>
      expect(lines("swing", "cancel")).toEqual([
        "0 swing a",
        "0 cancel a stopped",
        "0 swing a",
        "0 cancel a stopped",
      ]),
    );
  });

  it("is refused, with the reason, for a unit that it does not own or does not name", async () => {
    const { client, order, spawn, combat } = await commanded();
    expect(await reasonOf(order({ unit: "c" }))).toBe("not-owner");
    expect(await reasonOf(client.request("combat:stop", { unit: "c" }))).toBe("not-owner");
    expect(await reasonOf(order({ unit: "nobody" }))).toBe("unknown-unit");
    expect(await reasonOf(order({ attack: "fireball" }))).toBe("unknown-attack");
    spawn("second", { owner: client.sessionId });
    expect(await reasonOf(order())).toBe("unknown-unit");
    combat.unit("a").owner = "somebody";
    expect(await reasonOf(order({ unit: "a" }))).toBe("not-owner");
    expect(await reasonOf(order())).toBe("accepted");
  });

  it("is refused with `clientOrders: false`", async () => {
    const { client, order } = await commanded({ clientOrders: false });
    expect([await reasonOf(order()), await reasonOf(client.request("combat:stop"))]).toEqual([
      "orders-disabled",
      "orders-disabled",
    ]);
    expect(await reasonOf(client.request("combat:confirm", { projectile: 1, target: "b" }))).toBe(
      "unknown-projectile",
    );
  });
});

describe("an early order", () => {
  async function onCooldown(options) {
    const f = await commanded(options);
    await f.order();
    f.until(849);
    expect(await reasonOf(f.order())).toBe("cooldown");
    f.until(850);
    expect(await f.order()).toEqual({ ok: true, queued: true });
    return f;
  }

  it("is held until the very ms that the unit is ready, and the latest wins", async () => {
    const { order, until, swings } = await onCooldown();
    await order({ target: "c" });
    expect(await reasonOf(order({ target: "nobody" }))).toBe("invalid-target");
    until(3000, 77);
    expect(swings()).toEqual(["0 slash b", "1000 slash c"]);
  });

  it.each([
    ["its target has run off", ({ combat }) => (combat.unit("b").x = 50)],
    ["the unit is stunned", ({ combat }) => combat.applyStatus({ target: "a", status: "stun" })],
    ["the unit has changed hands", ({ combat }) => (combat.unit("a").owner = "somebody")],
    ["the unit is stopped", ({ combat }) => combat.stop("a")],
    ["the game refuses it", (_, game) => (game.answer = "no-mana")],
  ])("is dropped if by then %s", async (_, change) => {
    const game = { answer: true };
    const f = await onCooldown({ canAttack: () => game.answer });
    change(f, game);
    f.until(3000);
    expect(f.swings()).toEqual(["0 slash b"]);
  });

  it("goes before a repeat that would be ready sooner", async () => {
    const { order, until, swings } = await onCooldown();
    expect(await order({ attack: "jab", repeat: true })).toEqual({ ok: true, queued: true });
    until(1500);
    expect(swings()).toEqual(["0 slash b", "1000 slash b", "1400 jab b"]);
  });
});
