import { describe, expect, it } from "@jest/globals";
import type { AttackDefinition, StatusDefinition } from "colyseus-combat";
import { expectInSync, reasonOf, useServer } from "../support/sockets.ts";

const afar = { range: 20, windupMs: 100, cooldownMs: 500 };
const rules = {
  statuses: {
    shield: { durationMs: 5000, shield: 50 },
    poison: { durationMs: 2000, everyMs: 500, damage: 5, stacking: "stack", maxStacks: 3 },
    stun: { durationMs: 1500, stun: true },
  },
  attacks: {
    slam: {
      kind: "melee",
      damage: 80,
      range: 3,
      arcDegrees: 360,
      windupMs: 1000,
      cooldownMs: 2000,
      policy: "cancel",
    },
    bash: { kind: "melee", damage: 10, range: 1, windupMs: 200, cooldownMs: 8000, applies: ["stun"] },
    dart: {
      ...afar,
      kind: "ranged",
      damage: 1,
      applies: ["poison"],
      projectile: { motion: "homing", speed: 10 },
    },
    mend: { ...afar, kind: "cast", heal: 30, targets: "allies", applies: ["shield"] },
  },
} as const satisfies {
  attacks: Record<string, AttackDefinition>;
  statuses: Record<string, StatusDefinition>;
};

const sockets = useServer();

/** One client plays the whole party. The tank and the rogue stand within the boss's reach. */
async function raid() {
  const game = await sockets.open(rules, {
    boss: { team: "boss", x: 0, radius: 2, hp: 500, attacks: ["slam"] },
  });
  const client = await game.join();
  for (const [id, x, attack] of [
    ["tank", 3, "bash"],
    ["rogue", -3, "dart"],
    ["healer", 13.5, "mend"],
  ]) {
    game.spawn(id, { x, team: "party", owner: client.sessionId, attacks: [attack] });
  }
  return {
    ...game,
    client,
    order: (unit, attack, target, repeat) =>
      reasonOf(client.request("combat:attack", { unit, attack, target, repeat })),
    slam: () => game.combat.attack({ unit: "boss", attack: "slam", repeat: true }),
  };
}

describe("a co-op boss fight", () => {
  it("has a telegraphed slam that hits those who stay, and not one who runs", async () => {
    const { slam, until, combat, lines, of } = await raid();
    slam();
    until(1000, 50, () => (combat.unit("rogue").x -= 0.15));
    expect(of("swing")).toMatchObject([{ attack: "slam", hitAt: [1000] }]);
    expect(lines("damage")).toEqual(["1000 damage tank 80"]);
  });

  it("has a healer whose spell heals and shields an ally, and is not for the boss", async () => {
    const { order, slam, until, lines, of, client, room } = await raid();
    slam();
    expect(await order("healer", "mend", "boss")).toBe("invalid-target");
    until(1000);
    await order("healer", "mend", "tank");
    until(2500);
    await expectInSync(client, room);
    until(3000);
    expect(lines("heal", "status")).toEqual([
      "1100 heal tank 30",
      "1100 status tank shield 1",
      "3000 status tank shield 0",
    ]);
    expect(of("damage").findLast(({ target }) => target === "tank")).toMatchObject({
      absorbed: 50,
      amount: 30,
      hp: 20,
    });
  });

  it("has a poison that stacks up to three times", async () => {
    const { order, until, of } = await raid();
    await order("rogue", "dart", "boss", true);
    until(2700);
    const ticks = of("damage").filter(({ status }) => status === "poison");
    expect(ticks.map(({ source, amount }) => [source, amount])).toEqual(
      [5, 10, 15, 15, 15].map((amount) => ["rogue", amount]),
    );
  });

  it("has a stun that interrupts the slam, and holds back the next", async () => {
    const { order, slam, until, lines } = await raid();
    slam();
    until(700);
    await order("tank", "bash", "boss");
    until(3000);
    expect(lines("swing", "cancel", "damage")).toEqual([
      "0 swing boss",
      "700 swing tank",
      "900 damage boss 10",
      "900 cancel boss stunned",
      "2400 swing boss",
    ]);
  });

  it("cancels the slam when the boss dies, and credits the whole party", async () => {
    const { order, slam, until, combat, lines, of } = await raid();
    combat.unit("boss").hp = 11;
    slam();
    await order("rogue", "dart", "boss");
    until(300);
    await order("tank", "bash", "boss");
    until(3000);
    expect(lines("death", "cancel")).toEqual(["500 death boss", "500 cancel boss dead"]);
    expect(of("death")).toMatchObject([{ killer: "tank", assists: ["rogue"] }]);
    expect(of("damage").filter(({ source }) => source === "boss")).toEqual([]);
  });
});
