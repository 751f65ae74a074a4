import { describe, expect, it } from "@jest/globals";
import { fight, shot, slash, wallAt } from "../support/fight.ts";

const duel = (attack = {}, options = {}, b = 2) => {
  const f = fight({ attacks: { slash: { ...slash, ...attack } }, ...options }, { a: 0, b });
  return { ...f, result: f.combat.attack({ unit: "a", attack: "slash", target: "b" }) };
};

describe("a swing", () => {
  it("deals its damage at the hit frame, and not a ms before", () => {
    const { until, hp, log, result } = duel();
    until(399);
    expect(hp("b")).toBe(100);
    until(400);
    expect(result).toEqual({ ok: true, id: 1 });
    const cause = { source: "a", attack: "slash", swing: 1, hit: 0 };
    expect(log).toStrictEqual([
      {
        type: "swing",
        seq: 3,
        at: 0,
        id: 1,
        unit: "a",
        attack: "slash",
        kind: "melee",
        target: "b",
        angle: 0,
        hitAt: [400],
        endAt: 400,
      },
      {
        type: "damage",
        seq: 4,
        at: 400,
        ...cause,
        target: "b",
        amount: 30,
        absorbed: 0,
        overkill: 0,
        crit: false,
        flushed: false,
        hp: 70,
        impactAt: 400,
      },
    ]);
  });

  it("is in state with its cooldown, neither of which is there before", () => {
    const { combat } = duel({ windupMs: [100, 250], recoveryMs: 50 });
    const { swing, readyAt } = combat.unit("a").toJSON();
    expect(swing).toEqual({
      id: 1,
      attack: "slash",
      kind: "melee",
      at: 0,
      hitMs: [100, 250],
      durationMs: 300,
      angle: 0,
      target: "b",
    });
    expect(readyAt).toEqual({ slash: 1000 });
    expect(Object.keys(combat.unit("b").toJSON())).toHaveLength(12);
  });

  it("has each duration divided by the attack speed at its start", () => {
    const { combat, until, lines, of } = fight(
      { attacks: { slash: { ...slash, recoveryMs: 101 } } },
      { a: 0, b: 2 },
    );
    combat.unit("a").attackSpeed = 2;
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    combat.unit("a").attackSpeed = 0.1;
    until(1000);
    expect(lines("damage")).toEqual(["200 damage b 30"]);
    expect(of("swing")[0].endAt).toBe(251);
    expect(combat.unit("a").readyAt.get("slash")).toBe(500);
  });

  it("deals each hit of a combo, and misses with those after the kill", () => {
    const { until, lines, of } = duel({ damage: 60, windupMs: [100, 200, 300] });
    until(500);
    expect(lines("damage", "death", "miss")).toEqual([
      "100 damage b 60",
      "200 damage b 40",
      "200 death b",
      "300 miss b target-lost",
    ]);
    expect(of("damage", "miss").map(({ hit }) => hit)).toEqual([0, 1, 2]);
  });

  it.each([
    ["stays within the leeway", ({ combat }) => (combat.unit("b").x = 4), "400 damage b 30"],
    ["gets beyond it", ({ combat }) => (combat.unit("b").x = 4.01), "400 miss b out-of-range"],
    [
      "changes sides",
      ({ combat }) => (combat.unit("a").team = combat.unit("b").team = "red"),
      "400 miss b invalid-target",
    ],
    ["dies and is revived", ({ combat, kill }) => kill("b") && combat.revive("b"), "400 miss b target-lost"],
    [
      "gives its id to another",
      ({ combat, spawn }) => combat.remove("b") && spawn("b", 2),
      "400 miss b target-lost",
    ],
  ])("checks again on a target that %s", (_, change, outcome) => {
    const f = duel();
    change(f);
    f.until(400);
    expect(f.lines().at(-1)).toBe(outcome);
  });

  it("takes the leeway that its attack gives", () => {
    const { combat, until, lines } = duel({ leeway: 0 });
    combat.unit("b").x = 3.01;
    until(400);
    expect(lines("miss")).toEqual(["400 miss b out-of-range"]);
  });

  it("misses a target that has got behind a wall", () => {
    const { combat, until, lines } = duel({}, { raycast: wallAt(2.5) });
    combat.unit("b").x = 3;
    until(400);
    expect(lines("miss")).toEqual(["400 miss b blocked"]);
  });

  it("judges range where a moving target is at the hit frame, not at the end of the step", () => {
    const { combat, lines } = duel();
    combat.unit("b").x = 6;
    combat.step(1000);
    expect(lines("damage")).toEqual(["400 damage b 30"]);
  });
});

describe("an arc", () => {
  const arc = { ...slash, arcDegrees: 90 };

  it("strikes every enemy in it, nearest first", () => {
    const { combat, until, lines } = fight(
      { attacks: { arc } },
      {
        a: { team: "t" },
        far: 3,
        near: { x: 1, y: 0.9 },
        side: { x: 1, y: 1.8 },
        behind: -1,
        out: 3.01,
        ally: { x: 1, team: "t" },
      },
    );
    combat.attack({ unit: "a", attack: "arc", point: { x: 50, y: 0 } });
    until(400);
    expect(lines("damage", "miss")).toEqual(["400 damage near 30", "400 damage far 30"]);
  });

  it.each([
    ["to one side", { x: 0, y: 2 }],
    ["just out of range", { x: 3.1 }],
  ])("keeps its aim and has no leeway, so a target can step %s", (_, to) => {
    const { combat, until, lines } = fight({ attacks: { arc } }, { a: 0, b: 2 });
    combat.attack({ unit: "a", attack: "arc", target: "b" });
    combat.unit("b").assign(to);
    until(400);
    expect(lines("damage", "miss")).toEqual(["400 miss b no-target"]);
  });

  it("reaches across the angle of π, and not through walls", () => {
    const { combat, until, lines } = fight(
      { attacks: { arc }, raycast: wallAt(-2) },
      { a: 0, up: { x: -1, y: 0.5 }, down: { x: -1.5, y: -0.5 }, hidden: -2.5 },
    );
    combat.attack({ unit: "a", attack: "arc", point: { x: -1, y: 0.01 } });
    until(400);
    expect(lines("damage")).toEqual(["400 damage up 30", "400 damage down 30"]);
  });

  it("needs no aim when it is a full circle", () => {
    const { combat, until, lines } = fight(
      { attacks: { spin: { ...slash, arcDegrees: 360 } } },
      { a: 0, b: 1, c: -2 },
    );
    combat.attack({ unit: "a", attack: "spin" });
    until(400);
    expect(lines("damage")).toEqual(["400 damage b 30", "400 damage c 30"]);
  });
});

describe("when the attacker falls in its windup", () => {
  const combo = { windupMs: [100, 400, 600] };

  it("flushes every remaining hit, after the death and to the dead attacker's credit", () => {
    const { until, kill, lines, of } = duel({ ...combo, damage: 40 });
    until(200);
    kill("a");
    until(1000);
    expect(lines("damage", "death")).toEqual([
      "100 damage b 40",
      "200 damage a 100",
      "200 death a",
      "200 damage b 40 flushed",
      "200 damage b 20 flushed",
      "200 death b",
    ]);
    expect(of("damage").slice(2)).toMatchObject([
      { hit: 1, impactAt: 200 },
      { hit: 2, impactAt: 200 },
    ]);
    expect(of("death")[1].killer).toBe("a");
  });

  it.each([
    ["flush", ["200 remove a", "200 damage b 30 flushed"]],
    ["cancel", ["200 remove a", "200 cancel a removed"]],
    ["delayed", ["200 remove a", "400 damage b 30"]],
    ["immediate", ["0 damage b 30", "200 remove a"]],
  ])("treats a removal as a death under %s, which the attack may name itself", (policy, expected) => {
    const { combat, until, lines } = duel(
      { policy },
      { meleePolicy: policy === "cancel" ? "flush" : "cancel" },
    );
    until(200);
    combat.remove("a");
    until(1000);
    expect(lines().slice(1)).toEqual(expected);
  });

  it("checks a flushed hit like any other", () => {
    const { combat, until, kill, lines } = duel();
    combat.unit("b").x = 10;
    until(200);
    kill("a");
    expect(lines().at(-1)).toBe("200 miss b out-of-range");
  });

  it("lands a delayed hit from where the attacker fell, though it is revived elsewhere", () => {
    const { combat, until, kill, lines } = duel({ policy: "delayed" });
    kill("a");
    combat.revive("a", { x: 50 });
    until(400);
    expect(lines().at(-1)).toBe("400 damage b 30");
  });

  it("gives each immediate hit the time at which it should be seen", () => {
    const { of } = duel({ ...combo, damage: 50, policy: "immediate" });
    expect(of("damage", "miss").map(({ type, at, impactAt }) => [type, at, impactAt])).toEqual([
      ["damage", 0, 100],
      ["damage", 0, 400],
      ["miss", 0, 600],
    ]);
  });

  it("deals all of an immediate combo, even if its first hit kills the attacker itself", () => {
    const slam = {
      ...slash,
      damage: 30,
      windupMs: [100, 200],
      arcDegrees: 360,
      targets: "all",
      policy: "immediate",
    };
    const { combat, hp } = fight({ attacks: { slam } }, { a: { hp: 10 }, b: 2 });
    expect(combat.attack({ unit: "a", attack: "slam" })).toMatchObject({ ok: true });
    expect([hp("a"), hp("b")]).toEqual([0, 40]);
  });

  it("ends the swing in state", () => {
    const { combat, until, kill } = duel({ policy: "delayed" });
    until(150);
    kill("a");
    expect(combat.unit("a").swing.durationMs).toBe(150);
  });

  it.each(["flush", "cancel", "delayed"])(
    "lets two units kill each other in one ms under %s",
    (meleePolicy) => {
      const { combat, until, lines } = duel({ damage: 100 }, { meleePolicy });
      combat.attack({ unit: "b", attack: "slash", target: "a" });
      until(1000);
      expect(lines().slice(2)).toEqual([
        "400 damage b 100",
        "400 death b",
        "400 damage a 100",
        "400 death a",
      ]);
    },
  );

  it("cancels a ranged attack, whatever the melee policy", () => {
    const { combat, until, kill, lines } = fight(
      { attacks: { bow: shot("homing", {}, { windupMs: 300 }) } },
      { a: 0, b: 5 },
    );
    combat.attack({ unit: "a", attack: "bow", target: "b" });
    until(100);
    kill("a");
    until(2000);
    expect(lines().slice(2)).toEqual(["100 death a", "100 cancel a dead"]);
  });

  it("flushes a chain of 15,000 without overflowing the stack", () => {
    const { combat, spawn, kill, of } = fight({ attacks: { slash: { ...slash, damage: 100 } } });
    const count = 15_000;
    for (let i = 0; i < count; i++) spawn(`u${i}`, i);
    for (let i = 0; i < count - 1; i++)
      combat.attack({ unit: `u${i}`, attack: "slash", target: `u${i + 1}` });
    kill("u0");
    expect(of("death")).toHaveLength(count);
    expect(of("death").at(-1)).toMatchObject({ at: 0, killer: `u${count - 2}` });
  });
});
