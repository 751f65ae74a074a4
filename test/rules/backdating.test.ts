import { describe, expect, it } from "@jest/globals";
import { CombatEngine } from "colyseus-combat";
import { lagged, statuses } from "../support/backdating.ts";
import { shot, slash, wallAt } from "../support/fight.ts";
import { unsteppedRoom } from "../support/simulated.ts";

const blow = { ...slash, damage: 20, leeway: 0 };
/** Every way to hit a unit at x = 2.5. Each projectile takes 20 ms to get there, or a lob 25. */
const KINDS = {
  blow,
  arc: { ...slash, damage: 20, arcDegrees: 30 },
  straight: shot("straight", { speed: 100 }, { range: 2, windupMs: 400 }),
  homing: shot("homing", { speed: 100 }, { range: 2, windupMs: 400 }),
  lob: shot("lob", { speed: 100, splash: { radius: 0.5 } }, { range: 2, windupMs: 400 }),
  instant: shot("instant", { speed: undefined }, { range: 2, windupMs: 400 }),
};
const FLIGHT_MS = { straight: 20, homing: 20, lob: 25 };
const POLICIES = ["flush", "cancel", "delayed", "immediate"];

describe.each(Object.entries(KINDS))("a backdated %s", (kind, attack) => {
  const flightMs = FLIGHT_MS[kind] ?? 0;
  const duel = (fields = {}, options = {}) => lagged({ ...attack, ...fields }, { b: 2.5 }, options);

  describe("starts", () => {
    it.each([
      ["at `at`", 850, 850],
      ["no earlier than `maxBackdateMs` ago", 100, 700],
      ["no later than now", 5000, 1000],
      ["now, with no `at`", undefined, 1000],
    ])("%s", (_, at, start) => {
      const f = duel();
      f.until(1000);
      f.order({ at });
      const [swing] = f.of("swing");
      expect(swing).toMatchObject({ at: 1000, hitAt: [start + 400] });
      expect(swing.startAt).toBe(start < 1000 ? start : undefined);
    });

    it.each([
      ["the room's default", undefined, undefined, 700],
      ["the attack's lower limit", 300, 100, 900],
      ["the attack's limit of 0", 300, 0, 1000],
      ["the attack's limit, in a room that has none", 0, 250, 750],
    ])("within %s", (_, ofRoom, ofAttack, start) => {
      const f = duel({ maxBackdateMs: ofAttack }, { maxBackdateMs: ofRoom });
      f.until(1000);
      f.order({ at: 0 });
      expect(f.starts()).toEqual([start]);
    });

    it.each(
      Object.entries({
        "was spawned": [900, (f) => f.combat.remove("a") && f.spawn("a", 0)],
        "was revived": [900, (f) => f.kill("a") && f.combat.revive("a")],
        teleported: [900, (f) => f.combat.teleport("a", { x: 0.1, y: 0 })],
        "came out of a stun": [800, (f) => f.combat.applyStatus({ target: "a", status: "stun" })],
        "was freed from a stun": [
          850,
          (f) => {
            f.combat.applyStatus({ target: "a", status: "stun" });
            f.until(900);
            f.combat.clearStatus({ target: "a", status: "stun" });
          },
        ],
        "finished another swing": [800, (f) => f.order({ attack: "jab" })],
        "stopped another swing": [
          850,
          (f) => {
            f.order({ attack: "jab" });
            f.until(900);
            f.combat.stop("a");
          },
        ],
      }),
    )("no earlier than its unit %s", (_, [time, act]) => {
      const f = duel({}, { attacks: { jab: { ...blow, windupMs: 80, recoveryMs: 20 } } });
      f.until(time);
      act(f);
      f.until(1000);
      f.order({ at: 700 });
      expect(f.starts().at(-1)).toBe(900);
    });

    it.each([
      ["dead", (f) => f.kill("a")],
      ["stunned", (f) => f.combat.applyStatus({ target: "a", status: "stun" })],
    ])("never for a unit that is %s now", (reason, act) => {
      const f = duel({ windupMs: 0 });
      f.until(1000);
      act(f);
      expect(f.order({ at: 800 })).toEqual({ ok: false, reason });
    });
  });

  it("counts its hit frames, its end and its cooldown from its start", () => {
    const f = duel({ windupMs: [400, 500], recoveryMs: 100 });
    f.until(1000);
    f.order({ at: 800 });
    expect(f.of("swing")).toMatchObject([{ hitAt: [1200, 1300], endAt: 1400 }]);
    expect(f.combat.unit("a").swing).toMatchObject({ at: 800, durationMs: 600 });
    f.until(1799);
    expect(f.lines("damage")).toEqual([1200, 1300].map((at) => `${at + flightMs} damage b 20`));
    expect(f.order({ at: 1799 }).reason).toBe("cooldown");
    f.until(1900);
    f.order({ at: 1600 });
    expect(f.starts()).toEqual([800, 1800]);
  });

  it("costs no rate of fire on a link whose lag varies", () => {
    const f = duel({ damage: 1 });
    [250, 40, 300, 0, 120].forEach((lagMs, i) => {
      f.until(1000 * (i + 1) + lagMs);
      f.order({ at: 1000 * (i + 1) });
    });
    expect(f.starts()).toEqual([1000, 2000, 3000, 4000, 5000]);
  });

  it("deals a hit frame that is past at once, and one to come on time", () => {
    const f = duel({ windupMs: [100, 400] });
    f.until(1000);
    f.order({ at: 750 });
    expect(f.of("damage")).toMatchObject([{ at: 1000, impactAt: 850 + flightMs }]);
    f.until(2000);
    expect(f.lines("damage").at(-1)).toBe(`${1150 + flightMs} damage b 20`);
  });

  describe("is judged as units stood", () => {
    it("so it hits one that has since run out of range", () => {
      const f = duel({ windupMs: 50 });
      f.until(900);
      f.walk(1000, { b: { y: 90 } });
      expect(f.order().reason).toBe("out-of-range");
      expect(f.order({ at: 800 }).ok).toBe(true);
      expect(f.hp("b")).toBe(80);
    });

    it("so it hits from where its own unit was", () => {
      const f = duel({ windupMs: 50 });
      f.until(900);
      f.walk(1000, { a: { y: 90 } });
      f.order({ at: 800 });
      expect([f.of("swing")[0].angle, f.hp("b")]).toEqual([0, 80]);
    });

    it("so it is refused for one that has only since come into range", () => {
      const f = lagged(attack, { b: 11.5 });
      f.until(900);
      f.walk(1000, { b: { x: -90 } });
      expect(f.order({ at: 800 }).reason).toBe("out-of-range");
    });

    it("so it hits one that has since gone behind a wall", () => {
      const f = duel({ windupMs: 50 }, { raycast: wallAt(2.6) });
      f.until(900);
      f.walk(1000, { b: { x: 4 } });
      f.order({ at: 800 });
      expect(f.hp("b")).toBe(80);
    });

    it.each([
      ["then, but is not now", 800, ["1000 miss b invulnerable"]],
      ["only later", 950, ["1000 damage b 20"]],
    ])("for one that was invulnerable %s", (_, from, outcome) => {
      const f = duel({ windupMs: 50 });
      f.until(from);
      f.combat.applyStatus({ target: "b", status: "immune" });
      f.until(1000);
      f.order({ at: 800 });
      expect(f.lines("damage", "miss")).toEqual(outcome);
    });
  });

  describe.each([
    ["a teleport", (f) => f.combat.teleport("b", { x: 2.5, y: 0 })],
    ["a death", (f) => f.kill("b")],
    ["a revive", (f) => f.kill("b") && f.combat.revive("b")],
    ["a removal", (f) => f.combat.remove("b")],
    ["a new unit of the same id", (f) => f.combat.remove("b") && f.spawn("b", 2.5)],
  ])("does not reach across %s", (_, act) => {
    it.each([[{ target: "b" }], [{ point: { x: 2.5, y: 0 } }]])("when aimed by %j", (aim) => {
      const f = duel({ windupMs: 50 });
      f.until(950);
      act(f);
      f.until(1000);
      f.order({ ...aim, at: 800 });
      f.until(2000);
      // An order that names a living unit starts when that was placed, so its whole windup follows.
      const impacts = aim.target && f.combat.unit("b")?.alive ? [1000 + flightMs] : [];
      expect(f.of("damage").flatMap(({ attack, impactAt }) => (attack === "x" ? impactAt : []))).toEqual(
        impacts,
      );
    });
  });

  it("undoes nothing: the hit of a unit that it kills in the past stands", () => {
    const f = duel({ windupMs: 50, damage: 100 }, { attacks: { jab: { ...blow, windupMs: 0 } } });
    f.until(950);
    f.combat.attack({ unit: "b", attack: "jab", target: "a" });
    f.until(1000);
    f.order({ at: 800 });
    expect(f.lines("damage", "death")).toEqual(["950 damage a 20", "1000 damage b 100", "1000 death b"]);
  });

  it("is not backdated again when it repeats", () => {
    const f = duel({ damage: 1 });
    f.until(1000);
    f.order({ at: 800, repeat: true });
    f.until(3000);
    expect(f.of("swing").map(({ at, startAt }) => [at, startAt])).toEqual([
      [1000, 800],
      [1800, undefined],
      [2800, undefined],
    ]);
  });

  it("reaches with `ahead` from where its unit is now", () => {
    const f = lagged({ ...attack, windupMs: 0 }, { b: 4.5 });
    f.until(800);
    f.walk(1000, { a: { x: 10 } });
    expect(f.order({ at: 800 }).reason).toBe("out-of-range");
    f.order({ at: 800, ahead: true });
    expect(f.hp("b")).toBe(80);
  });
});

describe("a backdated blow whose attacker dies in the rest of the windup", () => {
  it.each([
    ["flush", ["1100 damage b 20 flushed"], 1100],
    ["cancel", [], undefined],
    ["delayed", ["1200 damage b 20"], 1200],
    ["immediate", ["1000 damage b 20"], 1200],
  ])("follows the policy %s", (policy, outcome, impactAt) => {
    const f = lagged({ ...blow, policy }, { b: 2 });
    f.until(1000);
    f.order({ at: 800 });
    f.until(1100);
    f.kill("a");
    f.until(2000);
    expect(f.lines("damage").filter((line) => line.includes(" b "))).toEqual(outcome);
    expect(f.of("damage").find(({ target }) => target === "b")?.impactAt).toBe(impactAt);
  });
});

it.each(POLICIES)("under the policy %s, a hit frame in the past lands where the target was", (policy) => {
  const f = lagged({ ...blow, windupMs: 100, policy }, { b: 2 });
  f.until(900);
  f.walk(1000, { b: { x: 90 } });
  f.order({ at: 750 });
  expect(f.of("damage")).toMatchObject([{ at: 1000, impactAt: 850, amount: 20, flushed: false }]);
});

it("a blow misses a target that had left by its hit frame, though it is back now", () => {
  const f = lagged({ ...blow, windupMs: 100 }, { b: 2 });
  f.until(800);
  f.walk(900, { b: { x: 50 } });
  f.walk(1000, { b: { x: -50 } });
  f.order({ at: 800 });
  expect(f.of("damage", "miss")).toMatchObject([{ type: "miss", reason: "out-of-range" }]);
});

it("an arc strikes those who were in it, and not those who are", () => {
  const f = lagged({ ...KINDS.arc, windupMs: 0 }, { leaver: 2, comer: { x: 2, y: -9 } });
  f.until(900);
  f.walk(1000, { leaver: { y: 90 }, comer: { y: 90 } });
  f.order({ angle: 0, at: 850 });
  expect(f.lines("damage")).toEqual(["1000 damage leaver 20"]);
});

it("an order that interrupts starts no earlier than the last hit of the swing that it cuts short", () => {
  const f = lagged(blow, { b: 2 }, { attacks: { combo: { ...blow, windupMs: [200, 900] } } });
  f.order({ attack: "combo" });
  f.until(1000);
  f.order({ at: 700, interrupt: true });
  expect(f.starts()[1]).toBeGreaterThanOrEqual(900);
});

describe("a projectile that is launched in the past", () => {
  const MOTIONS = {
    straight: shot("straight"),
    homing: shot("homing"),
    lob: shot("lob", { splash: { radius: 1 } }),
  };

  it.each([
    ["straight", 1750],
    ["homing", 1750],
    ["lob", 1800],
  ])("flies on as a %s that left on time", (motion, hitAt) => {
    const f = lagged(MOTIONS[motion], { b: 10 });
    f.until(1000);
    f.order({ at: 800 });
    expect(f.of("launch")).toMatchObject([{ at: 1000, startAt: 800 }]);
    expect([...f.combat.state.projectiles.values()]).toMatchObject([{ at: 800 }]);
    f.until(3000);
    expect(f.lines("damage")).toEqual([`${hitAt} damage b 20`]);
  });

  it("has no `startAt` if only its swing was in the past", () => {
    const f = lagged({ ...MOTIONS.straight, windupMs: 300 }, { b: 10 });
    f.until(1000);
    f.order({ at: 800 });
    f.until(1100);
    expect(f.of("launch").map(({ at, startAt }) => [at, startAt])).toEqual([[1100, undefined]]);
  });

  it("hits a unit that crossed its path, and spares one that came after it had passed", () => {
    const units = { crosser: { x: 2, y: -7.5 }, late: { x: 1, y: -15 }, b: 6 };
    const f = lagged(shot("straight", { pierce: 5 }), units);
    f.walk(1000, { crosser: { y: 50 }, late: { y: 50 } });
    f.order({ angle: 0, at: 700 });
    f.until(2000);
    expect(f.lines("damage")).toEqual(["1000 damage crosser 20", "1250 damage b 20"]);
  });

  it("meets units in the order of their contacts", () => {
    const f = lagged(shot("straight", { pierce: 1 }), { far: 3, middle: 2, near: 1 });
    f.until(1000);
    f.order({ angle: 0, at: 700 });
    expect(f.of("damage", "land")).toMatchObject([
      { target: "near", impactAt: 750 },
      { target: "middle", impactAt: 850 },
      { reason: "hit", impactAt: 850 },
    ]);
  });

  it("hits a unit that teleported into its path ahead of it, but not one behind it", () => {
    const f = lagged(shot("straight", { pierce: 5 }), { behind: 50, inFront: 60 });
    f.until(900);
    f.combat.teleport("behind", { x: 1, y: 0 });
    f.combat.teleport("inFront", { x: 3, y: 0 });
    f.until(1000);
    f.order({ angle: 0, at: 700 });
    expect(f.of("damage")).toMatchObject([{ target: "inFront", impactAt: 950 }]);
  });

  it.each([
    ["straight", { b: 1.5 }],
    ["homing", { b: 1.5 }],
    ["lob", { b: 1 }],
  ])("splashes as a %s those who were there", (motion, target) => {
    const units = { ...target, leaver: { x: 1, y: 1 }, comer: { x: 1, y: -10 } };
    const f = lagged(shot(motion, { splash: { radius: 1 } }), units);
    f.until(900);
    f.walk(1000, { leaver: { y: 90 }, comer: { y: 90 } });
    f.order({ at: 750 });
    expect([f.hp("b"), f.hp("leaver"), f.hp("comer")]).toEqual([80, 80, 100]);
  });

  it.each([
    ["blocked", { raycast: wallAt(1) }, 30],
    ["out-of-range", {}, 0.5],
  ])("may already have ended as %s", (reason, options, range) => {
    const f = lagged(shot("straight", {}, { range }), {}, options);
    f.until(1000);
    f.order({ angle: 0, at: 700 });
    expect(f.of("land")).toMatchObject([{ at: 1000, reason, x: 1 }]);
    expect(f.combat.state.projectiles.size).toBe(0);
  });

  it.each(["straight", "homing"])("is claimed as a %s at the time that its client saw", async (motion) => {
    const attacks = { x: shot(motion, {}, { authority: "client" }) };
    const f = await unsteppedRoom({ attacks, statuses, maxBackdateMs: 300 }, { a: { owner: "me" }, b: 1.5 });
    f.until(900);
    f.until(1000, 50, () => (f.combat.unit("b").y += 5));
    f.client.send("combat:attack", { attack: "x", target: "b", at: 750 });
    await f.sim.run(10);
    expect(f.of("launch", "damage")).toMatchObject([{ startAt: 750, claimant: "me" }]);
    f.client.send("combat:confirm", { projectile: f.of("launch")[0].id, target: "b", at: 850 });
    await f.sim.run(10);
    expect(f.of("damage")).toMatchObject([{ at: 1000, impactAt: 850, target: "b" }]);
  });
});

describe("with `ahead`, a shot of a unit that walks 10 a second and lags by 200", () => {
  function launched(windupMs, { options = {}, thenAt = 10, ahead = true } = {}) {
    const f = lagged(shot("straight", {}, { windupMs }), {}, options);
    f.walk(1000, { a: { x: 10 } });
    f.order({ angle: Math.PI / 2, at: 800, ahead });
    f.walk(1500, { a: { x: thenAt } });
    return f.of("launch")[0].x;
  }

  it("leaves from where the unit really was one lead later", () => {
    expect([launched(0, { ahead: false }), launched(0)]).toEqual([1, 3]);
  });

  it.each([
    [100, 4],
    [300, 6],
  ])("leaves after a windup of %d from where its velocity takes it", (windupMs, x) => {
    expect(launched(windupMs)).toBeCloseTo(x);
  });

  it("leaves from where the unit stands if it has stopped by then", () => {
    expect(launched(300, { thenAt: 0 })).toBeCloseTo(3);
  });

  it("is never carried through a wall", () => {
    const x = launched(100, { options: { raycast: wallAt(3.8) } });
    expect(x).toBeGreaterThanOrEqual(3);
    expect(x).toBeLessThan(3.8);
  });

  it("gains nothing in a room that grants no backdating", () => {
    expect(launched(100, { options: { maxBackdateMs: 0 } })).toBeCloseTo(4);
  });

  it("takes no velocity from a teleport", () => {
    const f = lagged(shot("straight", {}, { windupMs: 300 }), {});
    f.until(1000);
    f.order({ angle: 0, at: 800, ahead: true });
    f.until(1090);
    f.combat.teleport("a", { x: 20, y: 0 });
    f.until(1200);
    expect(f.of("launch")).toMatchObject([{ x: 20 }]);
  });
});

describe("an order at a unit that spawned at 950", () => {
  it.each([
    [800, 950],
    [960, 960],
  ])("with `at: %i` starts at %i", (at, start) => {
    const f = lagged(blow, {});
    f.until(950);
    f.spawn("b", 2);
    f.until(1000);
    f.order({ at });
    expect(f.starts()).toEqual([start]);
  });
});

describe("an order's `angle`", () => {
  it("is kept wherever the unit walks, unlike a `point`", () => {
    const angles = [{ angle: 0 }, { point: { x: 4, y: 0 } }].map((aim) => {
      const f = lagged(shot("straight", {}, { windupMs: 400 }), {});
      f.order(aim);
      f.walk(1100, { a: { y: 10 } });
      return f.of("launch")[0].angle;
    });
    expect(angles).toEqual([0, expect.closeTo(-Math.PI / 4, 3)]);
  });

  it.each(["blow", "homing"])("cannot aim a %s, which needs a unit", (kind) => {
    expect(lagged(KINDS[kind], { b: 2 }).order({ angle: 0 }).reason).toBe("invalid-target");
  });

  it("throws a lob its whole range", () => {
    const f = lagged(KINDS.lob, {});
    f.order({ angle: Math.PI });
    f.until(2000);
    expect(f.of("land")).toMatchObject([{ x: -2 }]);
  });
});

describe("an order's `bufferMs`", () => {
  it("holds it if it is no earlier than that, and it starts when the unit is ready", () => {
    const f = lagged(blow, { b: 2 });
    f.order();
    f.until(1600);
    expect(f.order().reason).toBe("cooldown");
    expect(f.order({ bufferMs: 99 }).reason).toBe("cooldown");
    expect(f.order({ bufferMs: 100, at: 1400, key: 7 })).toEqual({ ok: true, queued: true });
    f.until(3000);
    expect([f.starts(), f.of("swing")[1].key]).toEqual([[700, 1700], 7]);
  });
});

describe("bad input", () => {
  it.each([{ at: NaN }, { angle: Infinity }, { bufferMs: -1 }, { key: NaN }])(
    "in the order %p is refused",
    (fields) => {
      const f = lagged(KINDS.straight, { b: 2 });
      expect([f.order(fields), f.log]).toEqual([{ ok: false, reason: "invalid-message" }, []]);
    },
  );

  it.each([{ at: "soon" }, { ahead: 1 }])("in the order %p is an error that names the field", (fields) => {
    const f = lagged(KINDS.straight, { b: 2 });
    expect(() => f.order(fields)).toThrow(Object.keys(fields)[0]);
    expect(f.log).toEqual([]);
  });

  it.each([-1, NaN, Infinity])("of maxBackdateMs: %d is refused at construction", (maxBackdateMs) => {
    expect(() => new CombatEngine({ attacks: {}, maxBackdateMs })).toThrow("maxBackdateMs");
    expect(() => new CombatEngine({ attacks: { x: { ...blow, maxBackdateMs } } })).toThrow(
      "attacks.x.maxBackdateMs",
    );
  });
});
