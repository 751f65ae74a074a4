import { expect, it } from "@jest/globals";
import { RESPAWN_MS, SEAT_SECONDS } from "../../rooms/arena-rules.ts";
import { Arena } from "../../rooms/arena.ts";
import { Skirmish } from "../../rooms/skirmish/room.ts";
import { simulated } from "../support/simulated.ts";
import { skirmisher } from "../support/skirmisher.ts";

const of = (events, type) => events.filter((event) => event.type === type);

it("runs the arena, with its bots, its timers, its inputs and its seats", async () => {
  const sim = await simulated(Arena);
  const { combat } = sim.room.plugins;
  await sim.until(() => of(sim.events, "revive").length > 0, 60_000);
  const [death, revive] = [of(sim.events, "death")[0], of(sim.events, "revive")[0]];
  expect(Math.abs(revive.at - death.at - RESPAWN_MS)).toBeLessThan(70);

  const ann = await sim.join({ link: "mobile", options: { name: "Ann" } });
  const unit = combat.unit(ann.sessionId);
  const { y } = unit;
  const input = ann.room.input();
  input.data.y = 1;
  input.send();
  await sim.run(400);
  expect([unit.name, unit.y > y]).toEqual(["Ann", true]);

  ann.drop(2000);
  await sim.until(() => ann.view.metrics.resets === 2);
  expect(combat.unit(ann.sessionId)).toBe(unit);
  await sim.join();
  ann.drop(Infinity);
  const droppedAt = sim.now;
  await sim.until(() => !combat.unit(ann.sessionId), 60_000);
  expect(sim.now - droppedAt).toBeCloseTo(SEAT_SECONDS * 1000, -2.5);
});

it("runs the skirmish under fog, with predicted movesand a reconnection", async () => {
  const play = async () => {
    const sim = await simulated(Skirmish, { seed: 3 });
    const join = (link) => sim.join({ link, options: { fighter: "ranger" }, view: skirmisher("ranger") });
    const [ann, bob] = [await join("mobile"), await join("bad")];
    await sim.run(8000);
    ann.drop(500);
    bob.hide(2000);
    await sim.until(() => ann.view.metrics.resets === 2);
    const eventsBefore = sim.events.length;
    await sim.run(15_000);
    return { sim, ann, later: sim.events.slice(eventsBefore) };
  };
  const { sim, ann, later } = await play();
  expect(of(later, "damage").filter(({ source }) => source === ann.sessionId).length).toBeGreaterThan(0);
  expect(sim.room.plugins.combat.metrics(ann.sessionId).orders).toBeGreaterThan(5);
  expect(ann.view.metrics.predictions).toBeGreaterThan(5);
  expect((await play()).sim.events).toEqual(sim.events);
});
