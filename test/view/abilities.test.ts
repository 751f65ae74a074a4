import { describe, expect, it } from "@jest/globals";
import { CombatView } from "colyseus-combat/client";
import { WITH_ABILITIES } from "../support/abilities.ts";
import { LINKS } from "../../src/testing/links.ts";
import { film, watchedFight } from "../support/watched-fight.ts";

const watch = (units, view = {}) => watchedFight(WITH_ABILITIES, { a: 0, ...units }, { view, warmUpMs: 400 });
const has = (frame, type, fields = {}) =>
  frame.events.some(
    (event) => event.type === type && Object.entries(fields).every(([key, value]) => event[key] === value),
  );

/** The frames in which a unit's HP changes. Each must have an `impact` on it. */
function blowsOn(f, target) {
  const frames = f.frames.filter(
    ({ units }, i) => i > 0 && units[target].hp !== f.frames[i - 1].units[target].hp,
  );
  for (const frame of frames) expect(has(frame, "impact", { target })).toBe(true);
  return frames;
}

describe("a spectator", () => {
  it("sees a cast with no amount land with its status, whose timer starts then", async () => {
    const f = await watch({ b: 3 });
    f.combat.attack({ unit: "a", attack: "hex", target: "b" });
    await f.run(400);
    const frame = f.frameOf("hit");
    const [{ at, until }] = f.of("status");
    expect(has(frame, "impact", { target: "b" })).toBe(true);
    expect(frame.units.b).toMatchObject({ hp: 100, statuses: { stun: { since: at, until } } });
  });

  it("sees a zone begin with its cast, and each tick with its HP", async () => {
    const f = await watch({ b: 4 });
    f.combat.attack({ unit: "a", attack: "flames", point: { x: 4, y: 1 } });
    await f.run(1400);
    const [{ id }] = f.of("zone");
    expect(has(f.frameOf("zone"), "impact", { x: 4, y: 1, target: undefined })).toBe(true);
    const ticks = blowsOn(f, "b").map(({ zones }) => Math.round(zones[id].progress * 3));
    expect(ticks).toEqual([1, 2, 3]);
    expect(f.frames.filter(({ zones }) => zones[id]).at(-1)).toBe(f.frameOf("zoneEnd"));
  });

  it("sees an aura stay on its unit", async () => {
    const f = await watch({});
    f.hooks.beforeStep = () => (f.combat.unit("a").x += 0.1);
    f.combat.attack({ unit: "a", attack: "aura" });
    await f.run(800);
    const { zones, units } = f.frames.at(-1);
    expect(units.a.x).toBeGreaterThan(1);
    expect(Object.values(zones)).toMatchObject([{ follows: "a", x: units.a.x }]);
  });

  it("sees each jump of a chain leave in the frame of the hit before", async () => {
    const f = await watch({ b: 3, c: 6, d: 9 });
    f.combat.attack({ unit: "a", attack: "lightning", target: "b" });
    await f.run(800);
    expect(blowsOn(f, "b")).toEqual([f.frameOf("launch", { jump: 1 })]);
    expect(blowsOn(f, "c")).toEqual([f.frameOf("launch", { jump: 2 })]);
    expect(blowsOn(f, "d")).toHaveLength(1);
  });

  it("sees a beam end at what it strikes, turn, and recover when it is released", async () => {
    const f = await watch({ b: 4 });
    f.combat.attack({ unit: "a", attack: "beam", angle: 0 });
    await f.run(400);
    f.combat.aim("a", { angle: 1 });
    await f.run(300);
    f.combat.release("a");
    await f.run(400);
    expect(f.frameOf("swing").units.a.swing).toMatchObject({ channel: true, beam: 0 });
    const ticks = blowsOn(f, "b");
    expect(ticks).toHaveLength(f.of("damage").length);
    for (const { units } of ticks) expect(units.a.swing.beam).toBeCloseTo(3.5);
    expect(f.frameOf("miss").units.a.swing).toMatchObject({ angle: 1, beam: expect.closeTo(8.5) });
    expect(f.frameOf("cancel").units.a.swing.released).toBe(true);
    const last = f.frames.findLast(({ units }) => units.a.swing);
    expect(last.units.a.swing.beam).toBe(0);
    expect(last).toBe(f.frames.find(({ time }) => time >= f.of("cancel")[0].endAt));
  });

  it("sees a beam stay on a target that has moved and then died", async () => {
    const f = await watch({ b: 4 });
    f.combat.attack({ unit: "a", attack: "beam", target: "b" });
    await f.run(150);
    f.combat.unit("b").y = 4;
    await f.run(300);
    f.combat.damage({ target: "b", amount: 1000 });
    await f.run(300);
    const { a, b } = f.frames.at(-1).units;
    expect(b.alive).toBe(false);
    expect(a.swing.angle).toBeCloseTo(Math.PI / 4);
    const { point } = f.of("miss").at(-1);
    expect(Math.atan2(point.y, point.x)).toBeCloseTo(a.swing.angle);
  });

  it("sees a beam turn in the very frame in which its target teleports", async () => {
    const f = await watch({ b: 4 });
    f.combat.attack({ unit: "a", attack: "beam", target: "b" });
    await f.run(150);
    f.combat.teleport("b", { x: 0, y: 4 });
    await f.run(300);
    expect(f.frameOf("teleport").units.a.swing.angle).toBeCloseTo(Math.PI / 2);
  });

  it("sees a beam regain its full length when its end goes into the fog", async () => {
    const f = await watchedFight({ ...WITH_ABILITIES, vision: { radius: 5 } }, { a: { owner: "me" }, b: 4 });
    f.combat.attack({ unit: "a", attack: "beam", angle: 0 });
    await f.run(400);
    expect(f.view.units.get("a").swing.beam).toBeCloseTo(3.5);
    f.combat.aim("a", { angle: 1 });
    await f.run(400);
    expect(f.view.units.get("a").swing.beam).toBeCloseTo(8.5);
  });

  it("sees a charge grow, and its hit frame move to the release", async () => {
    const f = await watch({ b: 9 });
    f.combat.attack({ unit: "a", attack: "bow", target: "b" });
    await f.run(400);
    f.combat.release("a");
    await f.run(500);
    const [[{ at }], [{ charge, hitAt }]] = [f.of("swing"), f.of("release")];
    expect(f.frameOf("swing").units.a.swing).toMatchObject({ charge: 0, hitMs: [1550] });
    expect(f.frameOf("launch").units.a.swing).toMatchObject({
      charge,
      released: true,
      hitMs: [hitAt[0] - at],
    });
  });

  it("sees a guard face its aim, and a parry stun in its own frame", async () => {
    const f = await watch({ b: 2 });
    f.combat.attack({ unit: "a", attack: "parry", angle: 0.5 });
    f.combat.attack({ unit: "b", attack: "shove", target: "a" });
    await f.run(300);
    f.combat.aim("a", { angle: 2 });
    await f.run(250);
    const { units } = f.frameOf("miss", { reason: "parried" });
    expect([units.a.statuses.parry.angle, "stun" in units.b.statuses]).toEqual([0.5, true]);
    expect(f.frameOf("aim").units.a.statuses.parry.angle).toBe(2);
  });

  it.each([0, 17, 34])("sees a knockback start in the frame of its blow, %i ms into a patch", async (ms) => {
    const f = await watch({ b: 2 });
    await f.run(ms);
    f.combat.attack({ unit: "a", attack: "shove", target: "b" });
    await f.run(600);
    expect(blowsOn(f, "b")).toEqual([f.frames.find(({ units }) => units.b.x > 2)]);
    expect(f.view.units.get("b").x).toBeCloseTo(4);
  });

  it("sees a blow and a shot from `fire`, with no swing", async () => {
    const f = await watch({ b: 5, c: 9 });
    f.combat.fire({ attack: "shove", from: { x: 4, y: 0 }, target: "b" });
    f.combat.fire({ attack: "pistol", from: { x: 12, y: 0 }, target: "c" });
    await f.run(500);
    expect([blowsOn(f, "b").length, blowsOn(f, "c").length]).toEqual([1, 1]);
    expect(f.shown("impact").map(({ swing }) => swing)).toEqual([undefined, undefined]);
  });

  it("gets a score and an announcement with the kill, even one that waits for its cue", async () => {
    const f = await watch({ b: { x: 2, hp: 5 } }, { cues: "manual", fields: ["score"] });
    f.combat.on("death", () => {
      f.combat.unit("a").score++;
      f.combat.announce({ name: "first-blood" });
    });
    f.combat.attack({ unit: "a", attack: "shove", target: "b" });
    await f.run(1000);
    const kill = f.frameOf("death", { attack: "shove" });
    expect(f.frames[0].units.a.fields).toEqual({ score: 0 });
    expect(f.frames.find(({ units }) => units.a.fields.score === 1)).toBe(kill);
    expect(f.frameOf("custom")).toBe(kill);
  });

  it("has a new unit's fields in its `spawn`", async () => {
    const f = await watch({}, { fields: ["mana"] });
    const seen = [];
    f.view.on("spawn", ({ unit }) => seen.push(f.view.units.get(unit).fields));
    f.spawn("b", 2);
    await f.run(300);
    expect(seen).toEqual([{ mana: 100 }]);
  });

  it("who joins late has the zones, guards, charges, beams and fields under way", async () => {
    const f = await watch({ b: 3, c: { x: 0, y: 5 }, d: { x: 0, y: -5 } }, { fields: ["mana"] });
    f.combat.unit("a").mana = 40;
    f.combat.attack({ unit: "a", attack: "aura" });
    f.combat.attack({ unit: "b", attack: "parry", angle: 1 });
    f.combat.attack({ unit: "c", attack: "bow", angle: 0 });
    f.combat.attack({ unit: "d", attack: "beam", angle: 0 });
    await f.run(150);
    const { room } = await f.join("late", LINKS.broadband);
    const late = film(new CombatView(room, { fields: ["mana"], time: () => f.view.time }));
    f.hooks.afterFrame = ({ clock }) => late.shoot(clock);
    await f.run(300);
    const [early, joined] = [f.frames.at(-1), late.frames.at(-1)];
    expect(joined.units.b.statuses.parry).toMatchObject({ since: f.of("status")[0].at, angle: 1 });
    expect(joined.units.a.fields).toEqual({ mana: 40 });
    expect(joined.units.c.swing).toEqual(early.units.c.swing);
    expect(joined.units.d.swing).toEqual(early.units.d.swing);
    expect(Object.values(joined.zones)).toEqual(Object.values(early.zones));
    expect(Object.values(joined.zones)).toHaveLength(1);
  });
});
