import { Room, definePlugins } from "@colyseus/core";
import { expect, it } from "@jest/globals";
import { CombatPlugin } from "colyseus-combat";
import { State, combatRoom } from "../support/combat-room.ts";
import { slash } from "../support/fight.ts";
import { simulated } from "../support/simulated.ts";

it("refuses a plugin that another room has had", async () => {
  const plugin = new CombatPlugin({ attacks: { slash } });
  class Sharing extends Room {
    state = new State();
    plugins = definePlugins([plugin]);
  }
  const { room } = await simulated(Sharing);
  await expect(simulated(Sharing)).rejects.toThrow("belongs to another room");
  expect(plugin.state).toBe(room.state.combat);
});

it.each([{}, { lean: true }, { vision: { radius: 10 } }])(
  "lets a timer act on a paused fight, with %j",
  async (options) => {
    const sim = await simulated(combatRoom({ attacks: { slash }, ...options }));
    const { room } = sim;
    const { combat } = room.plugins;
    room.setFixedTimestep(({ dtMs }) => combat.step(dtMs), 30);
    const { view, sessionId } = await sim.join();
    combat.spawn({ id: "a", owner: sessionId, hp: 10, x: 0, y: 0 });
    combat.damage({ target: "a", amount: 10 });
    room.clock.setTimeout(() => {
      combat.revive("a", { x: 3, y: 0 });
      combat.spawn({ id: "b", hp: 100, x: 4, y: 0 });
      combat.attack({ unit: "a", attack: "slash", target: "b" });
    }, 1000);
    await sim.run(500);

    const paused = room.state.combat;
    room.state.combat = undefined;
    await sim.run(1500);
    expect([view.units.size, combat.unit("b").hp]).toEqual([0, 100]);
    room.state.combat = paused;
    await sim.run(1500);
    expect([...view.units.values()].map(({ id, x, hp }) => [id, x, hp]).sort()).toEqual([
      ["a", 3, 10],
      ["b", 4, 70],
    ]);
  },
);
