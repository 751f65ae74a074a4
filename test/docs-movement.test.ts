import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, beforeAll, expect, it } from "@jest/globals";
import { filesOf } from "./support/pages.ts";
import { simulated } from "./support/simulated.ts";
import { drawnBack } from "./support/walkers.ts";

// Plays the game of docs/guides/movement.md with a round trip of 150 ms.

const folder = resolve("coverage/docs-movement");
const files = filesOf("docs/guides/movement.md");
const page = {};

beforeAll(async () => {
  mkdirSync(folder, { recursive: true });
  for (const [name, code] of Object.entries(files))
    writeFileSync(`${folder}/${name}`, code.replaceAll('.js"', '.ts"'));
  for (const name of Object.keys(files)) Object.assign(page, await import(`${folder}/${name}`));
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function join(sim, angle) {
  const [keys, drawn] = [new Set(), []];
  const client = await sim.join({
    link: { oneWayMs: 75, jitterMs: 10 },
    view(room) {
      const view = page.play(
        room,
        keys,
        () => angle,
        () => drawn.push({ ...view.units.get(room.sessionId) }),
      );
      return view;
    },
  });
  async function hold(key, ms, thenMs = 0) {
    keys.add(key);
    await sim.run(ms);
    keys.delete(key);
    await sim.run(thenMs);
  }
  return { client, keys, drawn, hold, unit: sim.room.plugins.combat.unit(client.sessionId) };
}

it("has a room and a client of at most 60 lines", () => {
  expect(`${files["brawl.ts"]}${files["brawl-client.ts"]}`.trim().split("\n").length).toBeLessThanOrEqual(60);
});

it("walks, shields, rolls and blinks up to the wall, and is never drawn backwards", async () => {
  const sim = await simulated(page.Brawl);
  const ann = await join(sim, 0);
  await sim.run(500);
  ann.drawn.length = 0;
  ann.keys.add("KeyD");
  await ann.hold("KeyQ", 400, 400);
  await ann.hold("Space", 50, 400);
  await ann.hold("KeyE", 50, 1000);
  expect(sim.events.filter(({ type }) => type === "swing").map(({ attack }) => attack)).toEqual([
    "shield",
    "roll",
    "blink",
  ]);
  expect([drawnBack(ann.drawn), ann.drawn.at(-1).x, ann.unit.x, ann.unit.mana]).toEqual([
    expect.closeTo(0),
    9.5,
    9.5,
    70,
  ]);
});

it("fights until the mana is gone, and respawns the loser", async () => {
  const sim = await simulated(page.Brawl);
  const [ann, bob] = [await join(sim, 0), await join(sim, Math.PI)];
  await bob.hold("KeyD", 300, 500);
  await ann.hold("KeyK", 3500, 500);
  expect([bob.unit.hp, ann.unit.mana, ann.client.view.metrics.takenBack]).toEqual([20, 20, 0]);

  await ann.hold("KeyD", 700);
  await ann.hold("KeyJ", 50, 1000);
  expect(bob.drawn.at(-1).alive).toBe(false);
  await sim.run(3000);
  expect(bob.drawn.at(-1)).toMatchObject({ alive: true, hp: 100, x: 0 });
});
