import { describe, expect, it, jest } from "@jest/globals";
import { CombatView } from "colyseus-combat/client";
import { slash } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { SLOW, ownFight } from "../support/own-fight.ts";
import { film } from "../support/watched-fight.ts";

const FRAME_MS = 1000 / 60;
const attacks = {
  slash: { ...slash, recoveryMs: 200 },
  jab: { ...slash, windupMs: 50, recoveryMs: 100, cooldownMs: 300 },
  sweep: { ...slash, windupMs: 50, arcDegrees: 90 },
};
const order = { attack: "slash", target: "b" };
const stun = { durationMs: 1000, stun: true };
const types = (events) => events.map(({ type }) => type);
const steps = (poses) => poses.slice(1).map(({ elapsedMs }, i) => elapsedMs - poses[i].elapsedMs);
const ROUTES = {
  "view.attack": (f, given) => void f.view.attack(given),
  "the game's input": (f, given) => f.input(given, { bufferMs: 150 }),
};

describe.each(Object.entries(ROUTES))("an order by %s", (_, give) => {
  it("hits a unit that the view's first picture shows, although it had only just spawned", async () => {
    const f = await ownFight({ attacks }, {});
    f.spawn("b", 2);
    while (!f.connection.room.state.combat.units.has("b")) await f.run(1);
    const view = new CombatView(f.connection.room, { predict: true });
    view.update(f.sim.now);
    expect(view.time).toBeLessThan(f.of("spawn").at(-1).at);
    const input = (given, extra) => f.sendInput({ unit: "a", ...given, ...view.predict(given), ...extra });
    give({ view, input }, order);
    await f.run(1000);
    expect(f.hp("b")).toBe(70);
  });

  it("is drawn in the next frame, and its blow and HP drop share a frame one windup later", async () => {
    const f = await ownFight({ attacks });
    const pressedAt = f.view.time;
    give(f, order);
    const first = await f.nextFrame();
    await f.run(1500);

    const { id } = first.units.a.swing;
    const blow = f.frameOf("impact");
    expect(types(f.shown())).toEqual(["swing", "impact", "damage"]);
    expect(f.shown()).toMatchObject([{ id }, { swing: id }, { swing: id }]);
    expect(new Set(f.poses().map((pose) => pose.id))).toEqual(new Set([id]));
    expect(blow).toBe(f.frameOf("damage"));
    expect(Math.abs(blow.time - pressedAt - 400)).toBeLessThan(FRAME_MS * 1.1);
  });

  it.each([0, 100])("stretches its windup evenly when the server grants %i ms", async (maxBackdateMs) => {
    const f = await ownFight({ attacks, maxBackdateMs });
    give(f, order);
    expect((await f.nextFrame()).units.a.swing).toBeDefined();
    await f.run(1500);

    const blow = f.frameOf("damage");
    expect(types(f.shown())).toEqual(["swing", "impact", "damage"]);
    expect(blow).toBe(f.frameOf("impact"));
    expect(blow.units.a.swing.elapsedMs - 400).toBeLessThan(FRAME_MS * 1.1);
    expect(f.frames[f.frames.indexOf(blow) - 1].units.a.swing.elapsedMs).toBeLessThan(400);
    const windup = steps(f.poses().filter(({ elapsedMs }) => elapsedMs < 400));
    expect(Math.min(...windup)).toBeGreaterThan(FRAME_MS * 0.4);
    expect(Math.max(...windup)).toBeLessThan(FRAME_MS * 1.2);
  });

  it("is taken back with the reason of a refusal, and its cooldown with it", async () => {
    const f = await ownFight({ attacks, canAttack: () => "no-mana" });
    give(f, order);
    const { swing, cooldowns } = (await f.nextFrame()).units.a;
    await f.run(1500);

    expect(cooldowns.slash.durationMs).toBe(1000);
    expect(f.shown()).toMatchObject([
      { type: "swing" },
      { type: "cancel", swing: swing.id, reason: "no-mana" },
    ]);
    expect(f.frameOf("cancel").units.a).toMatchObject({
      swing: undefined,
      cooldowns: { slash: { readyAt: 0 } },
    });
  });

  it("is drawn when the unit is ready, if it comes a little early", async () => {
    const f = await ownFight({ attacks });
    give(f, order);
    await f.run(880);
    give(f, order);
    await f.run(1500);

    const [first, second] = f.shown("swing");
    const { time } = f.frameOf("swing", { id: second.id });
    expect(types(f.shown("swing", "cancel"))).toEqual(["swing", "swing"]);
    expect(time - (first.at + 1000)).toBeGreaterThanOrEqual(0);
    expect(time - (first.at + 1000)).toBeLessThan(FRAME_MS * 1.1);
  });

  // One stall would be 2% of so short a run. `npm run bench:sync` measures the rate with them.
  const jittery = { ...LINKS.mobile, stallChance: 0 };

  it.each([
    [300, 500, jittery],
    [300, 100, jittery],
    [300, 100, LINKS.lan],
    [0, 500, jittery],
    [0, 100, LINKS.broadband],
  ])(
    "keeps its rate of fire while held: backdating %i, cooldown %i",
    async (maxBackdateMs, cooldownMs, link) => {
      const poke = { ...slash, damage: 1, windupMs: 50, cooldownMs };
      const f = await ownFight({ attacks: { poke }, maxBackdateMs }, { b: { x: 2, hp: 1000 } }, { link });
      f.hooks.afterFrame = () => give(f, { attack: "poke", target: "b" });
      await f.run(60 * cooldownMs + 4000);
      f.hooks.afterFrame = () => {};
      await f.run(2000);

      const starts = f.of("swing").map(({ at, startAt = at }) => startAt);
      expect(starts.length).toBeGreaterThanOrEqual(0.99 * (60 + 4000 / cooldownMs));
      expect((starts.at(-1) - starts[0]) / (starts.length - 1)).toBeLessThan(cooldownMs / 0.99);
      expect(f.shown("cancel")).toEqual([]);
      expect(f.shown("swing")).toHaveLength(starts.length);
      expect(f.shown("impact")).toHaveLength(starts.length);
    },
  );
});

it("resolves to the id that is drawn", async () => {
  const f = await ownFight({ attacks });
  const result = f.view.attack(order);
  await f.run(300);
  expect(await result).toEqual({ ok: true, id: f.view.units.get("a").swing.id });
});

it("sends one order a swing while a key is held, with the aim of the moment at which it is drawn", async () => {
  const f = await ownFight({ attacks }, {});
  const angleAt = (time) => time / 10_000;
  const send = jest.spyOn(f.connection.room.connection, "send");
  f.hooks.afterFrame = ({ time }) => void f.view.attack({ attack: "sweep", angle: angleAt(time) });
  await f.run(3500);

  expect(send).toHaveBeenCalledTimes(4);
  expect(f.of("swing")).toHaveLength(4);
  for (const { angle, startAt } of f.of("swing"))
    expect(Math.abs(angle - angleAt(startAt))).toBeLessThan(angleAt(FRAME_MS * 1.1));
});

it("gives a game's own input a fresh aim and the full rate of fire, if it waits for `unit.cooldowns`", async () => {
  const f = await ownFight({ attacks }, {});
  setInterval(() => {
    const { time, units } = f.view;
    if (units.get("a").cooldowns.get("sweep").readyAt <= time + 50)
      f.input({ attack: "sweep", angle: time / 10_000 });
  }, 1000 / 30);
  await f.run(3600);

  const swings = f.of("swing");
  expect(swings.map(({ startAt }) => startAt - swings[0].startAt)).toEqual([0, 1000, 2000, 3000]);
  for (const { angle, startAt } of swings) expect(Math.abs(angle * 10_000 - startAt)).toBeLessThanOrEqual(50);
  expect(f.shown("swing").map(({ id }) => id)).toEqual([-1, -2, -3, -4]);
});

it("stops drawing false starts while a held key keeps being refused, and predicts again once it is not", async () => {
  let hasMana = false;
  const f = await ownFight({ attacks, canAttack: () => hasMana || "no-mana" });
  f.hooks.afterFrame = () => void f.view.attack(order);
  await f.run(3000);
  expect(types(f.shown())).toEqual(["swing", "cancel", "swing", "cancel"]);
  hasMana = true;
  await f.run(2500);
  expect(
    f
      .shown("swing")
      .slice(2)
      .map(({ id }) => id < 0),
  ).toEqual([false, true, true]);
  expect(f.shown("cancel")).toHaveLength(2);
});

it("predicts nothing that the picture shows will be refused", async () => {
  const units = {
    b: 2,
    far: 9,
    friend: { x: 1, team: "t" },
    a: { owner: "me", team: "t", attacks: ["slash"] },
  };
  const f = await ownFight({ attacks, statuses: { stun } }, units);
  const results = [
    f.view.attack({ attack: "slash", target: "far" }),
    f.view.attack({ attack: "slash", target: "friend" }),
    f.view.attack({ attack: "slash", angle: 0 }),
    f.view.attack({ attack: "jab", target: "b" }),
    f.view.attack({ ...order, unit: "b" }),
  ];
  await f.run(300);
  f.combat.applyStatus({ target: "a", status: "stun" });
  await f.run(200);
  results.push(f.view.attack(order));
  await f.run(2000);

  expect((await Promise.all(results)).map(({ reason }) => reason)).toEqual([
    "out-of-range",
    "invalid-target",
    "invalid-target",
    "unknown-attack",
    "not-owner",
    "stunned",
  ]);
  expect(f.shown("swing", "cancel")).toEqual([]);
});

it("takes back a prediction of which the server says nothing, and draws no blow for it", async () => {
  const f = await ownFight({ attacks });
  f.view.predict(order);
  await f.run(1500);
  expect(f.shown()).toMatchObject([{ type: "swing" }, { type: "cancel", reason: "unconfirmed" }]);
  expect(f.view.units.get("a").swing).toBeUndefined();
});

it("takes back the swing of a unit that died before the order arrived", async () => {
  const f = await ownFight({ attacks });
  void f.view.attack(order);
  await f.run(30);
  f.kill("a");
  await f.run(1000);
  expect(f.shown("swing", "cancel", "impact")).toMatchObject([{ type: "swing" }, { reason: "dead" }]);
});

it("fires an arc's impacts on time, on the units drawn in it, and HP follows with no second impact", async () => {
  const f = await ownFight({ attacks }, { b: 2, c: { x: 2, y: 1 }, behind: -2, far: 4 });
  const pressedAt = f.view.time;
  void f.view.attack({ attack: "sweep", angle: 0 });
  await f.run(1000);

  const blow = f.frameOf("impact");
  expect(blow.time - pressedAt).toBeLessThan(50 + FRAME_MS * 1.1);
  expect(blow.events).toMatchObject([{ target: "b" }, { target: "c" }]);
  expect(blow.units.b.hp).toBe(100);
  expect(types(f.shown())).toEqual(["swing", "impact", "impact", "damage", "damage"]);
});

it.each([250, 700])("meets a windup that `stats` made %i ms, with no jump", async (windupMs) => {
  const f = await ownFight({ attacks, stats: () => ({ windupMs }) });
  void f.view.attack(order);
  await f.run(1500);
  expect(f.frameOf("impact")).toBe(f.frameOf("damage"));
  expect(Math.min(...steps(f.poses()))).toBeGreaterThan(0);
  expect(Math.max(...steps(f.poses()))).toBeLessThan(FRAME_MS * 4);

  void f.view.attack(order);
  expect((await f.nextFrame()).units.a.swing.hitMs).toEqual([windupMs]);
});

it("goes by the unit's attack speed and its statuses", async () => {
  const statuses = { haste: { durationMs: 9000, attackSpeed: 2, stacking: "stack", maxStacks: 2 } };
  const f = await ownFight({ attacks, statuses });
  f.combat.unit("a").attackSpeed = 0.5;
  for (let i = 0; i < 2; i++) f.combat.applyStatus({ target: "a", status: "haste" });
  await f.run(500);
  void f.view.attack(order);
  await f.run(1000);
  expect(f.shown("swing")[0].hitAt).toEqual(f.of("swing")[0].hitAt);
});

it("ends a predicted swing once when it is stopped, and drops an order that is waiting", async () => {
  const f = await ownFight({ attacks });
  void f.view.attack(order);
  const { id } = (await f.nextFrame()).units.a.swing;
  void f.view.stop();
  await f.run(850);
  const early = await f.view.attack(order);
  void f.view.stop();
  await f.run(1500);

  expect(early).toEqual({ ok: true, queued: true });
  expect(f.shown()).toMatchObject([{ type: "swing" }, { type: "cancel", swing: id, reason: "stopped" }]);
});

it("draws an order that interrupts a windup at once", async () => {
  const f = await ownFight({ attacks });
  void f.view.attack(order);
  await f.run(50);
  void f.view.attack({ attack: "jab", target: "b", interrupt: true });
  expect((await f.nextFrame()).units.a.swing.attack).toBe("jab");
  await f.run(1000);
  expect(f.shown("cancel")).toMatchObject([{ swing: f.shown("swing")[0].id, reason: "interrupted" }]);
  expect(f.shown("impact", "damage")).toMatchObject([{ attack: "jab" }, { attack: "jab" }]);
});

it("goes on with a swing whose interruption is refused", async () => {
  let isAllowed = true;
  const f = await ownFight({ attacks, canAttack: () => isAllowed || "no-mana" });
  void f.view.attack(order);
  await f.run(90);
  isAllowed = false;
  void f.view.attack({ attack: "sweep", angle: Math.PI, interrupt: true });
  await f.run(1000);
  expect(f.shown("cancel")).toMatchObject([{ reason: "no-mana" }]);
  expect(f.frameOf("damage").units.a.swing.attack).toBe("slash");
});

it("predicts the first swing of a repeat", async () => {
  const f = await ownFight({ attacks });
  void f.view.attack({ ...order, repeat: true });
  expect((await f.nextFrame()).units.a.swing).toBeDefined();
  await f.run(2700);
  expect(f.shown("swing").map(({ id }) => id < 0)).toEqual([true, false, false]);
  expect(f.shown("impact")).toHaveLength(3);
});

it("keeps a predicted swing's id across a reset, and announces it once", async () => {
  const f = await ownFight({ attacks: { slash: { ...slash, windupMs: 2500 } } });
  void f.view.attack(order);
  const { id } = (await f.nextFrame()).units.a.swing;
  f.hooks.isHidden = true;
  await f.run(1500);
  f.hooks.isHidden = false;
  await f.run(2000);

  expect(f.shown()).toMatchObject([{ id }, { type: "reset" }, { type: "impact", swing: id }, { swing: id }]);
  expect(f.frameOf("reset").units.a.swing.id).toBe(id);
});

it("holds a predicted blow for its cue, which names the drawn id", async () => {
  const f = await ownFight({ attacks }, undefined, { view: { cues: "manual" } });
  void f.view.attack({ attack: "jab", target: "b" });
  const { id } = (await f.nextFrame()).units.a.swing;
  await f.run(80);
  expect(f.shown("impact")).toEqual([]);
  f.view.land(id);
  expect(types((await f.nextFrame()).events)).toEqual(["impact"]);
  await f.run(150);
  expect(types(f.shown())).toEqual(["swing", "impact", "damage"]);
});

it.each([0.25, 2])("predicts at %f times the usual rate of combat time", async (timeScale) => {
  const f = await ownFight({ attacks, maxBackdateMs: 100 });
  f.pace.timeScale = timeScale;
  await f.run(4000);
  void f.view.attack(order);
  expect((await f.nextFrame()).units.a.swing).toBeDefined();
  await f.run(3000);
  expect(types(f.shown())).toEqual(["swing", "impact", "damage"]);
  expect(f.frameOf("impact")).toBe(f.frameOf("damage"));
});

it("gives two views on one connection different keys, and the one that gave no order draws the server's swing", async () => {
  const f = await ownFight({ attacks });
  const second = film(new CombatView(f.connection.room, { predict: true }));
  f.hooks.afterFrame = ({ clock }) => second.shoot(clock);
  await f.run(1000);
  const keys = [f.view, second.view].map((view) => view.predict({ attack: "unknown" }).key);
  void f.view.attack(order);
  await f.run(1000);

  expect(keys).toEqual([1, 2]);
  expect(second.shown("swing")).toEqual(f.of("swing"));
  expect(f.shown("swing")).toHaveLength(1);
});

describe("a view that does not predict", () => {
  it("sends the time that it draws, and draws the backdated swing from its start, faster", async () => {
    const f = await ownFight({ attacks }, undefined, { view: { predict: false } });
    const pressedAt = f.view.time;
    void f.view.attack(order);
    await f.run(1000);

    expect(f.of("swing")[0].startAt).toBe(Math.floor(pressedAt));
    expect(f.poses()[0].elapsedMs).toBe(0);
    expect(steps(f.poses())[0]).toBeGreaterThan(FRAME_MS * 1.3);
    const blow = f.frameOf("damage");
    expect(blow).toBe(f.frameOf("impact"));
    expect(blow.units.a.swing.elapsedMs).toBeCloseTo(blow.time - Math.floor(pressedAt));
  });

  it("shows another's blow that is already past with its HP drop, and not before its swing", async () => {
    const f = await ownFight({ attacks }, { b: 2 }, { link: SLOW });
    f.combat.attack({ unit: "b", attack: "jab", target: "a", at: f.combat.now - 300 });
    await f.run(500);
    const blow = f.frameOf("damage");
    expect(types(blow.events)).toEqual(["swing", "impact", "damage"]);
    expect(blow.units.b.swing.elapsedMs).toBeGreaterThanOrEqual(50);
  });

  it("lists the cooldowns of its own units, on its timeline", async () => {
    const units = { a: { owner: "me", attacks: ["slash", "jab"] }, b: 2 };
    const f = await ownFight({ attacks }, units, { view: { predict: false } });
    const at = f.combat.now;
    f.combat.attack({ unit: "a", ...order });
    await f.run(500);

    const unused = { readyAt: 0, durationMs: 0 };
    const start = f.frameOf("swing");
    expect(f.frames[f.frames.indexOf(start) - 1].units.a.cooldowns).toEqual({ slash: unused, jab: unused });
    expect(start.units.a.cooldowns).toEqual({ slash: { readyAt: at + 1000, durationMs: 1000 }, jab: unused });
    expect(start.units.b.cooldowns).toEqual({});
  });
});
