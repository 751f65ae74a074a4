import { describe, expect, it, jest } from "@jest/globals";
import { JitterBuffer } from "../../src/client/time/jitter-buffer.ts";
import { slash } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { watchedFight } from "../support/watched-fight.ts";

const steady = { oneWayMs: 20, jitterMs: 0 };

async function brawl(setup) {
  const f = await watchedFight(
    { attacks: { slash: { ...slash, damage: 1, cooldownMs: 437 } } },
    { a: 0, b: { x: 2, hp: 1e6 } },
    setup,
  );
  f.combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
  return {
    ...f,
    behind: () => f.combat.now - f.view.time,
    speeds: () =>
      f.frames
        .slice(1)
        .map((frame, i) => (frame.time - f.frames[i].time) / (frame.clock - f.frames[i].clock)),
    /** The share of hits whose HP drop is in the frame of their impact. */
    onTime: () =>
      f.frames.filter(({ events }) =>
        ["impact", "damage"].every((type) => events.some((event) => event.type === type)),
      ).length / f.shown("damage").length,
  };
}

describe("the timeline", () => {
  it.each([30, 60, 144])(
    "runs within 10%% of real speed, slightly behind the server, at %i fps",
    async (fps) => {
      const { run, speeds, behind, onTime } = await brawl({ fps });
      await run(20_000);
      expect(speeds().filter((speed) => Math.abs(speed - 1) > 0.1)).toEqual([]);
      expect([behind() > 30, behind() < 130]).toEqual([true, true]);
      // At 30 fps, about one hit in a hundred is a frame late.
      expect(onTime()).toBeGreaterThanOrEqual(fps > 30 ? 1 : 0.97);
    },
  );

  it.each([2, 3, 5, 12])(
    "takes the beat of slow frames against patches for no change of rate (seed %i)",
    async (seed) => {
      const { run, speeds } = await brawl({ fps: 30, seed });
      await run(10_000);
      expect(speeds().filter((speed) => Math.abs(speed - 1) > 0.1)).toEqual([]);
    },
  );

  it("never goes back, and stops 250 ms past the latest news", async () => {
    const { run, pace, speeds, behind, shown } = await brawl({});
    pace.serverSpeed = 0;
    await run(3000);
    expect(behind()).toBe(-250);
    pace.serverSpeed = 1;
    await run(3000);
    expect([Math.min(...speeds()), behind() > 30, shown("reset")]).toEqual([0, true, []]);
  });

  it.each([0.99, 1.01])(
    "follows the server when the client's clock runs at %s of its speed",
    async (clockRate) => {
      const { run, hooks, behind, onTime, shown } = await brawl({});
      hooks.clockRate = clockRate;
      await run(120_000);
      expect([behind() > 0, behind() < 200, shown("reset")]).toEqual([true, true, []]);
      expect(onTime()).toBeGreaterThan(0.99);
    },
  );

  it("follows a server that has fallen behind wall time for good", async () => {
    const { run, pace, frames, behind, onTime } = await brawl({});
    pace.serverSpeed = 0;
    await run(400);
    pace.serverSpeed = 1;
    await run(2000);
    frames.length = 0;
    await run(5000);
    expect([behind() > 30, behind() < 130, onTime()]).toEqual([true, true, 1]);
  });

  it("does not go on taking a short pause for slow motion", async () => {
    const add = jest.spyOn(JitterBuffer.prototype, "add");
    const slowest = [];
    for (let seed = 1; seed <= 40; seed++) {
      const { run, pace } = await brawl({ link: { ...LINKS.mobile, stallChance: 0 }, seed });
      await run(3000);
      pace.serverSpeed = 0;
      await run(200);
      pace.serverSpeed = 1;
      await run(600);
      add.mockClear();
      await run(500);
      slowest.push(Math.min(...add.mock.calls.map(([, , rate]) => rate)));
    }
    add.mockRestore();
    expect(slowest.filter((rate) => !(Math.abs(rate - 1) < 0.1))).toEqual([]);
  });

  it("stays with a server that runs at 70% of real speed", async () => {
    const { run, pace, behind, shown, view, hp, combat } = await brawl({});
    pace.serverSpeed = 0.7;
    await run(30_000);
    expect([Math.abs(behind()) < 150, shown("reset")]).toEqual([true, []]);
    combat.stop("a");
    await run(500);
    expect(view.units.get("b").hp).toBe(hp("b"));
  });

  it("buffers more for slow patches", async () => {
    const { run, behind } = await brawl({ link: steady, patchMs: 200 });
    await run(10_000);
    expect(behind()).toBeGreaterThan(180);
  });

  it.each([
    [{ delayMs: 300 }, steady, 320],
    [{ maxDelayMs: 100 }, steady, 120],
  ])("keeps to %j behind the fastest delivery", async (view, link, expected) => {
    const { run, behind } = await brawl({ link, view, patchMs: 150 });
    await run(10_000);
    // The server's `now` is itself up to a tick old.
    expect(Math.abs(behind() - expected)).toBeLessThan(45);
  });
});

/** Asserts, over the next few seconds, all that holds of a view in its normal state. */
async function expectInStep({ run, frames, speeds, behind, onTime, shown }, rate, mostBehindMs = 130) {
  expect(shown("reset")).toEqual([]);
  expect(behind() / rate).toBeLessThan(mostBehindMs);
  frames.length = 0;
  await run(Math.max(2000, 600 / rate));
  const uneven = speeds().filter((speed) => Math.abs(speed / rate - 1) > 0.15);
  expect(uneven.length / frames.length).toBeLessThan(0.02);
  expect([onTime(), shown("reset")]).toEqual([1, []]);
}

describe.each(["timeScale", "serverSpeed"])(
  "with the rate of combat time set by %s, the timeline",
  (knob) => {
    it.each([
      [1, 0.1],
      [1, 0.8],
      [1, 4],
      [4, 0.25],
      [0.1, 4],
      [0.25, 1],
    ])("follows a change from %s to %s within two seconds", async (from, to) => {
      const f = await brawl({});
      f.pace[knob] = from;
      await f.run(3000);
      f.pace[knob] = to;
      await f.run(2000);
      // With fewer steps, it must stay a whole step behind.
      await expectInStep(f, to, knob === "serverSpeed" ? 160 + 34 / to : 160);
    });

    it.each([1, 2, 3])("follows a fall from 4 to 0.1 (seed %i)", async (seed) => {
      const f = await brawl({ seed });
      f.pace[knob] = 4;
      await f.run(3000);
      f.pace[knob] = 0.1;
      // With fewer steps, only three patches a second are left to measure the rate by.
      await f.run(knob === "serverSpeed" ? 3000 : 2000);
      await expectInStep(f, 0.1, knob === "serverSpeed" ? 160 + 34 / 0.1 : 160);
    });

    it.each([0.25, 2])("carries on at %s after a pause", async (rate) => {
      const f = await brawl({});
      for (const [speed, ms] of [
        [rate, 3000],
        [0, 3000],
        [rate, 2000],
      ]) {
        f.pace[knob] = speed;
        await f.run(ms);
      }
      await expectInStep(f, rate, 160 + 34 / rate);
    });
  },
);

describe.each([200, 800, 1100])("a second and a half after %i ms, the timeline", (ms) => {
  it.each([
    ["link", ({ connection }) => connection.stall(ms)],
    ["server", ({ pace }) => pace.freeze(ms)],
  ])("of a stalled %s is back to normal", async (_, stall) => {
    const f = await brawl({});
    await f.run(3000);
    stall(f);
    await f.run(ms + 1500);
    await expectInStep(f, 1);
  });
});

describe("drawn units", () => {
  it("move on the timeline, from the moment that they start to walk", async () => {
    const { combat, hooks, run, frames } = await watchedFight(
      { attacks: {} },
      { a: 0 },
      { link: LINKS.lan, view: { delayMs: 120 } },
    );
    await run(2000);
    const startAt = combat.now;
    hooks.beforeStep = (ms) => (combat.unit("a").x += ms / 200);
    await run(2000);
    for (const { time, units } of frames) {
      const isStarting = Math.abs(time - startAt) < 70;
      expect(Math.abs(units.a.x - Math.max(0, time - startAt) / 200)).toBeLessThan(isStarting ? 0.2 : 0.01);
    }
  });

  it.each([
    ["teleport", ({ combat }) => combat.teleport("a", { x: 50, y: 0 })],
    ["revive", ({ combat, kill }) => kill("a") && combat.revive("a", { x: 50 })],
    ["spawn", ({ combat, spawn }) => combat.remove("a") && spawn("a", 50)],
  ])("never slide across a %s", async (type, jump) => {
    const f = await watchedFight({ attacks: {} }, { a: 0 });
    await f.run(70);
    jump(f);
    await f.run(500);
    expect(new Set(f.frames.map(({ units }) => units.a.x))).toEqual(new Set([0, 50]));
    expect(f.frames.find(({ units }) => units.a.x === 50)).toBe(f.frameOf(type));
  });

  it("follow what the game writes to them", async () => {
    const { combat, run, view, shown } = await watchedFight({ attacks: {} }, { a: 0 });
    combat.unit("a").assign({ team: "red", owner: "me", radius: 2, maxHp: 300, hp: 250 });
    await run(300);
    expect(view.units.get("a")).toMatchObject({ team: "red", owner: "me", radius: 2, maxHp: 300, hp: 250 });
    expect(shown().map(({ type }) => type)).toEqual(["maxHp", "heal"]);
  });
});
