import { schema, t } from "@colyseus/schema";
import { describe, expect, it } from "@jest/globals";
import { CombatPlugin, Unit } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { simulated } from "../support/simulated.ts";
import {
  drawnBack,
  Input,
  joinWalker,
  movement,
  SPEED,
  strides,
  walkersRoom,
  WALL_X,
} from "../support/walkers.ts";

const STEADY = { oneWayMs: 75 };
const FRAME_STRIDE = SPEED / 60;

async function play(options = {}, link = STEADY, join = {}, ...input) {
  const errors = [];
  const sim = await simulated(walkersRoom(options, ...input), {
    onError: (error) => errors.push(error.message),
  });
  const me = await joinWalker(sim, link, join);
  const { combat } = sim.room.plugins;
  const cast = (attack, target = me.sessionId) => combat.attack({ unit: "bot", attack, target });
  /** Lets go of the keys, and checks that the unit is then drawn where the server has it. */
  async function rest(id = me.sessionId) {
    Object.assign(me.keys, { x: 0, y: 0 });
    await sim.run(2000);
    const [drawn, real] = [me.view.units.get(id), combat.unit(id)];
    expect([drawn.x, drawn.y, errors]).toEqual([expect.closeTo(real.x, 4), expect.closeTo(real.y, 4), []]);
  }
  return { sim, me, combat, cast, rest, errors };
}

describe("walking", () => {
  it("is drawn from the key press, at an even pace, and the server follows", async () => {
    const { sim, me, rest } = await play({}, "mobile");
    me.keys.x = 1;
    await sim.run(70);
    expect([me.drawn.at(-1).x > 0, me.unit.x]).toEqual([true, 0]);
    await sim.run(2930);
    for (const stride of strides(me.drawn).slice(4)) expect(stride).toBeCloseTo(FRAME_STRIDE, 1);
    await rest();
    expect(me.unit.x).toBeCloseTo(3 * SPEED, 0);
  });

  it("loses no frame in a stall of 500 ms, also after a hidden tab", async () => {
    const { sim, me, rest } = await play();
    me.hide(3000);
    await sim.run(4000);
    me.keys.x = 1;
    me.stall(500);
    await sim.run(2000);
    await rest();
    expect([drawnBack(me.drawn), me.unit.x]).toEqual([expect.closeTo(0), expect.closeTo(2 * SPEED)]);
  });

  it("drops the frames of a longer stall, but not their orders", async () => {
    const { sim, me, rest } = await play();
    me.keys.y = 1;
    me.stall(2000);
    await sim.run(1500);
    void me.view.attack({ attack: "blink", angle: 0 });
    await sim.run(500);
    await rest();
    expect(me.unit.x).toBeCloseTo(5);
    expect(me.unit.y).toBeLessThan(SPEED);
  });

  it.each([undefined, { radius: 20 }])("goes on after a reconnection, with vision %j", async (vision) => {
    const { sim, me, rest } = await play({ vision });
    me.keys.x = 1;
    await sim.run(500);
    me.drop(500);
    await sim.until(() => me.view.metrics.resets === 2);
    await sim.run(500);
    me.drawn.length = 0;
    void me.view.attack({ attack: "roll", angle: 0 });
    await sim.run(1000);
    expect(me.drawn.at(-1).x - me.drawn[0].x).toBeCloseTo(3 + 0.7 * SPEED, 0);
    expect(drawnBack(me.drawn)).toBe(0);
    await rest();
  });

  it("stops for the dead, and jumps in the frame of a revive or a teleport", async () => {
    const { sim, me, combat, rest } = await play();
    me.keys.x = 1;
    await sim.run(500);
    combat.damage({ target: me.sessionId, amount: 1e6 });
    const fellAt = me.unit.x;
    await sim.run(1000);
    expect([me.unit.x, me.drawn.at(-1).x]).toEqual([fellAt, expect.closeTo(fellAt, 4)]);

    combat.revive(me.sessionId, { x: 0, y: 10 });
    await sim.run(500);
    combat.teleport(me.sessionId, { x: 0, y: 20 });
    await sim.run(500);
    expect([...new Set(me.drawn.map(({ y }) => y))]).toEqual([0, 10, 20]);
    expect(drawnBack(me.drawn.filter(({ y }) => y === 20))).toBe(0);
    await rest();
  });

  it.each(["step(0)", "no step", "no state"])(
    "stands still on both sides in a pause, and gains nothing: %s",
    async (way) => {
      const { sim, me, combat, rest } = await play();
      const { tick, state } = sim.room;
      const fight = state.combat;
      if (way === "no state") state.combat = undefined;
      else sim.room.tick = () => way === "step(0)" && combat.step(0);
      me.keys.x = 1;
      await sim.run(3000);
      expect([me.unit.x, me.view.units.get(me.sessionId)?.x ?? 0]).toEqual([0, 0]);

      me.drawn.length = 0;
      state.combat = fight;
      sim.room.tick = tick;
      await sim.run(1000);
      expect([me.unit.x < SPEED, me.unit.x > SPEED / 2, drawnBack(me.drawn) < 0.1]).toEqual([
        true,
        true,
        true,
      ]);
      await rest();
    },
  );

  it("keeps its pace in a room that steps less often than it says", async () => {
    const { sim, me, combat, rest } = await play();
    sim.room.setTimestep((dtMs) => combat.step(dtMs), 40);
    me.keys.x = 1;
    await sim.run(5000);
    await rest();
    expect([drawnBack(me.drawn), me.unit.x]).toEqual([expect.closeTo(0), expect.closeTo(5 * SPEED, 0)]);
  });

  it("is predicted with the input as the wire rounds it, and NaN is no input", async () => {
    const { sim, me, rest } = await play({}, STEADY, {}, schema({ x: t.int8(), y: t.float32() }, "Coarse"));
    Object.assign(me.keys, { x: 0.7, y: NaN });
    await sim.run(1000);
    expect(me.drawn.every(({ x, y }) => x === 0 && y === 0)).toBe(true);
    await rest();
  });

  it("is sent but not predicted with `predict: false`", async () => {
    const { sim, me, rest } = await play({}, STEADY, { view: { predict: false } });
    me.keys.x = 1;
    void me.view.attack({ attack: "blink", angle: 0 });
    await sim.run(140);
    expect(me.drawn.at(-1).x).toBe(0);
    await rest();
    expect([drawnBack(me.drawn), me.unit.x > 5.5]).toEqual([0, true]);
  });
});

describe.each([300, 100, 0])("with a maxBackdateMs of %i", (maxBackdateMs) => {
  it.each(["roll", "blink", "lunge", "brace"])("a held %s needs no correction", async (attack) => {
    const { sim, me, rest } = await play({ maxBackdateMs });
    me.keys.x = 0.2;
    const stop = me.onFrame(() => me.view.attack({ attack, angle: 0 }));
    await sim.run(2000);
    stop();
    await rest();
    expect(sim.events.filter(({ type }) => type === "swing").length).toBeGreaterThan(1);
    expect(drawnBack(me.drawn)).toBeLessThan(1e-6);
  });
});

describe("a unit's own action", () => {
  it("moves it within a frame of input, and by exactly the dash's distance", async () => {
    const { sim, me, rest } = await play();
    const result = me.view.attack({ attack: "roll", angle: 0 });
    await sim.run(70);
    expect(me.drawn.at(-1).x).toBeGreaterThan(0);
    expect(await result).toEqual({ ok: true, id: me.events.find(({ type }) => type === "swing").id });
    await rest();
    expect(me.unit.x).toBeCloseTo(3, 9);
  });

  it("slows it for as long as its shield is held", async () => {
    const { sim, me, rest } = await play();
    me.keys.x = 1;
    await sim.run(500);
    void me.view.attack({ attack: "shield" });
    await sim.run(1000);
    for (const stride of strides(me.drawn).slice(-55)) expect(stride).toBeCloseTo(FRAME_STRIDE / 2, 2);
    void me.view.release();
    await sim.run(1000);
    expect(strides(me.drawn).at(-1)).toBeCloseTo(FRAME_STRIDE, 1);
    expect(Math.min(...strides(me.drawn).slice(4))).toBeGreaterThan(FRAME_STRIDE / 4);
    await rest();
  });

  it("is not played again when a hidden tab comes back", async () => {
    const { sim, me, rest } = await play();
    void me.view.attack({ attack: "roll", angle: 0 });
    await sim.run(20);
    me.hide(3000);
    await sim.run(3000);
    await rest();
    expect([drawnBack(me.drawn), me.unit.x]).toEqual([expect.closeTo(0), expect.closeTo(3)]);
  });

  it.each([0.25, 2])("lasts as long as its status when combat time runs at %d", async (rate) => {
    const { sim, me, combat } = await play();
    sim.room.tick = (dtMs) => combat.step(dtMs * rate);
    await sim.run(3000);
    me.keys.x = 1;
    void me.view.attack({ attack: "shield" });
    await sim.run(3000);
    for (const stride of strides(me.drawn).slice(-120)) expect(stride).toBeCloseTo(FRAME_STRIDE / 2, 2);
    void me.view.release();
    await sim.run(500 + 300 / rate);
    expect(strides(me.drawn).at(-1)).toBeCloseTo(FRAME_STRIDE, 1);
  });

  it("needs no correction when it repeats", async () => {
    const { sim, me } = await play();
    void me.view.attack({ attack: "roll", angle: 0, repeat: true });
    await sim.run(2800);
    expect(drawnBack(me.drawn)).toBeLessThan(1e-6);
    expect(Math.max(...strides(me.drawn))).toBeLessThan(0.18);
    expect(me.unit.x).toBeCloseTo(12, 0);
  });

  it("slides along a wall, and does not tunnel through it", async () => {
    const { sim, me, combat, rest } = await play();
    combat.teleport(me.sessionId, { x: WALL_X - 1, y: 0 });
    await sim.run(1000);
    void me.view.attack({ attack: "blink", angle: Math.atan2(3, 4) });
    await rest();
    expect([me.unit.x, me.unit.y]).toEqual([expect.closeTo(WALL_X - 0.5), expect.closeTo(3)]);
    expect(Math.max(...me.drawn.map(({ x }) => x))).toBeCloseTo(WALL_X - 0.5);
  });

  it("is eased back if the server refuses it", async () => {
    const { sim, me, rest } = await play({ canAttack: () => "no-mana" });
    void me.view.attack({ attack: "blink", angle: 0 });
    await sim.run(100);
    expect(me.drawn.at(-1).x).toBeCloseTo(5);
    await rest();
    expect([me.unit.x, Math.min(...strides(me.drawn)) > -0.6]).toEqual([0, true]);
  });

  it.each(["rifle", "arrow"])("fires a %s from where its player sees it", async (attack) => {
    const { sim, me } = await play({}, { oneWayMs: 75, jitterMs: 30 });
    const seen = [];
    me.view.on("launch", ({ x }) => seen.push(x));
    me.keys.x = 1;
    await sim.run(500);
    for (let i = 0; i < 8; i++) {
      void me.view.attack({ attack, angle: Math.PI / 2 });
      await sim.run(610);
    }
    const launched = sim.events.filter(({ type }) => type === "launch").map(({ x }) => x);
    expect(launched).toHaveLength(8);
    launched.forEach((x, i) => expect(Math.abs(x - seen[i])).toBeLessThan(0.25));
  });
});

describe("what others do", () => {
  it.each(["root", "stun", "slow"])("is eased in: %s", async (attack) => {
    const { sim, me, cast, rest } = await play();
    me.keys.x = 1;
    await sim.run(500);
    cast(attack);
    await sim.run(140);
    const { x } = me.unit;
    await sim.run(700);
    expect(me.unit.x - x).toBeCloseTo(attack === "slow" ? 0.7 * 0.4 * SPEED : 0, 0);
    await sim.run(1000);
    expect(Math.min(...strides(me.drawn))).toBeGreaterThan(-0.1);
    await rest();
  });

  it("a knockback starts in the frame of its blow, and keeps its pace", async () => {
    const { sim, me, cast, rest } = await play();
    cast("shove");
    await rest();
    const { at } = sim.events.find(({ type }) => type === "push");
    for (const { x, time } of me.drawn)
      expect(x).toBeCloseTo(4 * Math.min(Math.max((time - at) / 400, 0), 1), 3);
  });

  it("a stun ends a dash", async () => {
    const { sim, me, combat, rest } = await play();
    void me.view.attack({ attack: "roll", angle: 0 });
    await sim.until(() => me.unit.x > 0.9);
    const { x } = me.unit;
    combat.applyStatus({ target: me.sessionId, status: "stunned" });
    await rest();
    expect(me.unit.x).toBe(x);
  });

  it("a dash that the game orders moves a driven unit by time", async () => {
    const { me, combat, rest } = await play();
    combat.attack({ unit: me.sessionId, attack: "roll", angle: 0 });
    await rest();
    expect([me.unit.x, drawnBack(me.drawn)]).toEqual([expect.closeTo(3), expect.closeTo(0)]);
  });

  it("a unit that nobody drives is pushed through `step`, in short pieces, whatever `raycast` says", async () => {
    const calls = [];
    const step = (unit, input, context) => (
      calls.push({ id: unit.id, input, ...context }),
      movement.step(unit, input, context)
    );
    const { sim, combat } = await play({ movement: { step }, raycast: () => 0 });
    const crate = combat.spawn({ id: "crate", hp: 1, x: WALL_X - 1, y: 0, radius: 0.5 });
    combat.push({ unit: "crate", angle: Math.atan2(3, 4), distance: 10, durationMs: 1 });
    await sim.run(100);
    expect([crate.x, crate.y]).toEqual([expect.closeTo(WALL_X - 0.5), expect.closeTo(6)]);
    for (const { input, dt, push } of calls.filter(({ id }) => id === "crate"))
      expect([input, dt, Math.hypot(push.x, push.y) < 0.5 + 1e-9]).toEqual([{ x: 0, y: 0 }, 0, true]);
  });
});

describe("the unit that a client drives", () => {
  const pet = (me) => ({ id: "pet", owner: me.sessionId, hp: 1, x: 0, y: 5 });

  it("is its first, until `control` picks another, and takes the orders that name no unit", async () => {
    const { sim, me, combat, rest } = await play();
    combat.spawn(pet(me));
    me.keys.x = 1;
    await sim.run(500);
    expect([
      combat.unit("pet").x,
      combat.control(me.sessionId, "bot"),
      combat.control(me.sessionId, "pet"),
    ]).toEqual([0, false, true]);
    const { x } = me.unit;
    await sim.run(500);
    await me.view.attack({ attack: "blink", angle: 0 });
    await rest("pet");
    await rest();
    expect([me.unit.x, combat.unit("pet").x > 8]).toEqual([x, true]);
  });

  it("is the next one that is spawned for it, and not a summon that it had", async () => {
    const { sim, me, combat, rest } = await play();
    combat.spawn(pet(me));
    await sim.run(100);
    combat.remove(me.sessionId);
    me.keys.x = 1;
    await sim.run(500);
    const again = combat.spawn({ ...pet(me), id: "again" });
    await sim.run(1000);
    await rest("again");
    expect([combat.unit("pet").x, again.x > 4]).toEqual([0, true]);
  });

  it("changes with its owner", async () => {
    const { sim, me, rest } = await play();
    const other = await joinWalker(sim, STEADY);
    [me.unit.owner, other.unit.owner] = [other.sessionId, me.sessionId];
    me.keys.x = 1;
    await sim.run(1000);
    await rest(other.sessionId);
    expect([me.unit.x, other.unit.x > 4]).toEqual([0, true]);
  });
});

it("reconciles `fields`, draws them ahead, and keeps only x and y of a push's calls", async () => {
  const Jumper = Unit.extend({ height: t.number().default(0) }, "Jumper");
  const step = (unit, input, context) => {
    unit.height += context.dt > 0 ? input.y : 100;
    movement.step(unit, { x: input.x, y: 0 }, context);
  };
  const jumping = { step, fields: ["height"] };
  const { sim, me, cast, rest } = await play({ unit: Jumper, movement: jumping }, STEADY, {
    view: { movement: jumping },
  });
  me.keys.y = 1;
  cast("shove");
  await sim.run(1000);
  const { fields } = me.view.units.get(me.sessionId);
  expect([fields.height, me.unit.height < 29]).toEqual([30, true]);
  await rest();
  expect([me.view.units.get(me.sessionId).fields.height, me.unit.height]).toEqual([30, 30]);
});

describe("a mistake", () => {
  it.each([
    [
      "no inputs",
      [{}, STEADY, { view: { movement: undefined, input: undefined } }, null],
      /Add `inputs = this.defineInput/,
    ],
    ["no buffer", [{}, STEADY, {}, Input, { bufferMaxSize: 0 }], /Remove `bufferMaxSize: 0`/],
    ["no movement in the room", [{ movement: undefined }], /Give its CombatPlugin the same `movement`/],
    [
      "no movement in the view",
      [{}, STEADY, { view: { movement: undefined, input: undefined } }],
      /Give the view the same `movement`/,
    ],
    [
      "a misspelt input",
      [{}, STEADY, { view: { input: () => ({ moveX: 1 }) } }],
      /none of the fields .* x, y/,
    ],
    [
      "an unknown field",
      [{ movement: { ...movement, fields: ["vx"] } }],
      /no number, string or boolean named "vx"/,
    ],
    [
      "a step that gives NaN",
      [{ movement: { step: (unit) => (unit.x = NaN) } }],
      /set x of "player1" to NaN/,
    ],
  ])("is named: %s", async (_, setup, message) => {
    const { errors, me } = await play(...setup);
    expect([errors[0], me.unit.x]).toEqual([expect.stringMatching(message), 0]);
  });

  it("of taking the frames in the room's own loop is named", async () => {
    const { sim, me, combat, errors } = await play();
    sim.room.tick = (dtMs) => (sim.room.frames.get(me.sessionId).drain(), combat.step(dtMs));
    await sim.run(1000);
    expect(errors).toEqual([expect.stringMatching(/Remove its loop over `inputs`/)]);
  });

  it("is not made by a spectator, or a second view, that has no movement", async () => {
    const { sim, me, rest } = await play();
    await sim.join({ options: { spectates: true } });
    const minimap = new CombatView(me.room);
    me.onFrame((now) => minimap.update(now));
    await rest();
  });

  it("in the options is refused at construction", async () => {
    const { me } = await play();
    const input = () => ({});
    expect(() => new CombatView(me.room, { movement })).toThrow(/^input: expected a function that returns/);
    expect(() => new CombatView(me.room, { input })).toThrow(/^movement: expected the plugin's/);
    expect(() => new CombatView(me.room, { movement, input })).toThrow(/another view of this room/);
    expect(() => new CombatPlugin({ attacks: {}, movement: {} })).toThrow(
      /^movement.step: expected a function/,
    );
    expect(() => new CombatPlugin({ attacks: {}, movement, pushes: "game" })).toThrow(
      /remove `pushes: "game"`/,
    );
    expect(() => new CombatPlugin({ attacks: {} }).control("a", "b")).toThrow(/has a `movement`; add one/);
  });

  it("of asking for unreliable frames is named", async () => {
    const errors = [];
    const sim = await simulated(walkersRoom(), { onError: (error) => errors.push(error.message) });
    await sim.join({
      view: (room) => (
        room.input({ mode: "unreliable" }),
        new CombatView(room, { movement, input: () => ({}) })
      ),
    });
    await sim.run(500);
    expect(errors).toEqual([expect.stringMatching(/needs reliable input frames/)]);
  });
});
