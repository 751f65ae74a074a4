import { describe, expect, it, jest } from "@jest/globals";
import { readClaims } from "../../src/protocol/claims.ts";
import { shot, wallAt } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { watchedFight } from "../support/watched-fight.ts";

async function fire(attack, units = {}, { options = {}, owner = "me", ...setup } = {}) {
  const f = await watchedFight(
    { attacks: { shot: attack }, ...options },
    { a: { owner, team: "a" }, b: 10.5, ...units },
    setup,
  );
  const request = jest.spyOn(f.connection.room, "request");
  f.combat.attack({
    unit: "a",
    attack: "shot",
    ...(attack.projectile.motion === "homing" ? { target: "b" } : { point: { x: 10, y: 0 } }),
  });
  const touches =
    (id) =>
    ({ units, projectiles }) =>
      Object.values(projectiles).some(({ x, y }) => Math.hypot(x - units[id].x, y - units[id].y) <= 0.5);
  return {
    ...f,
    claims: () =>
      request.mock.calls.flatMap(([type, sent]) => (type === "combat:claims" ? readClaims(sent) : [])),
    contact: (id = "b") => f.frames.find(touches(id)),
  };
}

describe("a drawn projectile", () => {
  it("is where its launch data says in every frame, so a sprite that loads late is not behind", async () => {
    const { run, frames, of } = await fire(shot("straight"), { b: { y: 9 } });
    await run(2000);
    const drawn = frames.filter(({ projectiles }) => projectiles[2]);
    expect(drawn.length).toBeGreaterThan(100);
    for (const { time, projectiles } of drawn) {
      const flown = (time - of("launch")[0].at) / 100;
      expect(projectiles[2]).toEqual({
        id: 2,
        attack: "shot",
        source: "a",
        x: expect.closeTo(flown),
        y: 0,
        angle: 0,
        progress: expect.closeTo(flown / 30.5),
      });
    }
  });

  it.each([
    ["tip", 0],
    ["center", 1],
    ["tail", 2],
  ])("with its anchor at the %s is drawn %i behind its tip", async (anchor, behind) => {
    const { run, view, of } = await fire(
      shot("straight"),
      {},
      { view: { sprites: { shot: { length: 2, anchor } } } },
    );
    await run(500);
    expect(view.projectiles.get(2).x).toBeCloseTo((view.time - of("launch")[0].at) / 100 - behind);
  });

  it.each(["homing", "straight"])(
    "that is %s touches a weaving target in the frame of the HP drop, and is gone in the next",
    async (motion) => {
      const { combat, hooks, run, frames, frameOf, contact } = await fire(shot(motion));
      hooks.beforeStep = () =>
        combat.unit("b").assign({ x: 10.5 + Math.sin(combat.now / 40), y: 0.3 * Math.cos(combat.now / 70) });
      await run(2000);
      expect(contact().events.map(({ type }) => type)).toEqual(["impact", "damage", "land"]);
      expect(frameOf("damage").units.b.hp).toBe(80);
      expect(frames[frames.indexOf(contact()) + 1].projectiles).toEqual({});
    },
  );

  it("that pierces touches each target in the frame of its hit", async () => {
    const { run, frameOf, contact } = await fire(shot("straight", { pierce: 1, speed: 200 }), { c: 20 });
    await run(1000);
    for (const target of ["b", "c"]) expect(contact(target)).toBe(frameOf("damage", { target }));
  });

  it("at point blank, between two patches, has one launch and then one impact", async () => {
    const { run, shown } = await fire(shot("homing", { speed: 625 }, { windupMs: 10 }));
    await run(1000);
    const [swing, launch, impact] = shown("swing", "launch", "impact");
    expect(shown("launch", "impact").map(({ type }) => type)).toEqual(["launch", "impact"]);
    expect([launch.at - swing.at, impact.at - swing.at]).toEqual([10, 26]);
  });

  it.each([
    ["strikes two", { c: 11 }, ["impact", "damage", "damage", "land"]],
    ["strikes nobody", { b: 50 }, ["miss", "impact", "land"]],
  ])("that is a lob and %s has one impact, on the ground", async (_, units, types) => {
    const { run, frameOf, shown } = await fire(shot("lob", { splash: { radius: 2 } }), units);
    await run(2000);
    expect(frameOf("land").events.map(({ type }) => type)).toEqual(types);
    expect([frameOf("land").projectiles[2].progress, shown("impact")]).toMatchObject([1, [{ x: 10, y: 0 }]]);
  });

  it.each([
    ["nobody", {}, ["miss", "impact", "land"]],
    ["two units", { c: { x: 4, y: 1.5 }, d: { x: 4, y: -1.5 } }, ["impact", "damage", "damage", "land"]],
  ])("that bursts on a wall near %s has one impact, on the wall", async (_, units, types) => {
    const rocket = shot("straight", { splash: { radius: 3 } });
    const { run, frameOf, shown } = await fire(rocket, units, { options: { raycast: wallAt(5) } });
    await run(2000);
    expect(frameOf("land").events.map(({ type }) => type)).toEqual(types);
    expect(shown("impact")).toMatchObject([{ x: expect.closeTo(5), y: 0 }]);
  });

  it("that ends at a wall or loses its target has no impact", async () => {
    const walled = () => fire(shot("straight"), {}, { options: { raycast: wallAt(5) } });
    const lost = async () => {
      const f = await fire(shot("homing"));
      await f.run(500);
      f.combat.teleport("b", { x: 0, y: 30 });
      return f;
    };
    for (const start of [walled, lost]) {
      const { run, shown, frameOf, of } = await start();
      await run(2000);
      expect([shown("impact"), frameOf("land").projectiles[2]]).toMatchObject([
        [],
        { x: of("land")[0].x, y: 0 },
      ]);
    }
  });

  it.each([
    ["homing", {}],
    ["straight", {}],
    ["lob", { splash: { radius: 1 } }],
  ])("that is %s has its impact on time when its outcome is late", async (motion, more) => {
    const { run, connection, frameOf, shown, of } = await fire(shot(motion, more));
    await run(950);
    connection.stall(400);
    await run(1500);
    expect(frameOf("impact").time - of("damage")[0].at).toBeLessThan(17);
    expect([frameOf("impact").units.b.hp, frameOf("damage").units.b.hp, shown("impact").length]).toEqual([
      100, 80, 1,
    ]);
  });

  it("flies on if the hit that it seemed to make, while news was late, did not happen", async () => {
    const { combat, run, connection, view } = await fire(shot("straight"));
    await run(950);
    connection.stall(400);
    combat.unit("b").y = 5;
    await run(1000);
    expect([view.projectiles.get(2).x > 15, view.units.get("b").hp]).toEqual([true, 100]);
  });
});

describe("a shot that this client confirms", () => {
  const arrow = (motion = "straight", projectile = {}) => shot(motion, projectile, { authority: "client" });

  it.each(["homing", "straight"])(
    "(%s) is claimed on contact, and its result is shown once, a round trip later",
    async (motion) => {
      const { run, claims, contact, frameOf, shown, of } = await fire(
        arrow(motion),
        { ally: { x: 5, team: "a" } },
        { link: { oneWayMs: 75, jitterMs: 0 } },
      );
      await run(3000);
      expect(claims()).toEqual([{ projectile: 2, target: "b", at: of("launch")[0].at + 1000 }]);
      expect(frameOf("impact")).toBe(contact());
      expect(frameOf("damage").clock - contact().clock).toBeLessThanOrEqual(150 + 17);
      expect(shown("impact", "damage", "land").map(({ type }) => type)).toEqual(["impact", "damage", "land"]);
      expect(frameOf("damage").projectiles).toEqual({});
    },
  );

  it("hits a running target that it touches only between two ticks", async () => {
    const { combat, hooks, run, hp } = await fire(
      arrow(),
      { b: { x: 5.25, y: -10.5 } },
      { link: { oneWayMs: 75, jitterMs: 0 }, tickRate: 20 },
    );
    hooks.beforeStep = (ms) => (combat.unit("b").y += ms / 50);
    await run(2000);
    expect(hp("b")).toBe(80);
  });

  it("is claimed for `pierce + 1` targets, even in one frame", async () => {
    const { run, hp, claims } = await fire(arrow("straight", { pierce: 1, speed: 1000 }), {
      c: 11.6,
      d: 12.7,
    });
    await run(2000);
    expect([claims().map(({ target }) => target), hp("b"), hp("c"), hp("d")]).toEqual([
      ["b", "c"],
      80,
      80,
      100,
    ]);
  });

  it("flies on after a rejection, and may hit another", async () => {
    const { run, kill, hp, claims, view } = await fire(arrow(), { c: 20 }, { link: LINKS.mobile });
    await run(1100);
    kill("b");
    await run(600);
    expect(view.projectiles.size).toBe(1);
    await run(2000);
    expect([claims().map(({ target }) => target), hp("c")]).toEqual([["b", "c"], 80]);
  });

  it("is claimed again if the server, having hitched, finds it too early", async () => {
    const { run, pace, hp, claims } = await fire(arrow());
    await run(930);
    pace.serverSpeed = 0;
    await run(400);
    pace.serverSpeed = 1;
    await run(2000);
    expect([claims().length > 1, hp("b")]).toEqual([true, 80]);
  });

  it("follows the view's `hostile` option", async () => {
    const hostile = () => true;
    const { run, hp } = await fire(
      arrow(),
      { b: { x: 5, team: "a" } },
      { options: { hostile }, view: { hostile } },
    );
    await run(2000);
    expect(hp("b")).toBe(80);
  });

  it.each([
    ["changes team", ({ combat }) => (combat.unit("a").team = "b")],
    ["is removed", ({ combat }) => combat.remove("a")],
  ])("keeps the side that it was fired for when its shooter %s", async (_, change) => {
    for (const view of [{}, { hostile: (a, b) => a.team !== b.team }]) {
      const f = await fire(arrow(), { ally: { x: 5, team: "a" }, b: { x: 10.5, team: "b" } }, { view });
      await f.run(200);
      change(f);
      await f.run(2000);
      expect([f.shown("impact").map(({ target }) => target), f.hp("ally"), f.hp("b")]).toEqual([
        ["b"],
        100,
        80,
      ]);
    }
  });

  it("finds a giant among the small, and a unit much faster than itself", async () => {
    const giant = await fire(arrow(), { b: { x: 20, y: 99.9, radius: 100 }, c: { x: 3, y: 3, radius: 0 } });
    await giant.run(3000);
    const runner = await fire(arrow("straight", { speed: 0.5 }), { b: { x: 0.6, y: -300 } });
    runner.hooks.beforeStep = (ms) => (runner.combat.unit("b").y += ms / 4);
    await runner.run(2000);
    expect([giant.shown("impact"), runner.shown("impact")]).toMatchObject([
      [{ target: "b" }],
      [{ target: "b" }],
    ]);
  });

  it.each([0.1, 0.8, 4])("is claimed and accepted while combat time runs at %s", async (rate) => {
    const { run, pace, combat, hp } = await fire(arrow("straight", { speed: 100 }));
    pace.timeScale = rate;
    await run(2000 + 1000 / rate);
    combat.attack({ unit: "a", attack: "shot", target: "b" });
    await run(3000);
    expect(hp("b")).toBe(60);
  });

  it("with manual cues is claimed only on `land`, once", async () => {
    const { run, view, hooks, claims, hp, shown } = await fire(
      arrow(),
      { c: 5 },
      { view: { cues: "manual" } },
    );
    hooks.afterFrame = ({ projectiles }) => projectiles[2]?.x > 9.8 && view.land(2, "b");
    await run(2000);
    expect([claims().length, hp("b"), hp("c"), view.units.get("b").hp, shown("impact").length]).toEqual([
      1, 80, 100, 80, 1,
    ]);
  });

  it("is not claimed by another client, who still sees it land on time", async () => {
    const f = await watchedFight({ attacks: { shot: arrow() } }, { a: { owner: "them" }, b: 10.5 });
    const request = jest.spyOn(f.connection.room, "request");
    const { room } = await f.join("them", LINKS.lan);
    f.combat.attack({ unit: "a", attack: "shot", target: "b" });
    await f.run(1400);
    const at = f.of("launch")[0].at + 1000;
    expect([request.mock.calls, f.view.projectiles.size, f.shown("impact")]).toMatchObject([
      [],
      0,
      [{ at, target: "b" }],
    ]);
    room.send("combat:confirm", { projectile: 2, target: "b", at });
    await f.run(200);
    expect([f.view.units.get("b").hp, f.shown("impact").length]).toEqual([80, 1]);
  });
});
