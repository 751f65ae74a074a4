import { describe, expect, it, jest } from "@jest/globals";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { attacks, DEFENCES, statuses, THREATS } from "../support/defences.ts";
import { fight } from "../support/fight.ts";
import { unsteppedRoom } from "../support/simulated.ts";

/** The client "me" subscribes as a view does, and the test sends its messages. Its foe stands at x = 2. */
async function duel(more = {}, options = {}, me = {}) {
  const rules = { attacks: { ...attacks, ...more }, statuses: { ...statuses, ...options.statuses } };
  const f = await unsteppedRoom(
    { ...options, ...rules },
    { me: { owner: "me", attacks: Object.keys(rules.attacks), ...me }, foe: 2 },
  );
  f.client.onMessage("*", () => {});
  await f.client.request("combat:subscribe", { packing: WIRE_FORMAT });
  return {
    ...f,
    suffer: (attack, order = {}) => f.combat.attack({ unit: "foe", attack, target: "me", ...order }),
    send: (type, payload) => f.client.request(`combat:${type}`, payload).catch(({ reason }) => reason),
    outcomes: () =>
      f
        .of("pending", "damage", "miss", "hit")
        .filter(({ source }) => source !== "me")
        .map((event) => `${event.at} ${event.type} ${event.reason ?? event.amount ?? ""}`.trim()),
  };
}

describe("a blow at 500", () => {
  it.each([
    ["a roll from before it", "attack", { attack: "roll", at: 499 }, "700 miss invulnerable"],
    ["a parry that faces it", "attack", { attack: "parry", angle: 0, at: 450 }, "700 miss parried"],
    ["a parry that faces away", "attack", { attack: "parry", angle: 3, at: 450 }, "800 damage 10"],
    ["a roll from its own ms", "attack", { attack: "roll", at: 500 }, "700 damage 10"],
    ["a report that it was drawn", "drawn", { at: 500 }, "700 damage 10"],
    ["any later command", "stop", { at: 520 }, "700 damage 10"],
    ["a report from before it", "drawn", { at: 499 }, "800 damage 10"],
  ])("waits, and is settled after %s", async (_, type, payload, outcome) => {
    const f = await duel();
    f.suffer("blow");
    f.until(700);
    await f.send(type, payload);
    f.until(1500);
    expect(f.outcomes()).toEqual(["500 pending 10", outcome]);
    expect(f.of("damage", "miss").at(-1)).toMatchObject({ impactAt: 500, settles: f.of("pending")[0].seq });
  });

  it.each([
    ["a defence that has a windup", { ...DEFENCES.roll, windupMs: 100 }, ["500 pending 10", "701 damage 10"]],
    [
      "a defence with a limit of its own",
      { ...DEFENCES.roll, maxBackdateMs: 50 },
      ["500 pending 10", "550 damage 10"],
    ],
    ["a defence that is not backdated", { ...DEFENCES.roll, maxBackdateMs: 0 }, ["500 damage 10"]],
    ["a defence against projectiles alone", { ...DEFENCES.roll, applies: ["ghost"] }, ["500 damage 10"]],
    ["no defence", THREATS.arrow, ["500 damage 10"]],
  ])("waits no longer than it must for a unit with %s", async (_, x, outcomes) => {
    const f = await duel(
      { x },
      { statuses: { ghost: { durationMs: 300, intangible: true } } },
      { attacks: ["x"] },
    );
    f.suffer("blow");
    f.until(1500);
    expect(f.outcomes()).toEqual(outcomes);
  });

  it.each([
    ["cooling down", (f) => f.combat.setCooldown("me", "roll", 500)],
    ["stunned", (f) => f.combat.applyStatus({ target: "me", status: "staggered", durationMs: 600 })],
    ["not watched", (f) => f.send("unsubscribe", {})],
  ])("does not wait for a unit that is %s", async (_, hinder) => {
    const f = await duel({}, {}, { attacks: ["roll"] });
    await hinder(f);
    f.suffer("blow");
    f.until(1500);
    expect(f.outcomes()).toEqual(["500 damage 10"]);
  });

  it.each([
    ["roll", 450, "700 miss invulnerable"],
    ["parry", 450, "700 miss parried"],
    ["roll", 500, "700 damage 10"],
  ])(
    "is judged by a %s from %d, though a stun that came after the blow refuses the order",
    async (attack, at, outcome) => {
      const f = await duel();
      f.suffer("blow");
      f.until(560);
      f.combat.applyStatus({ target: "me", status: "staggered" });
      f.until(700);
      expect(await f.send("attack", { attack, angle: 0, at })).toBe("stunned");
      f.until(1500);
      expect(f.outcomes()).toEqual(["500 pending 10", outcome]);
    },
  );

  it.each([
    [
      "interrupt",
      (f) => f.send("attack", { attack: "roll", interrupt: true, at: 420 }),
      "700 miss invulnerable",
    ],
    [
      "release",
      (f) => f.send("release", { at: 400 }).then(() => f.send("attack", { attack: "roll", at: 420 })),
      "700 miss invulnerable",
    ],
    [
      "stop",
      (f) => f.send("stop", { at: 400 }).then(() => f.send("attack", { attack: "roll", at: 420 })),
      "700 miss invulnerable",
    ],
    ["nothing", (f) => f.send("drawn", { at: 500 }), "700 damage 2"],
  ])("waits behind a partial shield, for a roll out of it by %s", async (_, answer, outcome) => {
    const f = await duel(
      {},
      { statuses: { shielding: { durationMs: 120, guard: { arcDegrees: 120, reduction: 0.8 } } } },
    );
    await f.send("attack", { attack: "shield", angle: 0 });
    f.suffer("blow");
    f.until(700);
    await answer(f);
    f.until(1500);
    expect(f.outcomes()).toEqual(["500 pending 10", outcome]);
  });

  it("meets a shield that was turned to it in time", async () => {
    const f = await duel();
    await f.send("attack", { attack: "shield", angle: 3 });
    f.suffer("blow");
    f.until(700);
    await f.send("aim", { angle: 0, at: 480 });
    expect(f.outcomes()).toEqual(["500 pending 10", "700 damage 0"]);
  });

  it("meets a parry that was turned to it in time, and is over when the turn arrives", async () => {
    const f = await duel();
    f.suffer("blow");
    f.until(450);
    await f.send("attack", { attack: "parry", angle: 3 });
    f.until(770);
    await f.send("aim", { angle: 0, at: 480 });
    expect(f.outcomes()).toEqual(["500 pending 10", "770 miss parried"]);
  });

  it("is not stopped by a roll that its player saw end before it, although hitscan still passes through", async () => {
    const f = await duel(
      { rifle: { ...THREATS.beam, channel: undefined, windupMs: 0 } },
      {},
      { attacks: ["roll"] },
    );
    f.suffer("blow");
    f.until(400);
    await f.send("attack", { attack: "roll", at: 150 });
    f.until(600);
    f.suffer("rifle");
    expect(f.outcomes()).toEqual(["500 damage 10", "600 miss out-of-range"]);
  });

  it("lets an interrupting roll start after its unit's own blow, which has been dealt meanwhile", async () => {
    const f = await duel({ jab: { ...THREATS.blow, windupMs: 480, recoveryMs: 500 } });
    await f.send("attack", { attack: "jab", target: "foe" });
    f.suffer("blow");
    f.until(700);
    await f.send("attack", { attack: "roll", interrupt: true, at: 450 });
    expect([f.hp("foe"), f.of("swing").at(-1).startAt, f.outcomes()]).toEqual([
      90,
      480,
      ["500 pending 10", "700 miss invulnerable"],
    ]);
  });
});

it("hitscan, a status's tick, a flush and a call to `damage` never wait, nor does any hit in a bare engine", async () => {
  const burn = { durationMs: 100, everyMs: 100, damage: 1 };
  const f = await duel(
    { rifle: { ...THREATS.beam, channel: undefined, windupMs: 0 } },
    { statuses: { burn } },
  );
  f.until(100);
  f.suffer("rifle");
  f.combat.applyStatus({ target: "me", status: "burn" });
  f.combat.damage({ target: "me", attack: "blow" });
  f.until(300);
  f.suffer("blow");
  f.kill("foe");
  expect([f.of("pending"), f.hp("me")]).toEqual([[], 69]);

  const bare = fight({ attacks, statuses }, { me: { owner: "me" }, foe: 2 });
  bare.combat.attack({ unit: "foe", attack: "blow", target: "me" });
  bare.until(500);
  expect(bare.hp("me")).toBe(90);
});

it("a hit that its attacker's backdating has put in the past waits only for what is left of the limit", async () => {
  const f = await duel({ jab: { ...THREATS.blow, windupMs: 100 } });
  f.until(1000);
  f.suffer("jab", { at: 800 });
  f.until(1500);
  expect(f.outcomes()).toEqual(["1000 pending 10", "1200 damage 10"]);
});

it('a blow under the "immediate" policy waits to be seen', async () => {
  const f = await duel({ x: { ...THREATS.blow, policy: "immediate" } });
  f.suffer("x");
  f.until(600);
  await f.send("attack", { attack: "roll", at: 400 });
  expect(f.outcomes()).toEqual(["0 pending 10", "600 miss invulnerable"]);
});

describe("a pending hit", () => {
  it("is rolled once, and goes through `formula` again only if a guard reduces it", async () => {
    const formula = jest.fn(({ amount }) => amount + 1);
    const half = { ...statuses.shielding, guard: { arcDegrees: 120, reduction: 0.5 } };
    const f = await duel(
      { x: { ...THREATS.blow, damage: { min: 10, max: 50 } } },
      { formula, statuses: { shielding: half } },
    );
    f.suffer("x");
    f.until(1000);
    f.suffer("x");
    f.until(1600);
    await f.send("attack", { attack: "shield", angle: 0, at: 1450 });
    await f.send("drawn", { at: 1600 });
    const [first, second] = f.of("pending").map(({ amount }) => amount);
    expect(formula.mock.results.map(({ value }) => value)).toEqual([first, second, (second - 1) / 2 + 1]);
    expect(f.of("damage")[1].guarded).toBe(true);
  });

  it("is settled before a later lethal hit, and keeps the kill", async () => {
    const f = await duel({}, {}, { hp: 10 });
    f.suffer("blow");
    f.until(600);
    expect(f.kill("me", "lava")).toEqual({ ok: false, reason: "dead" });
    expect(f.of("death")).toMatchObject([{ killer: "foe" }]);
  });

  it.each([
    ["its target is removed", (f) => f.combat.remove("me"), "600 miss target-lost"],
    ["its target's HP is set to 0", (f) => (f.combat.unit("me").hp = 0), "600 miss target-lost"],
    ["its attacker dies", (f) => f.kill("foe", "me"), "800 damage 10"],
    [
      "its target is stunned",
      (f) => f.combat.applyStatus({ target: "me", status: "staggered" }),
      "800 damage 10",
    ],
  ])("has one outcome if %s", async (_, upset, outcome) => {
    const f = await duel();
    f.suffer("blow");
    f.until(600);
    upset(f);
    f.until(1500);
    expect([f.outcomes().at(-1), f.of().filter(({ settles }) => settles).length]).toEqual([outcome, 1]);
  });

  it("holds back its statuses, knockback, lifesteal and chain, but not its splash or its zone", async () => {
    const x = {
      ...THREATS.arrow,
      ...{ applies: ["staggered"], lifesteal: 1, knockback: { distance: 1, durationMs: 100 } },
      zone: { radius: 0.1, durationMs: 100, everyMs: 100 },
      projectile: { motion: "straight", speed: 20, splash: { radius: 2 } },
    };
    const bolt = {
      ...THREATS.arrow,
      projectile: { motion: "homing", speed: 20, chain: { count: 1, range: 5 } },
    };
    const f = await duel({ x, bolt }, {}, { team: "red" });
    f.spawn("ally", { y: 2, team: "red" });
    f.suffer("x");
    f.until(500);
    f.combat.unit("foe").hp = 50;
    const onMe = () => f.of("push", "status").filter(({ unit }) => unit === "me").length;
    expect([f.hp("ally"), f.of("zone").length, f.hp("me"), onMe()]).toEqual([90, 1, 100, 0]);
    f.until(700);
    expect([f.hp("me"), f.hp("foe"), onMe()]).toEqual([90, 60, 2]);

    f.until(2000);
    f.suffer("bolt");
    f.until(2600);
    expect(f.of("launch").filter(({ jump }) => jump)).toEqual([]);
    f.until(3500);
    expect(f.hp("ally")).toBe(80);
  });

  it("is cancelled if an earlier blow of its attacker's is parried", async () => {
    const f = await duel({ combo: { ...THREATS.blow, windupMs: [500, 600, 900] } });
    f.suffer("combo");
    f.until(700);
    await f.send("attack", { attack: "parry", angle: 0, at: 450 });
    f.until(1500);
    expect(f.outcomes()).toEqual([
      "500 pending 10",
      "600 pending 10",
      "700 miss parried",
      "700 miss cancelled",
    ]);
  });

  it("of a zone is cancelled if a handler removes the zone on an earlier one", async () => {
    const f = await duel({
      trap: {
        kind: "cast",
        range: 3,
        windupMs: 0,
        cooldownMs: 100,
        zone: { radius: 1, durationMs: 900, everyMs: 100, damage: 40 },
      },
    });
    f.combat.on("damage", ({ zone }) => f.combat.removeZone(zone));
    f.combat.attack({ unit: "foe", attack: "trap", point: { x: 0, y: 0 } });
    f.until(1500);
    expect(f.hp("me")).toBe(60);
  });

  it("answers its claim once it is settled", async () => {
    const f = await duel({ dart: { ...THREATS.arrow, authority: "client" } });
    const shooter = await f.sim.join({ sessionId: "shooter", link: { oneWayMs: 0 }, view: false });
    f.combat.unit("foe").owner = "shooter";
    f.suffer("dart");
    f.until(400);
    let answer;
    void shooter.room
      .request("combat:confirm", { projectile: f.of("launch")[0].id, target: "me", at: 375 })
      .then((reply) => (answer = reply));
    await f.sim.run(50);
    expect([f.outcomes(), answer]).toEqual([["400 pending 10"], undefined]);
    f.until(700);
    await f.sim.run(50);
    expect(answer).toMatchObject({ amount: 10, hp: 90, killed: false });
  });
});

describe("a dishonest defender", () => {
  it("that reports nothing, or times in the past, delays a hit by the limit and no more", async () => {
    const f = await duel();
    f.suffer("blow");
    for (let time = 500; time < 1500; time += 50) {
      f.until(time);
      await f.send("drawn", { at: -time });
      await f.send("aim", { angle: time, at: 0 });
    }
    expect(f.outcomes()).toEqual(["500 pending 10", "800 damage 10"]);
  });

  it.each([0, 150, 299])(
    "that dates each roll %i ms back is protected for no more than its rolls last",
    async (backMs) => {
      const rain = { ...THREATS.beam, windupMs: 100, damage: 1, channel: { everyMs: 10, durationMs: 6000 } };
      const f = await duel({ rain }, {}, { hp: 1000, attacks: ["roll"] });
      f.suffer("rain");
      for (let time = 10; time < 6500; time += 10) {
        f.until(time);
        await f.send("attack", { attack: "roll", at: time - backMs });
      }
      const rolls = f.of("swing").filter(({ attack }) => attack === "roll");
      expect(rolls.length).toBeLessThanOrEqual((6500 + 300) / 600 + 1);
      expect(f.of("miss").length).toBeLessThanOrEqual(rolls.length * 30);
      expect(f.of("miss").length + f.of("damage").length).toBe(600);
    },
  );
});
