import { describe, expect, it } from "@jest/globals";
import { blow, hitscan, spell, trial } from "../support/trial.ts";
import { wallAt } from "../support/fight.ts";

const fire = { radius: 2, durationMs: 1000, everyMs: 500, damage: 5 };
const at5 = { point: { x: 5, y: 0 } };
const struck = ({ of }) => [...new Set(of("damage").map(({ target }) => target))].sort();

describe("a zone", () => {
  it("first acts after everyMs and last at durationMs, for one event at each end", () => {
    const { order, until, lines, of } = trial({ ...spell, zone: fire }, { b: 5 });
    order(at5);
    until(3000);
    expect(lines().slice(2)).toEqual([
      "100 zone",
      "600 damage b 5",
      "1100 damage b 5",
      "1100 zoneEnd expired",
    ]);
    expect(of("damage")[0]).toMatchObject({ source: "a", attack: "x", zone: of("zone")[0].id });
  });

  it("that a unit enters together with others acts in its turn, the oldest first", () => {
    const trap = { radius: 1, durationMs: 5000, damage: 5, trigger: "enter" };
    const { combat, until, of } = trial({ ...spell, zone: trap }, { b: 9 });
    for (let i = 0; i < 6; i++) combat.fire({ attack: "x", source: "a", from: { x: 0, y: 0 }, ...at5 });
    until(200);
    combat.teleport("b", at5.point);
    until(400);
    expect(of("damage")).toHaveLength(6);
    expect(of("damage").map(({ zone }) => zone)).toEqual(of("zone").map(({ id }) => id));
  });

  it.each([7, 50, 1000])(
    "that heals on entry waits for a unit in it to be hurt, at steps of %d ms",
    (dtMs) => {
      const pack = { radius: 2, durationMs: 1000, heal: 5, trigger: "enter", targets: "all" };
      const { combat, order, until, of } = trial({ ...spell, zone: pack }, { b: 5 });
      order(at5);
      until(320, dtMs);
      combat.damage({ target: "b", amount: 20 });
      until(1000, dtMs);
      expect(of("heal")).toMatchObject([{ at: 350, target: "b", amount: 5 }]);
    },
  );

  it("reaches to a unit's edge, but not through a wall", () => {
    const units = { edge: 2.5, outside: 2.4, walled: 6.8 };
    const f = trial({ ...spell, zone: fire }, units, { raycast: wallAt(6) });
    f.order(at5);
    f.until(700);
    expect(struck(f)).toEqual(["edge"]);
  });

  it.each([
    [undefined, ["foe"]],
    ["allies", ["ally"]],
    ["all", ["ally", "foe"]],
  ])("with the targets %s strikes %j, also once its source has left", (targets, ids) => {
    const f = trial({ ...spell, zone: { ...fire, targets } }, { ally: { x: 5, team: "a" }, foe: 5 });
    f.order(at5);
    f.until(200);
    f.combat.remove("a");
    f.until(700);
    expect(struck(f)).toEqual(ids);
  });

  it("has its own damage type and statuses, and not its attack's crits or knockback", () => {
    const zone = { ...fire, damage: 10, damageType: "fire", applies: ["stun"] };
    const attack = { ...spell, damage: 1, critChance: 1, knockback: { distance: 1, durationMs: 1 }, zone };
    const { order, until, lines } = trial(attack, { b: { x: 5, resist: { fire: 0.5 } } });
    order(at5);
    until(700);
    expect(lines("damage", "status", "push")).toEqual(["600 damage b 5", "600 status b stun 1"]);
  });

  it.each([
    ["a blow", blow, { target: "b" }, 2],
    ["a whirl", { ...blow, arcDegrees: 360 }, {}, 0],
    ["a shot", hitscan(), { target: "b" }, 1.5],
  ])("is left where %s lands", (_, attack, aim, x) => {
    const { order, until, of } = trial({ ...attack, zone: fire });
    order(aim);
    until(200);
    expect(of("zone").map((zone) => zone.x)).toEqual([expect.closeTo(x)]);
  });

  it("that follows stays on the unit struck, until that dies", () => {
    const zone = { ...fire, durationMs: 5000, follows: true };
    const { combat, order, until, kill, lines } = trial({ ...spell, zone }, { b: 5, c: 20 });
    order();
    until(200);
    combat.teleport("b", { x: 19, y: 0 });
    until(700);
    kill("b");
    until(2000);
    expect(lines("damage", "zoneEnd").sort()).toEqual([
      "600 damage b 5",
      "600 damage c 5",
      "700 damage b 95",
      "700 zoneEnd target-lost",
    ]);
  });

  it("is removed once", () => {
    const { combat, order, until, lines, of } = trial({ ...spell, zone: fire }, { b: 5 });
    order(at5);
    until(200);
    const [{ id }] = of("zone");
    expect([combat.removeZone(id), combat.removeZone(id)]).toEqual([true, false]);
    until(2000);
    expect([lines("damage", "zoneEnd"), combat.state.zones.size]).toEqual([["200 zoneEnd removed"], 0]);
  });

  it("that fires zones stops at limits.zones", () => {
    const { combat, order, until, of } = trial(
      { ...spell, zone: fire },
      { b: { x: 5, hp: 1e6 } },
      { limits: { zones: 8 } },
    );
    combat.on("damage", () => [1, 2].forEach(() => combat.fire({ attack: "x", from: at5.point, ...at5 })));
    order(at5);
    const sizes = [];
    until(4000, 50, () => sizes.push(combat.state.zones?.size ?? 0));
    expect([Math.max(...sizes), of("miss")[0].reason]).toEqual([8, "limit"]);
  });
});

describe("an aura that is cast again", () => {
  const zone = { radius: 1, durationMs: 3000, everyMs: 1000, damage: 5, follows: true };
  const curse = { ...spell, windupMs: 0, zone };

  it("replaces the earlier one, also at the limit of zones", () => {
    const { order, until, lines } = trial(curse, { b: 5 }, { limits: { zones: 1 } });
    order();
    until(500);
    order();
    until(5000);
    expect(lines("zoneEnd", "damage", "miss")).toEqual([
      "500 zoneEnd replaced",
      "1500 damage b 5",
      "2500 damage b 5",
      "3500 damage b 5",
      "3500 zoneEnd expired",
    ]);
  });

  it("by another source, or from another attack, is an aura of its own", () => {
    const { combat, order, until, hp } = trial(curse, { b: 5, c: -2 }, { attacks: { hex: curse } });
    order();
    combat.attack({ unit: "c", attack: "x", target: "b" });
    until(100);
    combat.attack({ unit: "a", attack: "hex", target: "b" });
    until(5000);
    expect(hp("b")).toBe(55);
  });

  it("more often than it ticks still acts at its own rate", () => {
    const { order, until, of } = trial({ ...curse, cooldownMs: 400 }, { b: 5 });
    order({ target: "b", repeat: true });
    until(4000);
    expect(of("damage").map(({ at }) => at)).toEqual([1200, 2000, 3200, 4000]);
  });
});

it("ticks that heal nothing raise no event, and a zone's still give its statuses", () => {
  const zone = { radius: 1, durationMs: 500, everyMs: 100, heal: 5, applies: ["regen"] };
  const statuses = { regen: { durationMs: 2000, everyMs: 100, heal: 0.5 } };
  const { combat, order, until, lines } = trial({ ...spell, targets: "self", zone }, {}, { statuses });
  order({});
  until(1000);
  combat.damage({ target: "a", amount: 2 });
  until(3000);
  expect(lines("heal")).toEqual(["1200 heal a 1", "1400 heal a 1"]);
});
