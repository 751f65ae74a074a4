import { Writable } from "node:stream";
import { expect, test } from "@jest/globals";
import { CombatView } from "colyseus-combat/client";
import { shot, slash } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { film, watchedFight } from "../support/watched-fight.ts";

const attacks = {
  slash: { ...slash, damage: 3, windupMs: [200, 400], cooldownMs: 700 },
  arrow: shot("straight", { speed: 5, pierce: 1 }, { damage: 2, windupMs: 100, cooldownMs: 300 }),
  bow: shot("homing", {}, { damage: 2, charge: { maxMs: 300, holdMs: 500 } }),
  pool: {
    kind: "cast",
    range: 20,
    windupMs: 100,
    cooldownMs: 900,
    zone: { radius: 2, durationMs: 2000, everyMs: 400, damage: 1, applies: ["slow"] },
  },
};
const rules = { attacks, statuses: { slow: { durationMs: 500, moveSpeed: 0.5 } }, seed: 1 };
const units = { a: { x: 0, owner: "me" }, b: 2, c: 8, d: { x: 4, y: 4 } };

async function brawl(lean, setup = {}) {
  const fight = await watchedFight({ ...rules, lean }, units, setup);
  const { combat } = fight;
  combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
  combat.attack({ unit: "b", attack: "arrow", target: "c", repeat: true });
  combat.attack({ unit: "c", attack: "bow", target: "a", repeat: true });
  combat.attack({ unit: "d", attack: "pool", target: "c", repeat: true });
  fight.hooks.beforeStep = () => (combat.unit("d").x += 1 / 64);
  return fight;
}

const ids = (frame) => [
  Object.keys(frame.projectiles),
  Object.values(frame.units).map(({ hp, swing }) => [hp, swing?.id]),
];

test("a lean room gives the same picture and events as a default one, in every frame", async () => {
  const lean = await brawl(true);
  await lean.run(4000);
  const whole = await brawl(false);
  await whole.run(4000);
  expect(whole.shown("damage").length).toBeGreaterThan(20);
  expect(lean.frames).toHaveLength(whole.frames.length);
  lean.frames.forEach((frame, i) => expect(frame).toEqual(whole.frames[i]));
});

test("its state has units and statuses, and nothing else", async () => {
  const { run, combat, connection } = await brawl(true);
  await run(1200);
  for (const state of [combat.state, connection.room.state.combat]) {
    expect(state.units.get("c").statuses.has("slow")).toBe(true);
    expect([state.projectiles.size, state.zones]).toEqual([0, undefined]);
    for (const unit of state.units.values())
      expect([unit.swing, unit.readyAt]).toEqual([undefined, undefined]);
  }
});

test("a write to another of a unit's maps resets no cooldown", async () => {
  const { combat, spawn } = await watchedFight({ ...rules, lean: true }, units);
  const unit = spawn("e", { x: 1, resist: { fire: 0.5 } });
  combat.attack({ unit: "e", attack: "slash", target: "a" });
  unit.resist.set("fire", 0);
  expect(combat.cooldown("e", "slash").readyAt).toBe(combat.now + 700);
});

test("a late view, and one whose tab was hidden, come to draw what a view that saw it all draws", async () => {
  const fight = await brawl(true, { link: LINKS.lan, view: { delayMs: 100 } });
  await fight.run(1500);
  const { room } = await fight.join("late", LINKS.lan);
  const late = film(new CombatView(room, { time: () => fight.view.time }));
  let isHidden = false;
  fight.hooks.afterFrame = ({ clock }) => isHidden || late.shoot(clock);
  await fight.run(300);
  expect(late.view.projectiles.size).toBeGreaterThan(1);
  expect(ids(late.frames.at(-1))).toEqual(ids(fight.frames.at(-1)));

  isHidden = true;
  await fight.run(3000);
  isHidden = false;
  late.frames.length = 0;
  await fight.run(300);
  expect(late.shown("reset")).toHaveLength(1);
  expect(ids(late.frames.at(-1))).toEqual(ids(fight.frames.at(-1)));
});

test("a second view of the room does not reset the first", async () => {
  const fight = await brawl(true);
  await fight.run(500);
  const second = film(new CombatView(fight.connection.room));
  fight.hooks.afterFrame = ({ clock }) => second.shoot(clock);
  await fight.run(500);
  expect(second.view.projectiles.size).toBeGreaterThan(1);
  expect(fight.shown("reset")).toEqual([]);
});

test("a plain subscriber's first batch has a snapshot, and asking often gets one for each patch", async () => {
  const fight = await brawl(true);
  await fight.run(1000);
  const { room } = await fight.join("plain", LINKS.lan);
  const batches = [];
  room.onMessage("combat:events", (batch) => batches.push(batch));
  for (let i = 0; i < 20; i++) room.send("combat:subscribe", {});
  await fight.run(300);
  const [{ snapshot, to }, ...later] = batches;
  expect(snapshot.seq).toBe(to);
  expect(snapshot.units.map(({ id }) => id)).toEqual(["a", "b", "c", "d"]);
  expect(snapshot.units.some(({ swing }) => swing)).toBe(true);
  expect(snapshot.projectiles[0]).toMatchObject({ source: "b", pierce: 1 });
  expect(snapshot.zones[0]).toMatchObject({ attack: "pool" });
  expect(later.filter((batch) => batch.snapshot).length).toBeLessThanOrEqual(2);
});

test("its replay is that of a default room", async () => {
  const replayOf = async (lean) => {
    const fight = await brawl(lean);
    await fight.run(1000);
    let text = "";
    const recording = fight.combat.record(
      new Writable({ write: (chunk, _, done) => done(void (text += chunk)) }),
    );
    await fight.run(500);
    await recording.stop();
    return text;
  };
  const text = await replayOf(true);
  expect(JSON.parse(text.split("\n")[1]).keyframe.projectiles.length).toBeGreaterThan(1);
  expect(text).toBe(await replayOf(false));
});
