import { describe, expect, it } from "@jest/globals";
import { FoggedState } from "../support/combat-room.ts";
import { shot } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";

const burn = { radius: 2, everyMs: 500, durationMs: 5000, damage: 1 };
const rules = {
  vision: { radius: 10, canSee: (_viewer, target) => !target.statuses?.has("stealth") },
  statuses: { stealth: { durationMs: Infinity } },
  attacks: {
    arrow: shot("straight", { speed: 30 }),
    bow: shot("straight", { speed: 30 }, { charge: { maxMs: 500, holdMs: 1000 } }),
    mortar: shot("lob", { speed: 30, splash: { radius: 1 } }, { windupMs: 1000 }),
    meteor: { kind: "cast", range: 20, windupMs: 1000, cooldownMs: 1000, zone: burn },
    aura: { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 1000, zone: { ...burn, follows: true } },
  },
};
const me = { x: 0, owner: "me" };

describe("a hidden unit is not given away by", () => {
  it.each(["bow", "mortar", "meteor"])("a %s that was aimed at it while it was seen", async (attack) => {
    const f = await watchedFight(rules, { me, orc: 8 }, { view: { predict: true } });
    void f.view.attack({ attack, target: "orc" });
    await f.run(200);
    f.combat.applyStatus({ target: "orc", status: "stealth" });
    await f.run(400);
    Object.assign(f.combat.unit("orc"), { x: 3, y: 7 });
    await f.run(2000);

    expect(f.of("aim")).toMatchObject([{ point: { x: 8, y: 0 } }]);
    expect(f.shown("land", "zone")).toMatchObject([{ y: 0 }]);
    expect(f.combat.unit("orc").hp).toBe(100);
  });

  it("how far its shot has left to fly", async () => {
    const distances = [];
    for (const x of [16, 22]) {
      const f = await watchedFight(rules, { me, orc: x });
      f.combat.attack({ unit: "orc", attack: "arrow", target: "me" });
      await f.run(1500);
      expect(f.shown("damage")).toHaveLength(1);
      distances.push(f.shown("launch")[0].distance);
    }
    expect(distances).toEqual([32, 32]);
  });
});

it("lets the game aim a client's unit at a hidden one, with `ignoreFog`", async () => {
  const f = await watchedFight(rules, { me, orc: 8 });
  f.combat.teleport("orc", { x: 0, y: 20 });
  await f.run(500);
  f.combat.attack({ unit: "me", attack: "mortar", target: "orc", ignoreFog: true });
  await f.run(2000);
  expect(f.combat.unit("orc").hp).toBe(80);
});

it("shows an aura in the frame in which its unit comes into sight", async () => {
  const f = await watchedFight(rules, { me, orc: 30 });
  f.combat.attack({ unit: "orc", attack: "aura" });
  await f.run(500);
  f.combat.unit("orc").x = 8;
  await f.run(500);
  expect(f.frameOf("zone").clock).toBe(f.frameOf("enter").clock);
});

it("hides the units of a new state as it did those of the old", async () => {
  const errors = [];
  const f = await watchedFight({ ...rules, onError: (error) => errors.push(error) }, { me, orc: 30 });
  f.room.state = new FoggedState();
  f.spawn("me", me);
  f.spawn("orc", 30);
  await f.run(500);
  expect([...f.view.units.keys()]).toEqual(["me"]);
  f.combat.unit("orc").x = 5;
  await f.run(500);
  expect(f.connection.room.state.combat.units.get("orc").x).toBe(5);
  expect(errors).toEqual([]);
});
