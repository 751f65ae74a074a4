import { describe, expect, it } from "@jest/globals";
import { blow, hitscan, spell } from "../support/trial.ts";
import { shot } from "../support/fight.ts";
import { unsteppedRoom } from "../support/simulated.ts";

/** The client "me" owns "a". It has no view, so it claims nothing by itself. The time is 1000. */
async function owner(attacks, options = {}) {
  const f = await unsteppedRoom({ attacks, maxBackdateMs: 300, ...options }, { a: { owner: "me" }, b: 5.5 });
  f.until(1000);
  /** Gives "accepted", or the reason of the refusal. */
  const ask = (type, payload = {}) =>
    f.client.request(`combat:${type}`, payload).then(
      () => "accepted",
      (error) => error.reason ?? Promise.reject(error),
    );
  return { ...f, ask };
}

const bow = hitscan({}, { charge: { maxMs: 1000, damage: 3 }, ammo: { size: 3, reloadMs: 500 } });

describe("a client", () => {
  it("turns and releases a charge, at the time that it names", async () => {
    const { ask, until, lines, of } = await owner({ bow });
    expect(await ask("release")).toBe("no-swing");
    await ask("attack", { attack: "bow", angle: 2 });
    await ask("aim", { target: "b", key: 1 });
    until(1700);
    await ask("release", { at: 1500, key: 2 });
    expect(of("aim", "release")).toMatchObject([{ key: 1 }, { key: 2, startAt: 1500, charge: 0.5 }]);
    expect(lines("damage")).toEqual(["1700 damage b 40"]);
  });

  it("reloads, at the time that it names", async () => {
    const { ask, until, of } = await owner({ bow });
    expect(await ask("reload", { attack: "bow" })).toBe("no-reload");
    await ask("attack", { attack: "bow", angle: 0 });
    await ask("release");
    until(2500);
    await ask("reload", { attack: "bow", at: 2300, key: 3 });
    expect(of("reload")).toMatchObject([{ startAt: 2300, endAt: 2800, key: 3 }]);
  });

  it.each([
    ["aim", { angle: 0 }],
    ["release", {}],
    ["reload", { attack: "bow" }],
  ])("may %s only its own unit, by a well-formed message, if clients give orders", async (type, payload) => {
    const open = await owner({ bow });
    expect(await open.ask(type, { ...payload, unit: "b" })).toBe("not-owner");
    expect(await open.ask(type, { ...payload, at: "now" })).toBe("invalid-message");
    const closed = await owner({ bow }, { clientOrders: false });
    expect(await closed.ask(type, payload)).toBe("orders-disabled");
  });
});

describe("a client-confirmed shot", () => {
  async function fired(onUnconfirmed) {
    const f = await owner({ arrow: shot("straight", {}, { authority: "client", onUnconfirmed }) });
    await f.ask("attack", { attack: "arrow", angle: 0 });
    return {
      ...f,
      claim: () => f.ask("confirm", { projectile: f.of("launch")[0].id, target: "b", at: 1500 }),
    };
  }

  it.each([
    ["miss", 100, "unconfirmed"],
    ["fly", 80, "hit"],
  ])("that nobody claims, with onUnconfirmed %s, leaves %i HP", async (policy, left, reason) => {
    const { until, hp, of } = await fired(policy);
    until(9000);
    expect([hp("b"), of("land")]).toMatchObject([left, [{ reason }]]);
  });

  it("that flies on the server waits for its claim, and then hits only once", async () => {
    const { until, claim, lines } = await fired("fly");
    until(1800);
    expect(await claim()).toBe("accepted");
    until(9000);
    expect(lines("damage")).toEqual(["1800 damage b 20"]);
  });

  it("that the server has resolved is not dealt again by a late claim", async () => {
    const { until, claim, hp } = await fired("fly");
    until(2600);
    expect(hp("b")).toBe(80);
    await claim();
    expect(hp("b")).toBe(80);
  });
});

describe("when the state is replaced by a copy", () => {
  it("ammo and guards are kept, and no zone is left behind", async () => {
    const zone = { radius: 1, durationMs: 1000, everyMs: 500, damage: 1 };
    const attacks = {
      mine: { ...spell, zone, ammo: { size: 3, reloadMs: 500 } },
      poke: { ...blow, range: 9 },
    };
    const statuses = { block: { durationMs: Infinity, guard: { arcDegrees: 90, reduction: 0.5 } } };
    const { room, combat, until, of } = await owner(attacks, { statuses });
    combat.aim("b", { target: "a" });
    combat.applyStatus({ target: "b", status: "block" });
    combat.attack({ unit: "a", attack: "mine", point: { x: 0, y: 5 } });
    until(1200);
    room.state.combat = room.state.combat.clone();
    until(1300);
    combat.attack({ unit: "a", attack: "poke", target: "b" });
    until(3000);
    expect(of("damage")).toMatchObject([{ amount: 5, guarded: true }]);
    expect([combat.cooldown("a", "mine").ammo, room.state.combat.zones?.size ?? 0]).toEqual([2, 0]);
  });
});
