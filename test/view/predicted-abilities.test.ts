import { describe, expect, it, jest } from "@jest/globals";
import { ABILITIES, WITH_ABILITIES } from "../support/abilities.ts";
import { shot } from "../support/fight.ts";
import { ownFight } from "../support/own-fight.ts";

const own = (units, rules = {}, view = {}) =>
  ownFight({ ...WITH_ABILITIES, ...rules }, units, { view, warmUpMs: 700 });
const isRising = (values) => values.every((value, i) => i === 0 || value >= values[i - 1] - 1e-4);
const requestsOf = (f) => {
  const spy = jest.spyOn(f.connection.room, "request");
  return (type) => spy.mock.calls.filter(([name]) => name === `combat:${type}`);
};

describe("the player's own charge", () => {
  it.each([300, 0])(
    "is released once, at its charged speed, with %i ms of backdating",
    async (maxBackdateMs) => {
      const f = await own({ b: 12 }, { maxBackdateMs });
      const requests = requestsOf(f);
      void f.view.attack({ attack: "bow", angle: 2 });
      expect((await f.nextFrame()).units.a.swing.charge).toBe(0);
      await f.run(400);
      f.hooks.afterFrame = () => void f.view.release({ angle: 0 });
      await f.nextFrame();
      const next = await f.nextFrame();
      expect(next.units.a.swing).toMatchObject({ released: true, angle: 0 });
      await f.run(1200);
      if (maxBackdateMs > 0) expect(f.frameOf("launch")).toBe(next);
      expect(f.shown("launch")).toMatchObject([{ speed: expect.closeTo(f.of("launch")[0].speed), angle: 0 }]);
      expect(isRising(f.poses().map(({ elapsedMs }) => elapsedMs))).toBe(true);
      expect([requests("release").length, f.shown("impact").length, f.shown("land").length]).toEqual([
        1, 1, 1,
      ]);
    },
  );

  it("is released after a tap that ends before its order has left", async () => {
    const f = await own({ b: 12 });
    f.combat.setCooldown("a", "bow", 600);
    await f.run(650);
    expect(await f.view.attack({ attack: "bow", angle: 0 })).toEqual({ ok: true, queued: true });
    void f.view.release();
    await f.run(600);
    expect(f.of("release")).toMatchObject([{ charge: 0 }]);
    expect(f.shown("launch")).toHaveLength(1);
  });

  it("is still there after a reconnection, with the unit's ammo, and can be released", async () => {
    const f = await own({ b: 12 });
    void f.view.attack({ attack: "pistol", angle: 2 });
    await f.run(50);
    void f.view.attack({ attack: "bow", angle: 0 });
    await f.run(400);
    f.connection.room.onReconnect.invoke();
    await f.run(400);
    expect(f.shown("reset")).toHaveLength(1);
    const { swing, cooldowns } = f.frames.at(-1).units.a;
    expect([swing.id, swing.charge, cooldowns.pistol.ammo]).toEqual([f.shown("swing")[1].id, 1, 2]);
    void f.view.release();
    await f.run(900);
    expect([f.of("release").length, f.view.units.get("b").hp]).toEqual([1, 60]);
  });

  it("goes through the game's own input", async () => {
    const f = await own({ b: 12 });
    f.input({ attack: "bow", angle: 0 });
    await f.run(400);
    const stamp = f.view.predict({ command: "release" });
    setTimeout(() => f.combat.release("a", stamp), 80);
    expect(Object.keys((await f.nextFrame()).projectiles)).toHaveLength(1);
    await f.run(1000);
    expect(f.of("release")).toMatchObject([{ key: stamp.key, startAt: stamp.at }]);
    expect(f.shown("land")).toMatchObject([{ reason: "hit" }]);
  });
});

describe("the player's own beam", () => {
  it("ends at its target from the first tick, and stays on for every tick that is dealt", async () => {
    const f = await own({ b: 4 });
    void f.view.attack({ attack: "beam", angle: 0 });
    await f.run(600);
    void f.view.release();
    expect((await f.nextFrame()).units.a.swing.released).toBe(true);
    await f.run(900);
    const struck = f.frames.filter(({ events }) => events.some(({ type }) => type === "impact"));
    expect(struck).toHaveLength(f.of("damage").length);
    expect(struck[0].time - f.shown("swing")[0].at).toBeLessThan(70);
    for (const { units } of struck) expect(units.a.swing.beam).toBeCloseTo(3.5);
    expect(f.view.units.get("a").swing).toBeUndefined();
  });

  it("turns in every frame, while few aims are sent and the last always is", async () => {
    const f = await own({});
    const requests = requestsOf(f);
    void f.view.attack({ attack: "beam", angle: 0 });
    let angle = 0;
    f.hooks.afterFrame = ({ units }) => {
      expect(units.a.swing.angle).toBe(angle);
      void f.view.aim({ angle: (angle = Math.min(angle + 1 / 32, 1)) });
    };
    await f.run(1100);
    expect(requests("aim").length).toBeLessThan(14);
    expect(f.of("aim").at(-1).angle).toBe(1);
  });
});

describe("the player's own magazine", () => {
  const pistolOf = ({ units }) => units.a.cooldowns.pistol;

  it("counts down with each shot, and then waits for its reload", async () => {
    const f = await own({});
    f.hooks.afterFrame = () => void f.view.attack({ attack: "pistol", angle: 0 });
    await f.run(900);
    const counts = f.frames.map((frame) => pistolOf(frame).ammo);
    expect(counts.filter((count, i) => count !== counts[i - 1])).toEqual([3, 2, 1, 0]);
    expect(pistolOf(f.frames.at(-1))).toEqual(f.combat.cooldown("a", "pistol"));
    await f.run(900);
    expect(f.shown("cancel")).toEqual([]);
    expect(f.of("swing")).toHaveLength(6);
  });

  it("reloads from the key press, with one message", async () => {
    const f = await own({});
    const requests = requestsOf(f);
    expect(await f.view.reload("pistol")).toEqual({ ok: false, reason: "no-reload" });
    void f.view.attack({ attack: "pistol", angle: 0 });
    await f.run(50);
    const readyAt = Math.floor(f.view.time) + 800;
    void f.view.reload("pistol");
    f.hooks.afterFrame = () => void f.view.reload("pistol");
    const from = f.frames.length;
    await f.run(1000);
    for (const frame of f.frames.slice(from))
      expect(pistolOf(frame)).toMatchObject(
        frame.time < readyAt ? { readyAt, durationMs: 800, ammo: 2 } : { ammo: 3 },
      );
    expect(requests("reload")).toHaveLength(1);
  });
});

describe("the player's own dash", () => {
  const checkDash = (f) => {
    const { at } = f.shown("swing")[0];
    for (const { time, units } of f.frames.filter(({ time }) => time >= at + 1))
      expect(units.a.x).toBeCloseTo(Math.min((time - at) * 0.015, 3), 2);
  };

  it.each([300, 0])("is drawn evenly from the key press, with %i ms of backdating", async (maxBackdateMs) => {
    const f = await own({}, { maxBackdateMs });
    void f.view.attack({ attack: "roll", angle: 0 });
    await f.run(1200);
    checkDash(f);
  });

  it("is drawn late, and once, when the game's `position` brings the push in", async () => {
    const game = { position: () => undefined };
    const f = await own({}, {}, { position: () => game.position() });
    game.position = () => f.connection.room.state.combat.units.get("a");
    await f.run(50);
    void f.view.attack({ attack: "roll", angle: 0 });
    await f.run(1200);
    const xs = f.frames.map(({ units }) => units.a.x);
    expect([isRising(xs), xs.at(-1)]).toEqual([true, expect.closeTo(3)]);
  });

  it("stops at the edge of its target", async () => {
    const lunge = { ...ABILITIES.hex, dash: { distance: 6, durationMs: 200 } };
    const f = await own({ b: 3 }, { attacks: { lunge } });
    void f.view.attack({ attack: "lunge", target: "b" });
    await f.run(800);
    const xs = f.frames.map(({ units }) => units.a.x);
    expect([isRising(xs), xs.at(-1)]).toEqual([true, expect.closeTo(2)]);
  });

  it("slides back when it is refused", async () => {
    const f = await own({}, { canAttack: () => "no-mana" });
    void f.view.attack({ attack: "roll", angle: 0 });
    await f.run(800);
    const xs = f.frames.map(({ units }) => units.a.x);
    expect(Math.max(...xs)).toBeGreaterThan(2);
    expect(Math.max(...xs.slice(1).map((x, i) => Math.abs(x - xs[i])))).toBeLessThan(0.4);
    expect(xs.at(-1)).toBe(0);
  });
});

describe("a predicting view", () => {
  it("lands a cast on the ground and one on itself on time, once each", async () => {
    const f = await own({});
    void f.view.attack({ attack: "flames", point: { x: 3, y: 1 } });
    await f.run(130);
    void f.view.attack({ attack: "aura" });
    await f.nextFrame();
    const impacts = [
      { attack: "flames", x: 3, y: 1 },
      { attack: "aura", target: "a" },
    ];
    expect(f.shown("impact")).toMatchObject(impacts);
    await f.run(500);
    expect(f.shown("impact").filter(({ zone }) => !zone)).toMatchObject(impacts);
  });

  it("cancels a recovery, and turns the guard at once", async () => {
    const f = await own({ b: 2 });
    void f.view.attack({ attack: "shove", target: "b" });
    await f.run(200);
    void f.view.attack({ attack: "parry", angle: 0 });
    expect((await f.nextFrame()).units.a.swing.attack).toBe("parry");
    await f.run(350);
    void f.view.aim({ angle: 2 });
    expect((await f.nextFrame()).units.a.statuses.parry.angle).toBe(2);
    expect(f.shown("cancel")).toEqual([]);
  });

  it("draws no swing at a unit that is too close", async () => {
    const f = await own({ b: 1.5 });
    const result = f.view.attack({ attack: "lightning", target: "b" });
    await f.run(400);
    expect([await result, f.shown("swing")]).toEqual([{ ok: false, reason: "too-close" }, []]);
  });

  it("strikes the edge of a body with an arc, before the server has said so", async () => {
    const f = await own({ b: { x: 1.2, y: 1.6 } });
    void f.view.attack({ attack: "whirl", angle: 0 });
    await f.run(100);
    expect(f.shown("impact", "damage")).toMatchObject([{ type: "impact", target: "b" }]);
  });

  it("claims no hit on an intangible unit", async () => {
    const arrow = shot("straight", { speed: 40 }, { authority: "client" });
    const f = await own({ b: 2, c: 6 }, { attacks: { arrow } });
    f.combat.applyStatus({ target: "b", status: "rolling", durationMs: 2000 });
    await f.run(300);
    void f.view.attack({ attack: "arrow", angle: 0 });
    await f.run(900);
    expect(f.shown("impact", "damage").map(({ target }) => target)).toEqual(["c", "c"]);
  });

  it("shows the hit of a shot that the server flew for a hidden tab", async () => {
    const arrow = shot("straight", {}, { authority: "client", onUnconfirmed: "fly" });
    const f = await own({ b: 6 }, { attacks: { arrow } });
    void f.view.attack({ attack: "arrow", angle: 0 });
    await f.run(100);
    f.hooks.isHidden = true;
    await f.run(2500);
    f.hooks.isHidden = false;
    await f.run(300);
    expect([f.view.units.get("b").hp, f.view.projectiles.size]).toEqual([80, 0]);
  });

  it("predicts an attack that was defined while the room ran", async () => {
    const f = await own({ b: 2 });
    f.combat.define("wand", { ...ABILITIES.pistol, ammo: { size: 9, reloadMs: 100 } });
    await f.run(300);
    void f.view.attack({ attack: "wand", angle: 0 });
    const { units } = await f.nextFrame();
    expect([units.a.swing.attack, units.a.cooldowns.wand.ammo]).toEqual(["wand", 8]);
  });
});
