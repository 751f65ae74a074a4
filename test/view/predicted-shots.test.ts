import { expect, it } from "@jest/globals";
import { CombatError, CombatView } from "colyseus-combat/client";
import { shot, slash, wallAt } from "../support/fight.ts";
import { ownFight } from "../support/own-fight.ts";

const FRAME_MS = 1000 / 60;
const rifle = (projectile = {}) => shot("instant", { speed: undefined, ...projectile });
const types = (events) => events.map(({ type }) => type);
const flightOf = (f, id) => f.frames.flatMap(({ projectiles }) => projectiles[id] ?? []);
const strides = (flight) => flight.slice(1).map(({ x }, i) => x - flight[i].x);

it.each([
  ["straight", shot("straight", { speed: 20 })],
  ["homing", shot("homing", { speed: 20 })],
  ["lobbed", shot("lob", { speed: 20, splash: { radius: 1 } })],
  ["client-confirmed", shot("straight", { speed: 20 }, { authority: "client" })],
  ["point-blank, client-confirmed", shot("straight", { speed: 200 }, { authority: "client" })],
  ["point-blank, lobbed", shot("lob", { speed: 200, splash: { radius: 1 } })],
  ["instant", rifle()],
])("draws a %s shot in the next frame, under one id, with one of each event", async (_, gun) => {
  const f = await ownFight({ attacks: { gun } }, { b: 8 });
  void f.view.attack({ attack: "gun", target: "b" });
  const [{ id }] = Object.values((await f.nextFrame()).projectiles);
  await f.run(1500);

  expect(types(f.shown())).toEqual(["swing", "launch", "impact", "damage", "land"]);
  expect(f.shown().slice(1)).toMatchObject([
    { id },
    { projectile: id },
    { projectile: id },
    { projectile: id },
  ]);
  expect(new Set(f.frames.flatMap(({ projectiles }) => Object.keys(projectiles)))).toEqual(
    new Set([`${id}`]),
  );
  expect(Math.abs(f.frameOf("impact").time - f.of("damage")[0].impactAt)).toBeLessThan(FRAME_MS * 1.2);
  expect(f.view.units.get("b").hp).toBe(80);
  expect(f.view.projectiles.size).toBe(0);
});

it("hits a runner where it is drawn, and draws the hitscan for one frame, as far as it goes", async () => {
  const f = await ownFight({ attacks: { gun: rifle({ pierce: 1 }) } }, { b: 8 });
  f.hooks.beforeStep = (dtMs) => (f.combat.unit("b").y += (6 * dtMs) / 1000);
  await f.run(500);
  const { x, y } = f.view.units.get("b");
  void f.view.attack({ attack: "gun", angle: Math.atan2(y, x) });
  const first = await f.nextFrame();
  await f.run(500);

  expect(first.events).toMatchObject([
    { type: "swing" },
    { type: "launch" },
    { type: "impact", target: "b" },
  ]);
  expect(first.units.b.hp).toBe(100);
  expect(flightOf(f, first.events[1].id)).toMatchObject([{ progress: expect.closeTo(1) }]);
  expect(f.shown("impact")).toHaveLength(1);
  expect(f.view.units.get("b").hp).toBe(80);
});

it("stops a hitscan at the nearest unit, whether it is predicted or another's", async () => {
  const f = await ownFight({ attacks: { gun: rifle() } }, { far: 12, b: 8 });
  void f.view.attack({ attack: "gun", angle: 0 });
  await f.run(500);
  f.combat.attack({ unit: "far", attack: "gun", angle: Math.PI });
  await f.run(500);

  expect(f.shown("impact")).toMatchObject([7.5, 8.5].map((x) => ({ target: "b", x: expect.closeTo(x) })));
  expect(f.shown("launch").map(({ id }) => flightOf(f, id))).toMatchObject(
    [7.5, 8.5].map((x) => [{ x: expect.closeTo(x) }]),
  );
});

it.each(["server", "client"])(
  "fires one impact for a splash from an invulnerable unit, under %s authority",
  async (authority) => {
    const gun = shot("straight", { speed: 30, splash: { radius: 3 } }, { authority });
    const statuses = { immune: { durationMs: 5000, invulnerable: true } };
    const f = await ownFight({ attacks: { gun }, statuses }, { b: 2, c: { x: 3, y: 1.5 } });
    f.combat.applyStatus({ target: "b", status: "immune" });
    await f.run(300);
    void f.view.attack({ attack: "gun", angle: 0 });
    await f.run(1000);
    expect(f.shown("impact", "damage")).toMatchObject([{ target: "b" }, { type: "damage", target: "c" }]);
  },
);

it("gives each projectile of each fan of a burst its own id", async () => {
  const gun = shot(
    "straight",
    { speed: 20, count: 3, spreadDegrees: 60 },
    { windupMs: [0, 60, 400], range: 10 },
  );
  const f = await ownFight({ attacks: { gun } }, {});
  void f.view.attack({ attack: "gun", angle: 0 });
  await f.run(1500);

  const launches = f.shown("launch");
  expect(launches.map(({ angle }) => angle)).toEqual(
    f.of("launch").map(({ angle }) => expect.closeTo(angle)),
  );
  expect(f.shown("land").map(({ projectile }) => projectile)).toEqual(launches.map(({ id }) => id));
  expect(new Set(launches.map(({ id }) => id)).size).toBe(9);
});

it("blends a shot that the server launched later into its true path, flying forwards all the way", async () => {
  const f = await ownFight({ attacks: { gun: shot("straight", { speed: 20 }) }, maxBackdateMs: 120 }, {});
  void f.view.attack({ attack: "gun", angle: 0 });
  await f.run(1000);

  const [predicted] = f.shown("launch");
  const { startAt } = f.of("launch")[0];
  const flight = flightOf(f, predicted.id);
  expect(predicted.id).toBeLessThan(0);
  expect(predicted.at).not.toBe(startAt);
  expect(Math.min(...strides(flight))).toBeGreaterThanOrEqual(0);
  expect(Math.max(...strides(flight))).toBeLessThan(0.02 * FRAME_MS * 1.7);
  expect(flight.at(-1).x).toBeCloseTo((f.view.time - startAt) * 0.02);
});

it("ends the shot of a refused order with a `land`, and takes no HP", async () => {
  const f = await ownFight({ attacks: { gun: shot("straight") }, raycast: wallAt(4) }, { b: 8 });
  void f.view.attack({ attack: "gun", target: "b" });
  await f.run(1500);

  expect(f.shown()).toMatchObject([
    { type: "swing" },
    { type: "launch" },
    { type: "cancel", reason: "blocked" },
    { type: "land", reason: "cancelled" },
  ]);
  expect(f.frameOf("land").projectiles).toEqual({});
});

it.each([0, 300])("starts a runner's shot at its drawn muzzle, with a windup of %i ms", async (windupMs) => {
  let ahead;
  const gun = shot("straight", { speed: 20, offset: 0.5 }, { windupMs });
  const position = (unit) => (ahead = { x: unit.x, y: unit.y + 1.3 });
  const f = await ownFight({ attacks: { gun } }, { b: -5 }, { view: { position } });
  f.hooks.beforeStep = (dtMs) => (f.combat.unit("a").y += (6 * dtMs) / 1000);
  await f.run(500);
  expect(f.view.units.get("a")).toMatchObject(ahead);
  expect(f.view.units.get("b").y).toBe(0);
  expect(f.view.predict({ attack: "unknown" }).ahead).toBe(true);
  void f.view.attack({ attack: "gun", angle: 0 });
  await f.run(1000);

  const { units, projectiles } = f.frameOf("launch");
  const [launch] = f.shown("launch");
  const muzzle = { x: 0.5, y: expect.closeTo(units.a.y) };
  expect([launch, projectiles[launch.id]]).toMatchObject([muzzle, muzzle]);
  expect(Math.abs(f.of("launch")[0].y - units.a.y)).toBeLessThan(0.4);
  expect(flightOf(f, launch.id).at(-1).y).toBeCloseTo(f.of("launch")[0].y);
});

it("draws the game's own time, never backwards, and chooses its own while there is none", async () => {
  let time;
  const f = await ownFight({ attacks: { slash } }, undefined, { view: { time: () => time } });
  const own = f.view.time;
  time = own + 5;
  expect(own).toBeGreaterThan(500);
  expect((await f.nextFrame()).time).toBe(own + 5);
  time = own - 50;
  expect((await f.nextFrame()).time).toBe(own + 5);
  expect(f.view.predict({ attack: "slash", target: "b" })).toEqual({ key: 1, at: Math.floor(own + 5) });
});

it("names the option that is bad", async () => {
  const f = await ownFight({ attacks: { slash } });
  for (const name of ["predict", "position", "time"])
    expect(() => new CombatView(f.connection.room, { [name]: 1 })).toThrow(new RegExp(`^${name}: expected`));
  const view = new CombatView(f.connection.room, { position: () => ({ x: NaN, y: 0 }) });
  expect(() => view.update(0)).toThrow(CombatError);
  expect(view.units.get("a").x).toBe(0);
});
