import { describe, expect, it } from "@jest/globals";
import { shot } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { watchedFight } from "../support/watched-fight.ts";

/** The client's unit shoots along the x axis at 10 units a second, so it touches `b` a second later. */
async function shoot({ motion = "straight", attack, projectile, options, units, ...setup } = {}) {
  const f = await watchedFight(
    { attacks: { arrow: shot(motion, projectile, { authority: "client", ...attack }) }, ...options },
    { a: { owner: "me", team: "red" }, b: 10.5, ...units },
    setup,
  );
  const fire = () =>
    f.combat.attack({
      unit: "a",
      attack: "arrow",
      ...(motion === "homing" ? { target: "b" } : { angle: 0 }),
    });
  return { ...f, fire, ends: () => f.of("land").map(({ reason }) => reason) };
}

describe.each(["straight", "homing"])("a %s shot that nobody claims", (motion) => {
  it.each([
    [undefined, 80, "hit"],
    ["fly", 80, "hit"],
    ["miss", 100, "unconfirmed"],
  ])("in a hidden tab, with `onUnconfirmed` %s, leaves %i HP", async (onUnconfirmed, hp, reason) => {
    const f = await shoot({ motion, attack: { onUnconfirmed } });
    f.fire();
    await f.run(600);
    f.hooks.isHidden = true;
    await f.run(12_000);
    expect([f.hp("b"), f.ends()]).toEqual([hp, [reason]]);
  });

  it.each([
    [undefined, "broadband", 100, "unconfirmed"],
    [undefined, "mobile", 100, "unconfirmed"],
    ["fly", "broadband", 80, "hit"],
  ])(
    "though the view watched, with `onUnconfirmed` %s on %s, leaves %i HP",
    async (onUnconfirmed, link, hp, reason) => {
      const view = { cues: "manual", maxHoldMs: 100 };
      const f = await shoot({ motion, attack: { onUnconfirmed }, link: LINKS[link], view });
      f.fire();
      await f.run(12_000);
      expect([f.hp("b"), f.ends()]).toEqual([hp, [reason]]);
    },
  );

  it("hits once if the link stalls, or the tab is hidden only for a moment", async () => {
    for (const ms of [400, 900, 3000]) {
      for (const upset of ["stall", "hide"]) {
        const f = await shoot({ motion });
        f.fire();
        await f.run(900);
        if (upset === "stall") f.connection.stall(ms);
        f.hooks.isHidden = upset === "hide";
        await f.run(ms);
        f.hooks.isHidden = false;
        await f.run(3000);
        expect([upset, ms, f.hp("b"), f.view.units.get("b").hp]).toEqual([upset, ms, 80, 80]);
      }
    }
  });

  it("hits when the view is disposed of in mid-flight", async () => {
    const f = await shoot({ motion });
    f.fire();
    await f.run(500);
    f.view.dispose();
    await f.run(3000);
    expect(f.hp("b")).toBe(80);
  });
});

it("spares the unit that the view watched it pass, and strikes the one that it met in a hidden tab", async () => {
  const f = await shoot({ units: { near: 3 }, view: { cues: "manual" } });
  f.fire();
  await f.run(800);
  f.hooks.isHidden = true;
  await f.run(3000);
  expect([f.hp("near"), f.hp("b")]).toEqual([100, 80]);
});

describe("under fog, a client-confirmed shot", () => {
  const canSee = (_viewer, target) => target.id !== "spy";

  it("strikes a unit beyond sight, on time", async () => {
    const f = await shoot({ options: { vision: { radius: 5 } } });
    f.fire();
    await f.run(1500);
    const [{ at, impactAt }] = f.of("damage");
    expect([f.hp("b"), at]).toEqual([80, impactAt]);
  });

  it("strikes a unit that is lost from sight between the contact and the next frame", async () => {
    const hps = [];
    for (let i = 0; i < 10; i++) {
      const vision = { radius: 20, canSee: (_viewer, target) => target.kind !== "hidden" };
      const f = await shoot({ options: { vision }, units: { b: 10 + i / 10 }, fps: 8 });
      f.fire();
      await f.run(900);
      f.combat.unit("b").kind = "hidden";
      await f.run(3000);
      hps.push(f.hp("b"));
    }
    expect(hps).toEqual(Array(10).fill(80));
  });

  it("is stopped by a hidden unit in front of the one that the view claims", async () => {
    const f = await shoot({ options: { vision: { radius: 20, canSee } }, units: { spy: 9 } });
    f.fire();
    await f.run(3000);
    expect([f.hp("spy"), f.hp("b")]).toEqual([80, 100]);
  });

  it("spares a hidden unit behind the one that the view claims", async () => {
    const f = await shoot({ options: { vision: { radius: 20, canSee } }, units: { spy: 11 } });
    f.fire();
    await f.run(3000);
    expect([f.hp("b"), f.hp("spy")]).toEqual([80, 100]);
  });
});

it("hits a teammate whom only the server's `hostile` hook knows for a foe, and draws no impact on a friend", async () => {
  const f = await shoot({
    options: { hostile: (_a, b) => b.kind === "traitor" },
    units: { friend: { x: 5, team: "red" }, b: { x: 10.5, team: "red", kind: "traitor" } },
  });
  f.fire();
  await f.run(1500);
  expect([f.hp("friend"), f.hp("b"), f.shown("impact")]).toMatchObject([100, 80, [{ target: "b" }]]);
});

describe.each([0.25, 1, 4])("while combat time runs at %s, `maxRewindMs`", (rate) => {
  it.each([
    [600, "accepted"],
    [1400, "expired"],
  ])("makes a claim that is %i real ms old %s", async (ageMs, verdict) => {
    const f = await shoot({ attack: { onUnconfirmed: "miss" }, link: LINKS.lan, view: { cues: "manual" } });
    f.pace.timeScale = rate;
    await f.run(2000);
    f.fire();
    const { id, at } = f.of("launch")[0];
    await f.run(1000 / rate + ageMs);
    const answer = f.connection.room
      .request("combat:confirm", { projectile: id, target: "b", at: at + 1000 })
      .then(
        () => "accepted",
        ({ reason }) => reason,
      );
    await f.run(100);
    expect(await answer).toBe(verdict);
  });
});
