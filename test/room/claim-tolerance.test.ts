import { describe, expect, it } from "@jest/globals";
import { shot, wallAt } from "../support/fight.ts";
import { unsteppedRoom } from "../support/simulated.ts";

// The figures of "What a modified client can still do" in docs/reference/claims.md.

/** A shot of range 100 leaves (0, 0) along the x axis at time 0. `claim` names "b", whatever the truth. */
async function fired(projectile, b, options = {}) {
  const attacks = { x: shot("straight", projectile, { authority: "client", range: 100 }) };
  const statuses = { immune: { durationMs: 400, invulnerable: true } };
  const f = await unsteppedRoom({ attacks, statuses, ...options }, { a: { owner: "me" }, b });
  f.combat.attack({ unit: "a", attack: "x", ...(projectile.motion ? { target: "b" } : { angle: 0 }) });
  const claim = (at) =>
    f.client.request("combat:confirm", { projectile: f.of("launch")[0].id, target: "b", at }).then(
      () => "accepted",
      ({ reason }) => reason,
    );
  return { ...f, claim };
}

/** The answer to a claim for time `at` that arrives at time `now`. */
async function answer(projectile, b, at, now = at, options = {}) {
  const f = await fired(projectile, b, options);
  f.until(now, 500);
  return f.claim(at);
}

/** The last value on the way from `accepted` to `rejected` for which a claim is accepted, to two decimals. */
async function limit(accepted, rejected, answerFor) {
  expect(await answerFor(accepted)).toBe("accepted");
  expect(await answerFor(rejected)).not.toBe("accepted");
  while (Math.abs(accepted - rejected) > 0.002) {
    const middle = (accepted + rejected) / 2;
    if ((await answerFor(middle)) === "accepted") accepted = middle;
    else rejected = middle;
  }
  return Math.round(accepted * 100) / 100 + 0;
}

describe.each([
  { speed: 10, along: 1 },
  { speed: 40, along: 2.5 },
  { speed: 500, along: 25.5 },
])("a claim on a shot of speed $speed, for a unit of radius 0.5", ({ speed, along }) => {
  const halfwayAt = (50 / speed) * 1000;
  const halfway = (b) => answer({ speed }, b, halfwayAt);

  it("may be 0.5 short of touching to the side of the path", async () => {
    expect(await limit(0.5, 60, (y) => halfway({ x: 50, y }))).toBe(0.5 + 0.5);
  });

  it(`may be ${along} short of touching along the path, before or after the tip`, async () => {
    expect(await limit(0, 45, (gap) => halfway({ x: 50.5 + gap }))).toBe(along);
    expect(await limit(0, 45, (gap) => halfway({ x: 49.5 - gap }))).toBe(along);
  });

  it("may be 0.5 short of touching past the end of the flight", async () => {
    const endAt = Math.ceil((100.5 / speed) * 1000);
    expect(await limit(0, 60, (gap) => answer({ speed }, { x: 101 + gap }, endAt + 40))).toBe(0.5);
  });

  it("reaches no unit whose centre is behind the shooter's", async () => {
    expect(await limit(0.5, -60, (x) => answer({ speed }, { x }, 0))).toBe(0);
  });

  it("reaches no unit behind a wall", async () => {
    expect(await answer({ speed }, { x: 50.6 }, halfwayAt, halfwayAt, { raycast: wallAt(50) })).toBe(
      "blocked",
    );
  });
});

it("the tolerance to the side is the target's radius, whatever the shot's", async () => {
  const aside = (y) => answer({ radius: 0.25 }, { x: 10, y, radius: 2 }, 1000);
  expect(await limit(0, 60, aside)).toBe(0.25 + 2 + 2);
});

describe.each([
  { speed: 10, early: 100, late: 200 },
  { speed: 40, early: 62, late: 87 },
  { speed: 500, early: 51, late: 53 },
])("the time of a claim on a shot of speed $speed", ({ speed, early, late }) => {
  // The true contact is at 1000 ms, or at 100 for the shot that is spent by then.
  const contactAt = speed > 100 ? 100 : 1000;
  const b = { x: (speed * contactAt) / 1000 + 0.5 };

  it(`may be from ${early} ms before the contact to ${late} ms after it`, async () => {
    const answers = [];
    for (const ms of [-early - 1, -early, late, late + 1])
      answers.push(await answer({ speed }, b, contactAt + ms));
    expect(answers).toEqual(["too-early", "accepted", "accepted", "off-path"]);
  });

  it.each([
    [late, 80],
    [late + 1, 100],
  ])("against an invulnerability that ends %d ms after the contact, can leave %d HP", async (ms, hp) => {
    const f = await fired({ speed }, b, {
      statuses: { immune: { durationMs: contactAt + ms, invulnerable: true } },
    });
    f.combat.applyStatus({ target: "b", status: "immune" });
    f.until(contactAt + 500);
    await f.claim(contactAt + ms);
    expect(f.hp("b")).toBe(hp);
  });

  it.each([
    [early - 1, 80],
    [early, 100],
  ])("against an invulnerability that starts %d ms before the contact, can leave %d HP", async (ms, hp) => {
    const f = await fired({ speed }, b);
    f.until(contactAt - ms);
    f.combat.applyStatus({ target: "b", status: "immune" });
    f.until(contactAt + 100);
    await f.claim(contactAt - ms - 1);
    expect(f.hp("b")).toBe(hp);
  });
});

describe("a claim on a homing shot, which touches its target at 1000 ms and lives until 5000", () => {
  const homing = { motion: "homing", lifetimeMs: 5000 };

  it("may be 100 ms early, and counts as at most 50 ms late whatever time it names", async () => {
    const answers = [];
    for (const at of [899, 900, 2050, 2051]) answers.push(await answer(homing, 10.5, at));
    expect(answers).toEqual(["too-early", "accepted", "accepted", "expired"]);
    const f = await fired(homing, 10.5);
    f.until(1900);
    await f.claim(1900);
    expect(f.of("damage")).toMatchObject([{ impactAt: 1050 }]);
  });
});

it("a claim on a straight shot may be held for maxRewindMs", async () => {
  expect([await answer({}, 10.5, 1000, 2000), await answer({}, 10.5, 1000, 2001)]).toEqual([
    "accepted",
    "expired",
  ]);
});
