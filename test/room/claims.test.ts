import { describe, expect, it } from "@jest/globals";
import { shot, wallAt } from "../support/fight.ts";
import { eventually, reasonOf, subscribe, useServer } from "../support/sockets.ts";

const { open } = useServer();

/** The client's unit fires along the x axis at 10 units a second, so it touches `b` at 1000. */
async function fired({ motion = "straight", projectile = {}, units = {}, ...options } = {}) {
  const attacks = { arrow: shot(motion, projectile, { authority: "client" }), plain: shot("straight") };
  const f = await open({ attacks, ...options }, { b: 10.5, aside: { x: 10.5, y: 5 }, ...units });
  const client = await f.join();
  f.spawn("a", { owner: client.sessionId, team: "a" });
  f.combat.attack({
    unit: "a",
    attack: "arrow",
    ...(motion === "homing" ? { target: "b" } : { point: { x: 100, y: 0 } }),
  });
  const claim = (fields, from = client) =>
    from.request("combat:confirm", { projectile: 2, target: "b", at: 1000, ...fields });
  return { ...f, client, claim, outcomes: () => f.lines("damage", "miss", "land") };
}

describe("a claim", () => {
  it.each(["straight", "homing"])(
    "for a %s shot deals its damage once, and gets the result after its events",
    async (motion) => {
      const { client, claim, until, hp, log, outcomes } = await fired({ motion });
      const { events } = await subscribe(client);
      until(1150);
      expect(outcomes()).toEqual([]);
      const answer = await claim({ amount: 9999 });
      expect(answer).toEqual({ amount: 20, hp: 80, killed: false, seq: log.at(-2).seq });
      expect(events()).toMatchObject([
        { type: "damage", at: 1150, impactAt: 1000, source: "a", projectile: 2 },
        { type: "land", at: 1150, impactAt: 1000, x: 10, y: 0, reason: "hit" },
      ]);

      until(3999);
      expect(await Promise.all([1, 2, 3, 4].map(() => claim()))).toEqual([answer, answer, answer, answer]);
      until(20_000);
      expect([hp("b"), outcomes().length]).toEqual([80, 2]);
    },
  );

  it("may be sent without `at`, and without asking for a reply", async () => {
    const { client, until, of } = await fired({ units: { b: { x: 10.5, hp: 5 } } });
    until(1020);
    client.send("combat:confirm", { projectile: 2, target: "b" });
    await eventually(() =>
      expect(of("damage", "death")).toMatchObject([{ impactAt: 1020 }, { killer: "a" }]),
    );
  });

  it("is checked against where a running target was: a shot that touches it only at 525 hits", async () => {
    const { combat, claim, until } = await fired({ units: { b: { x: 5.25, y: -52.5 } } });
    until(700, 50, (ms) => (combat.unit("b").y += ms / 10));
    expect([await reasonOf(claim({ at: 500 })), await reasonOf(claim({ at: 550 }))]).toEqual([
      "off-path",
      "off-path",
    ]);
    expect(await claim({ at: 525 })).toMatchObject({ amount: 20 });
  });

  it.each([
    [900, "accepted"],
    [899, "too-early"],
    [1200, "accepted"],
    [1201, "off-path"],
  ])("may be off by the target's radius plus 50 ms of flight: at %i it is %s", async (at, verdict) => {
    const { claim, until } = await fired();
    until(1300);
    expect(await reasonOf(claim({ at }))).toBe(verdict);
  });

  it("may name `pierce + 1` targets, in any order", async () => {
    const { claim, until, outcomes } = await fired({ projectile: { pierce: 1 }, units: { c: 5.5, d: 8.5 } });
    until(1100);
    await claim();
    await claim({ target: "c", at: 500 });
    expect(await reasonOf(claim({ target: "d", at: 800 }))).toBe("expired");
    expect(outcomes()).toEqual(["1100 damage b 20", "1100 damage c 20", "1100 land hit"]);
  });

  it("centres splash on its contact", async () => {
    const { claim, until, outcomes } = await fired({
      projectile: { splash: { radius: 2 } },
      units: { near: { x: 10, y: 2.4 }, late: { x: 14, y: 1 } },
    });
    until(1400);
    await claim();
    expect(outcomes()).toEqual(["1400 damage b 20", "1400 damage near 20", "1400 land hit"]);
  });

  it("that the target dodges is accepted, and uses the shot up", async () => {
    const { claim, until, outcomes } = await fired({ formula: () => ({ miss: "dodged" }) });
    until(1000);
    expect(await claim()).toMatchObject({ amount: 0, hp: 100, killed: false });
    expect(outcomes()).toEqual(["1000 miss b dodged", "1000 land hit"]);
  });
});

describe("a claim is rejected, and changes nothing", () => {
  const fireOther = ({ combat }) => combat.attack({ unit: "a", attack: "plain", point: { x: 0, y: 9 } });

  it.each(
    [
      ["unknown-projectile", "with a forged id", { projectile: 99 }],
      ["unknown-projectile", "with a swing's id", { projectile: 1 }],
      ["unknown-projectile", "for a shot that the server flies", { projectile: 4 }, fireOther],
      ["invalid-target", "for no unit", { target: "nobody" }],
      ["invalid-target", "for the shooter", { target: "a", at: 150 }],
      ["invalid-target", "for an ally", { target: "ally", at: 500 }],
      ["invalid-target", "for the dead", { target: "c", at: 500 }, ({ kill }) => kill("c")],
      [
        "invalid-target",
        "across a death",
        { target: "c", at: 500 },
        ({ kill, combat }) => kill("c") && combat.revive("c"),
      ],
      [
        "invalid-target",
        "across a teleport",
        { target: "c", at: 500 },
        ({ combat }) => combat.teleport("c", { x: 5.5, y: 0 }),
      ],
      [
        "invalid-target",
        "for a new unit with an old id",
        { target: "c", at: 500 },
        ({ combat, spawn }) => combat.remove("c") && spawn("c", 5.5),
      ],
      ["too-early", "before the shot gets there", { at: 500 }],
      ["too-early", "in the future", { target: "far", at: 2000 }],
      ["off-path", "for a target beside the path", { target: "aside" }],
      ["off-path", "for a target behind the shooter", { target: "behind", at: 150 }],
      ["expired", "further back than `maxRewindMs`", { target: "close", at: 99 }],
    ].map(([reason, when, fields, prepare]) => ({ reason, when, fields, prepare })),
  )("as $reason $when", async ({ reason, fields, prepare }) => {
    const f = await fired({
      units: { ally: { x: 5.5, team: "a" }, c: 5.5, far: 20.5, behind: -3, close: 1.5 },
    });
    f.until(1100);
    prepare?.(f);
    const before = f.combat.state.toJSON();
    expect(await reasonOf(f.claim(fields))).toBe(reason);
    expect(f.combat.state.toJSON()).toEqual(before);
    expect(await f.claim()).toMatchObject({ amount: 20 });
  });

  it("as not-owner from another client, even after it was accepted", async () => {
    const { join, claim, until } = await fired();
    const other = await join();
    until(1000);
    expect([
      await reasonOf(claim({}, other)),
      await reasonOf(claim()),
      await reasonOf(claim({}, other)),
    ]).toEqual(["not-owner", "accepted", "not-owner"]);
  });

  it("as too-early from more than 50 ms in the future, even if the shot is touching now", async () => {
    const { claim, until } = await fired();
    until(1000);
    expect([await reasonOf(claim({ at: 1051 })), await reasonOf(claim({ at: 1050 }))]).toEqual([
      "too-early",
      "accepted",
    ]);
  });

  it("as too-early from before the launch", async () => {
    const { claim } = await fired({ units: { b: 0.6 } });
    expect([await reasonOf(claim({ at: -1 })), await reasonOf(claim({ at: 0 }))]).toEqual([
      "too-early",
      "accepted",
    ]);
  });

  it.each([8, 9.9])("as blocked behind a wall at %s", async (x) => {
    const { claim, until } = await fired({ raycast: wallAt(x) });
    until(1100);
    expect([await reasonOf(claim()), await reasonOf(claim({ at: 980 }))]).toEqual(["blocked", "blocked"]);
  });

  it("as expired for a target that walks to where the shot ended", async () => {
    const { combat, claim, until } = await fired();
    until(3200);
    combat.unit("b").x = 30.5;
    until(3500);
    expect(await reasonOf(claim({ at: 3400 }))).toBe("expired");
  });

  it("as invalid-target for a homing shot at another unit, or one that has lost its target", async () => {
    const { combat, claim, until } = await fired({ motion: "homing", units: { c: 5.5 } });
    until(1000);
    expect(await reasonOf(claim({ target: "c", at: 500 }))).toBe("invalid-target");
    combat.teleport("b", { x: 10.5, y: 0 });
    expect(await reasonOf(claim())).toBe("invalid-target");
  });

  it("as rate-limited in a flood", async () => {
    const { claim } = await fired({ limits: { messagesPerSecond: 2 } });
    expect(await Promise.all([1, 2, 3].map(() => reasonOf(claim())))).toEqual([
      "too-early",
      "too-early",
      "rate-limited",
    ]);
  });
});

describe("a client's shot", () => {
  it("that nobody confirms ends as a miss, `maxRewindMs` after its flight", async () => {
    const { combat, claim, until, outcomes } = await fired({ maxRewindMs: 300 });
    until(4000);
    expect(outcomes()).toEqual(["3350 miss unconfirmed", "3350 land unconfirmed"]);
    expect([await reasonOf(claim()), combat.state.projectiles.size]).toEqual(["expired", 0]);
    until(9000);
    expect(await reasonOf(claim())).toBe("unknown-projectile");
  });

  it("is flown by the server if its owner is not connected", async () => {
    const { combat, spawn, until, hp, of } = await fired();
    spawn("npc", { x: 10.5, y: 9, owner: "the-ai" });
    combat.attack({ unit: "npc", attack: "arrow", target: "aside" });
    until(1000);
    expect([hp("aside"), of("launch")[1].claimant]).toEqual([80, undefined]);
  });

  it.each([
    [500, 1000],
    [1300, 1300],
  ])("is flown by the server if its owner leaves at %i, and hits at %i", async (leftAt, hitAt) => {
    const { client, until, of, outcomes } = await fired();
    until(leftAt);
    await client.leave();
    await eventually(() => expect(of("remove")).toHaveLength(1));
    until(9000);
    expect(outcomes()).toEqual([`${hitAt} damage b 20`, `${hitAt} land hit`]);
  });
});
