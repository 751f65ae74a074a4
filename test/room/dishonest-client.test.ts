import { describe, expect, it } from "@jest/globals";
import { seededRandom } from "../support/random.ts";
import { shot, slash } from "../support/fight.ts";
import { expectInSync, reasonOf, useServer } from "../support/sockets.ts";

const { open } = useServer();
const attacks = { slash, arrow: shot("straight", {}, { authority: "client" }) };

async function withCheat(options = {}) {
  const errors = [];
  const f = await open(
    { attacks, onError: (error) => errors.push(error), ...options },
    { b: { x: 2, hp: 1e6 } },
  );
  const [cheat, honest] = [await f.join(), await f.join()];
  f.spawn("cheat", { owner: cheat.sessionId, team: "players" });
  f.spawn("honest", { owner: honest.sessionId, team: "players", y: 1 });
  return {
    ...f,
    cheat,
    async expectOthersToPlayOn() {
      expect(await honest.request("combat:attack", { attack: "slash", target: "b" })).toMatchObject({
        ok: true,
      });
      await expectInSync(honest, f.room);
      expect(errors).toEqual([]);
    },
  };
}

const unlimited = { limits: { messagesPerSecond: 1e9 } };

describe("a dishonest client", () => {
  it("changes nothing with junk in any field of any message", async () => {
    const f = await withCheat(unlimited);
    f.combat.attack({ unit: "cheat", attack: "arrow", target: "b" });
    f.until(1100);
    const polluting = JSON.parse(
      '{ "__proto__": { "polluted": true }, "constructor": { "prototype": { "polluted": true } } }',
    );
    const junk = [
      NaN,
      Infinity,
      -1e308,
      1e308,
      2n ** 63n,
      "",
      "__proto__",
      "constructor",
      "x".repeat(3000),
      [],
      [[]],
      polluting,
      new Date(0),
      new Uint8Array(3),
    ];
    const messages = {
      "combat:attack": { unit: "cheat", attack: "arrow", point: { x: 1, y: 1 } },
      "combat:confirm": { projectile: 2, target: "b", at: 150 },
    };
    const before = f.combat.state.toJSON();

    const reasons = [];
    for (const value of junk) {
      const bad = [
        ...Object.entries(messages).flatMap(([type, good]) => [
          [type, value],
          ...Object.keys(good).map((key) => [type, { ...good, [key]: value }]),
        ]),
        ...["target", "repeat", "interrupt"].map((key) => [
          "combat:attack",
          { ...messages["combat:attack"], [key]: value },
        ]),
        ["combat:attack", { ...messages["combat:attack"], point: { x: value, y: 0 } }],
        ["combat:stop", { unit: value }],
      ];
      for (const [type, message] of bad) f.cheat.send(type, message);
      reasons.push(
        ...(await Promise.all(bad.map(([type, message]) => reasonOf(f.cheat.request(type, message))))),
      );
    }

    expect(reasons).not.toContain("accepted");
    expect(reasons).toContain("invalid-message");
    expect([f.combat.state.toJSON(), {}.polluted]).toEqual([before, undefined]);
    // Without the junk, each of the messages is good.
    for (const [type, good] of Object.entries(messages))
      expect(await reasonOf(f.cheat.request(type, good))).toBe("accepted");
    await f.expectOthersToPlayOn();
  });

  it.each(["flush", "immediate"])(
    "deals no more under %s, by spamming orders, cancels and claims, than cooldowns allow",
    async (meleePolicy) => {
      const f = await withCheat({ ...unlimited, meleePolicy });
      const random = seededRandom(3);
      const pick = (items) => items[Math.floor(random() * items.length)];
      const seconds = 10;
      while (f.combat.now < seconds * 1000 - 50) {
        for (let i = 0; i < 6; i++) {
          const unit = pick(["cheat", "cheat", "honest", "b"]);
          f.cheat.send("combat:attack", {
            unit,
            attack: pick(["slash", "arrow"]),
            target: "b",
            repeat: random() < 0.3,
            interrupt: random() < 0.02,
          });
          if (random() < 0.02) f.cheat.send("combat:stop", { unit });
          const launch = pick(f.of("launch").slice(-2));
          f.cheat.send("combat:confirm", {
            projectile: launch?.id ?? 0,
            target: pick(["b", "honest"]),
            at: (launch?.at ?? 0) + random() * 400,
            amount: 999,
          });
        }
        await f.cheat.request("combat:unsubscribe");
        f.combat.step(50);
      }

      for (const attack of ["slash", "arrow"]) {
        const dealt = f.of("damage").filter((event) => event.attack === attack);
        expect(dealt.length).toBeGreaterThan(2);
        expect(dealt.length).toBeLessThanOrEqual(seconds);
        expect(
          dealt.every(
            ({ source, target, amount }) =>
              source === "cheat" && target === "b" && amount === attacks[attack].damage,
          ),
        ).toBe(true);
      }
      await f.expectOthersToPlayOn();
    },
  );

  it("is cut down to its rate in a flood, whatever it sends", async () => {
    const f = await withCheat();
    f.cheat.onMessage("combat:events", () => {});
    const types = ["combat:subscribe", "combat:attack", "combat:stop", "combat:confirm"];
    const startedAt = Date.now();
    const reasons = await Promise.all(
      Array.from({ length: 3000 }, (_, i) => reasonOf(f.cheat.request(types[i % 4], {}))),
    );
    const heard = reasons.filter((reason) => reason !== "rate-limited").length;
    expect(heard).toBeGreaterThanOrEqual(220);
    expect(heard).toBeLessThanOrEqual(220 * (1 + (Date.now() - startedAt) / 1000));
    await f.expectOthersToPlayOn();
  });
});

it("an honest player may order 500 units at once, several times over", async () => {
  const { join, spawn } = await open({ attacks }, { b: 2 });
  const client = await join();
  const units = Array.from({ length: 500 }, (_, i) => spawn(`u${i}`, { owner: client.sessionId }).id);
  const orders = [...units, ...units, ...units].map((unit) =>
    client.request("combat:attack", { unit, attack: "slash", target: "b", repeat: true }),
  );
  expect(new Set(await Promise.all(orders.map(reasonOf)))).toEqual(new Set(["accepted"]));
});
