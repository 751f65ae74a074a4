import { describe, expect, it } from "@jest/globals";
import { openDuel } from "../support/defence-trials.ts";
import { attacks, DEFENCES, statuses, THREATS } from "../support/defences.ts";
import { ownFight, SLOW } from "../support/own-fight.ts";
import { openReplay } from "../support/replays.ts";
import { simulated } from "../support/simulated.ts";
import { memorySink } from "../support/wild-fight.ts";

describe.each(Object.keys(DEFENCES))("at 150 ms, a %s", (defence) => {
  it.each(Object.keys(THREATS))(
    "stops a player's %s if it is pressed before the blow is drawn, and not after",
    async (threat) => {
      const { trial } = await openDuel(simulated, SLOW, defence, false);
      expect(await trial(threat, 40)).toMatchObject({
        coversBlow: true,
        isStopped: true,
        wasShownHit: false,
      });

      const { isStopped, seen } = await trial(threat, 0);
      expect(isStopped).toBe(false);
      for (const { changedWithBlow, dropMs } of Object.values(seen))
        expect([changedWithBlow, dropMs <= 200]).toEqual([true, true]);
    },
  );
});

async function struck(options = {}, setup = {}) {
  const f = await ownFight({ attacks, statuses, ...options }, { b: 2 }, setup);
  f.combat.attack({ unit: "b", attack: "blow", target: "a" });
  const untilBlowIsIn = (ms) => f.sim.until(() => f.view.units.get("b").swing?.elapsedMs >= 500 - ms);
  return {
    ...f,
    untilBlowIsIn,
    fromB: () => f.shown("impact", "pending", "damage", "miss").filter(({ source }) => source === "b"),
  };
}

it("a pending hit has one impact, marks its damage in that frame, and counts as a hit in the same frame", async () => {
  const f = await struck();
  await f.run(1500);
  expect(f.fromB()).toMatchObject([
    { type: "impact", pending: true },
    { type: "pending", amount: 10 },
    { type: "damage" },
  ]);
  expect([f.frameOf("impact").units.a, f.frameOf("damage").units.a]).toMatchObject([
    { hp: 100, pendingDamage: 10 },
    { hp: 90, pendingDamage: 0 },
  ]);
  expect(f.view.metrics).toMatchObject({ hits: 1, sameFrameHits: 1 });
});

it("a hit whose predicted defence is refused gets its impact with its damage", async () => {
  const f = await struck({ canAttack: ({ attack }) => attack !== "roll" || "no-mana" });
  await f.untilBlowIsIn(50);
  void f.view.attack({ attack: "roll" });
  await f.run(1000);
  expect(f.fromB().map(({ type }) => type)).toEqual(["impact", "damage"]);
  expect(f.frameOf("impact", { source: "b" })).toBe(f.frameOf("damage"));
});

it("a report does not overtake a defence that travels in the game's own input", async () => {
  const f = await struck({}, { tickRate: 10 });
  await f.untilBlowIsIn(20);
  f.input({ attack: "roll" });
  await f.run(1000);
  expect([f.hp("a"), f.fromB().map(({ type }) => type)]).toEqual([100, ["miss"]]);
});

it("a hit on a player whose tab is hidden waits for its limit", async () => {
  const f = await struck();
  f.hooks.isHidden = true;
  await f.run(1500);
  const [{ at, impactAt }] = f.of("damage");
  expect(at - impactAt).toBe(300);
});

it("a replay shows the outcome at the blow", async () => {
  const f = await struck();
  const sink = memorySink();
  const recording = f.combat.record(sink);
  await f.run(1500);
  await recording.stop();
  const { frameOf } = (await openReplay(sink.text())).play();
  expect(frameOf("damage")).toBe(frameOf("impact"));
  expect(frameOf("damage").units.a).toMatchObject({ hp: 90, pendingDamage: 0 });
});
