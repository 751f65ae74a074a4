import { describe, expect, it } from "@jest/globals";
import { shot, wallAt } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";

const statuses = { immune: { durationMs: 400, invulnerable: true } };

describe.each(["server", "client"])("under the %s's authority", (authority) => {
  async function fire(projectile, units, options) {
    const f = await watchedFight(
      { attacks: { x: shot("straight", projectile, { authority }) }, statuses, ...options },
      { a: { owner: "me", team: "red" }, ...units },
    );
    f.combat.attack({ unit: "a", attack: "x", point: { x: 9, y: 0 } });
    const firedAt = f.combat.now;
    /** Runs `act` in the first step at least `ms` after the launch. */
    const after = (ms, act) => {
      f.hooks.beforeStep = () => {
        if (f.combat.now < firedAt + ms) return;
        f.hooks.beforeStep = () => {};
        act();
      };
    };
    return { ...f, firedAt, after };
  }

  it("a rocket bursts on a wall, in the frame of its impact", async () => {
    const f = await fire({ splash: { radius: 3 } }, { b: { x: 4, y: 1.5 } }, { raycast: wallAt(5) });
    await f.run(3000);
    expect([f.hp("b"), f.of("land")]).toMatchObject([80, [{ at: f.firedAt + 500, reason: "blocked" }]]);
    expect(f.frameOf("impact").units.b.hp).toBe(80);
  });

  it("a rocket that pierces a unit goes on to burst on a wall", async () => {
    const f = await fire(
      { pierce: 1, splash: { radius: 1 } },
      { b: 2, c: { x: 4.5, y: 1 } },
      { raycast: wallAt(5) },
    );
    await f.run(3000);
    expect([f.hp("b"), f.hp("c"), f.of("land")]).toMatchObject([80, 80, [{ reason: "blocked" }]]);
  });

  it("a unit just before a wall is struck, and the wall is not", async () => {
    const f = await fire({ splash: { radius: 1 } }, { b: 4.5 }, { raycast: wallAt(5) });
    await f.run(3000);
    expect([f.hp("b"), f.of("land")]).toMatchObject([80, [{ reason: "hit" }]]);
  });

  it("nothing is hit through a wall, or behind the shooter", async () => {
    const f = await fire({ radius: 0.5 }, { b: 5.75, behind: -0.9 }, { raycast: wallAt(5) });
    await f.run(3000);
    expect([f.of("damage"), f.of("land")]).toMatchObject([[], [{ reason: "blocked" }]]);
  });

  it("a shot keeps its side when its shooter changes teams", async () => {
    const f = await fire({}, { mate: { x: 4, team: "red" }, foe: { x: 8, team: "blue" } });
    f.after(100, () => (f.combat.unit("a").team = "blue"));
    await f.run(3000);
    expect([f.hp("mate"), f.hp("foe"), f.shown("impact")]).toMatchObject([100, 80, [{ target: "foe" }]]);
  });

  it.each([
    ["covers the contact but not the claim", 630, 100],
    ["covers the claim but not the contact", 1010, 80],
  ])("an invulnerability that %s is judged at the contact", async (_, fromMs, hp) => {
    const f = await fire({}, { b: 10.5 });
    f.after(fromMs, () => f.combat.applyStatus({ target: "b", status: "immune" }));
    await f.run(3000);
    expect(f.hp("b")).toBe(hp);
  });

  it("splash reaches units where they were at the contact", async () => {
    const f = await fire(
      { splash: { radius: 2 } },
      { b: 10.5, leaver: { x: 10, y: 2 }, comer: { x: 10, y: -9 } },
    );
    f.after(1010, () => {
      f.combat.unit("leaver").y = 9;
      f.combat.unit("comer").y = -2;
    });
    await f.run(3000);
    expect([f.hp("leaver"), f.hp("comer")]).toEqual([80, 100]);
  });
});

describe("a claim on a shot that flies 1,000 units a second", () => {
  it.each([
    ["on the path", { x: 20, y: 0 }, "accepted"],
    ["a radius short of touching", { x: 20, y: 1 }, "accepted"],
    ["further to the side", { x: 20, y: 1.01 }, "off-path"],
    ["behind the shooter", { x: -0.9, y: 0 }, "off-path"],
    ["beyond the end of the flight", { x: 31.6, y: 0 }, "off-path"],
  ])("for a unit %s is %j", async (_, b, verdict) => {
    const attacks = { x: shot("straight", { speed: 1000 }, { authority: "client" }) };
    const f = await watchedFight({ attacks }, { a: { owner: "me" }, b }, { view: { cues: "manual" } });
    f.combat.attack({ unit: "a", attack: "x", point: { x: 9, y: 0 } });
    const claim = { projectile: f.of("launch")[0].id, target: "b", at: f.combat.now };
    const answer = f.connection.room.request("combat:confirm", claim).then(
      () => "accepted",
      ({ reason }) => reason,
    );
    await f.run(200);
    expect(await answer).toBe(verdict);
  });
});
