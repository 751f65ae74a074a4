import { expect, it } from "@jest/globals";
import { Duel } from "../rooms/duel/room.ts";
import { movement } from "../rooms/duel/rules.ts";
import { simulated } from "./support/simulated.ts";

const view = { movement, input: () => ({}), fields: ["name"] };
const cast = ({ view }) =>
  [...view.units.values()].map(({ fields, team }) => `${fields.name} ${team}`).sort();

it("gives a lone player a bot, which makes way for a second player and comes back when one leaves", async () => {
  const sim = await simulated(Duel);
  const ann = await sim.join({ options: { name: "Ann" }, view });
  await sim.run(500);
  expect(cast(ann)).toEqual(["Ann blue", "Cleaver red"]);

  sim.room.plugins.combat.damage({ source: ann.sessionId, target: "Cleaver", amount: 100 });
  expect(sim.room.state.score.blue).toBe(1);
  const bob = await sim.join({ options: { name: "Bob" }, view });
  await sim.run(500);
  expect(sim.room.state.score.blue).toBe(0);
  expect(cast(ann)).toEqual(["Ann blue", "Bob red"]);
  await expect(sim.join()).rejects.toThrow();

  await ann.leave();
  await sim.run(500);
  expect(cast(bob)).toEqual(["Anvil blue", "Bob red"]);
});

it("has a bot whose blows can all be parried on sight at 150 ms, and whose dart a parry sends back", async () => {
  const sim = await simulated(Duel);
  const ann = await sim.join({ link: { oneWayMs: 75, jitterMs: 15 }, view });
  const { combat } = sim.room.plugins;
  ann.onFrame(() => {
    const [me, { x, swing } = {}] = [ann.view.units.get(ann.sessionId), ann.view.units.get("Cleaver")];
    const leftMs = swing?.attack === "cleave" ? swing.hitMs[0] - swing.elapsedMs : 0;
    const isDartNear = [...ann.view.projectiles.values()].some(
      (dart) => dart.source === "Cleaver" && dart.x - me.x < 1.5,
    );
    if ((leftMs > 0 && leftMs < 60) || isDartNear)
      void ann.view.attack({ attack: "parry", angle: x > me.x ? 0 : Math.PI });
  });
  await sim.run(10_000);
  const parried = sim.events.filter(({ reason }) => reason === "parried");
  expect(parried.length).toBeGreaterThanOrEqual(3);

  await sim.until(() => combat.unit("Cleaver").statuses?.has("staggered"));
  await sim.run(1000);
  combat.teleport(ann.sessionId, { x: 0.5, y: 4.5 });
  combat.teleport("Cleaver", { x: 13, y: 4.5 });
  await sim.until(() => combat.unit("Cleaver").hp < 100);
  expect([combat.unit("Cleaver").hp, combat.unit(ann.sessionId).hp]).toEqual([85, 100]);
});
