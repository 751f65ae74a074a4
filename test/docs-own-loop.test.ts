import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Client, Predict } from "@colyseus/sdk";
import { afterAll, afterEach, beforeAll, expect, it, jest } from "@jest/globals";
import { CombatView } from "colyseus-combat/client";
import { startProxy } from "./support/delay-proxy.ts";
import { filesOf } from "./support/pages.ts";
import { eventually, sleep, useServer } from "./support/sockets.ts";

// Runs the code of docs/guides/own-loop.md on real sockets, over a link with a round trip of 80 ms.

const folder = resolve("coverage/docs-prediction");
const sockets = useServer();
const page = {};
const cleanups = [];

beforeAll(async () => {
  const files = Object.entries(filesOf("docs/guides/own-loop.md"));
  mkdirSync(folder, { recursive: true });
  for (const [name, code] of files) writeFileSync(`${folder}/${name}`, code.replaceAll('.js"', '.ts"'));
  for (const [name] of files) Object.assign(page, await import(`${folder}/${name}`));
});
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** The page's room, with a foe that runs across the player's line of fire at 6 units a second. */
async function shootout() {
  const f = await sockets.open(page.Shootout, { foe: { x: 10, radius: 0.25 } });
  const step = f.combat.step.bind(f.combat);
  f.combat.step = (dtMs) => {
    f.combat.unit("foe").y += (6 * dtMs) / 1000;
    step(dtMs);
  };
  const proxy = await startProxy(sockets.port, { oneWayMs: 40, jitterMs: 0 });
  const client = await new Client(proxy.url).joinById(f.room.roomId);
  client.reconnection.enabled = false;
  cleanups.push(proxy.close);
  await eventually(() => expect(client.state.combat.units.has(client.sessionId)).toBe(true));
  return { ...f, client, me: client.state.combat.units.get(client.sessionId) };
}

/** Draws frames until `check` passes. */
const drawUntil = (update, check) => eventually(() => (update(performance.now()), check()));
const drawFor = (update, ms, end = performance.now() + ms) =>
  drawUntil(update, () => expect(performance.now()).toBeGreaterThan(end));

it("by message: the swing starts in the next frame, and hitscan hits a running foe where it is drawn", async () => {
  const { client, me, of } = await shootout();
  const view = new CombatView(client, { predict: true });
  const update = (now) => view.update(now);
  await drawFor(update, 600);

  const result = page.shootAt(view, view.units.get(me.id), view.units.get("foe"));
  update(performance.now());
  expect(view.units.get(me.id).swing).toMatchObject({ attack: "rifle" });
  expect(view.units.get("foe").hp).toBe(100);
  expect(await result).toMatchObject({ ok: true });
  await drawUntil(update, () => expect(view.units.get("foe").hp).toBe(90));
  // By then the foe had run more than its own radius.
  const [{ at, impactAt }] = of("damage");
  expect(at - impactAt).toBeGreaterThan(80);
});

it("in input frames: a running player's shots are drawn at once, and leave from where it saw itself", async () => {
  const { client, me, of, combat } = await shootout();
  combat.unit("foe").radius = 1;
  const keys = { moveX: 0, moveY: 1, aim: undefined };
  const { view, update } = page.startRunner(client, me, keys);
  const [launches, cancels] = [[], []];
  view.on("launch", (launch) => launches.push({ ...launch, heardByServer: of("launch").length }));
  view.on("cancel", (cancel) => cancels.push(cancel));
  await drawFor(update, 600);

  await drawUntil(
    (now) => {
      const [from, to] = [view.units.get(me.id), view.units.get("foe")];
      keys.aim = launches.length < 3 ? Math.atan2(to.y - from.y, to.x - from.x) : undefined;
      update(now);
    },
    () => expect(view.units.get("foe").hp).toBe(70),
  );
  expect([launches.length, launches[0].heardByServer, cancels]).toEqual([3, 0, []]);
  // Without `ahead` they would be a whole lead apart, which is about 1.
  const gaps = of("launch").map(({ y }, i) => Math.abs(y - launches[i].y));
  expect(Math.min(...gaps)).toBeLessThan(0.5);
});

it("in input frames: a held trigger gives one order for each shot, however short the frames are", async () => {
  const { client, me, of } = await shootout();
  const keys = { moveX: 0, moveY: 0, aim: undefined };
  const { view, update } = page.startRunner(client, me, keys);
  await drawFor(update, 600);
  const predict = jest.spyOn(view, "predict");

  keys.aim = Math.PI;
  for (
    const end = performance.now() + 10_000;
    of("swing").length < 8 && performance.now() < end;
    await sleep(1)
  )
    update(performance.now());
  const times = predict.mock.results.map(({ value }) => value.at);
  expect(times.length).toBeGreaterThanOrEqual(8);
  expect(times.filter((at, i) => at - times[i - 1] < 200)).toEqual([]);
});

it("in input frames: NaN and far-off times do no harm, and gain no rate of fire", async () => {
  const { client, of, combat, me } = await shootout();
  const input = client.input();
  for (const [i, at] of [0, 2 ** 32 - 1, 0, 1, 0, 0, 0, 0].entries()) {
    Object.assign(input.data, { moveX: NaN, moveY: Infinity, angle: i % 2 ? 1 : NaN, key: i + 1, at });
    input.send();
  }
  await eventually(() => expect(of("swing").length).toBeGreaterThan(0));
  await sleep(300);
  expect(of("swing").filter(({ angle }) => angle !== 1)).toEqual([]);
  const starts = of("swing").map(({ at, startAt = at }) => startAt);
  expect(starts.filter((start, i) => start - starts[i - 1] < 250)).toEqual([]);
  expect(of("swing").filter(({ at, startAt = at }) => at - startAt > 300)).toEqual([]);
  expect(combat.unit(me.id).x).toBeCloseTo(-8 * 0.2);
});

it("with the time of Predict, the view draws a unit where Predict does", async () => {
  const { client } = await shootout();
  const predict = Predict.get(client);
  const foe = client.state.combat.units.get("foe");
  predict.attach(foe, { y: "lerp" });
  const view = page.viewInStepWith(predict, client, client.state.combat);
  const gaps = [];
  const update = (now) => {
    predict.tick(now);
    view.update(now);
    gaps.push(Math.abs(view.units.get("foe")?.y - predict.value(foe, "y")));
  };
  await drawFor(update, 600);
  gaps.length = 0;
  await drawFor(update, 400);
  expect(gaps.sort((a, b) => a - b)[gaps.length >> 1]).toBeLessThan(0.02);
  expect(view.units.get("foe").y).toBeGreaterThan(3);
});
