import { Room, definePlugins } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { describe, expect, it } from "@jest/globals";
import { CombatPlugin, CombatState, Unit } from "colyseus-combat";
import { eventually, expectInSync, reasonOf, useServer } from "../support/sockets.ts";

const Hero = Unit.extend(
  { level: t.number().default(1), mana: t.number().default(100), dodge: t.number().default(0) },
  "Hero",
);
const State = schema({ combat: CombatState, gold: t.map("number") }, "LaneState");

const homing = { kind: "ranged", windupMs: 200, projectile: { motion: "homing", speed: 10 } } as const;
const attacks = {
  stab: { kind: "melee", damage: 10, range: 1, windupMs: 300, cooldownMs: 1000 },
  cannon: { ...homing, damage: 40, range: 8, cooldownMs: 1000 },
  sword: { kind: "melee", damage: 20, range: 1, windupMs: 400, cooldownMs: 1000 },
  fireball: { ...homing, damage: 100, damageType: "magic", range: 12, cooldownMs: 500, data: { mana: 60 } },
} as const;
const RESPAWN_MS = 5000;

class Lane extends Room {
  state = new State();
  plugins = definePlugins([
    new CombatPlugin({
      unit: Hero,
      attacks,
      seed: 1,
      stats: ({ unit: { level }, attack }) =>
        attack === "sword" ? { damage: 20 * level, range: level, cooldownMs: 1100 - 100 * level } : undefined,
      canAttack: ({ unit, data }) => unit.mana >= (data?.mana ?? 0) || "no-mana",
      formula: ({ target, damageType, amount, random }) =>
        damageType !== "magic" && random() < target.dodge ? { miss: "dodged" } : amount,
    }),
  ]);
  respawnAt = new Map();

  onCreate() {
    const { combat } = this.plugins;
    combat.on("swing", ({ unit, attack }) => {
      const hero = combat.unit(unit);
      if (hero && attack === "fireball") hero.mana -= attacks.fireball.data.mana;
    });
    combat.on("death", ({ unit, killerOwner }) => {
      if (killerOwner) this.state.gold.set(killerOwner, this.state.gold.get(killerOwner) + 25);
      if (combat.unit(unit).kind === "hero") this.respawnAt.set(unit, combat.now + RESPAWN_MS);
      else combat.remove(unit);
    });
  }

  onJoin({ sessionId: id }, { team, x }) {
    this.state.gold.set(id, 0);
    this.plugins.combat.spawn({
      id,
      owner: id,
      kind: "hero",
      team,
      hp: 100,
      x,
      y: 0,
      attacks: ["sword", "fireball"],
    });
  }

  think() {
    const { combat } = this.plugins;
    for (const {
      id,
      kind,
      attacks: [attack],
    } of this.state.combat.units.values()) {
      const enemy = kind !== "hero" && combat.nearestEnemy(id, attacks[attack].range);
      if (enemy) combat.attack({ unit: id, attack, target: enemy.id, repeat: true });
    }
    for (const [id, at] of this.respawnAt) {
      if (combat.now >= at && this.respawnAt.delete(id)) combat.revive(id, { x: -20 });
    }
  }
}

const sockets = useServer();
const minion = (team, x, hp = 100) => ({ kind: "minion", team, x, hp, attacks: ["stab"] });

async function lane(units) {
  const game = await sockets.open(Lane, units);
  const client = await game.join({ team: "blue", x: -10 });
  return {
    ...game,
    client,
    hero: game.combat.unit(client.sessionId),
    order: (order) => reasonOf(client.request("combat:attack", order)),
    play: (time) => game.until(time, 50, () => game.room.think()),
  };
}

describe("a lane battle", () => {
  it("has minions and towers that attack by themselves, and turn to the next enemy", async () => {
    const tower = { kind: "tower", team: "blue", x: 0, hp: 500, attacks: ["cannon"] };
    const { play, of, hp, client, room } = await lane({
      tower,
      near: minion("red", 1.5),
      far: minion("red", 6),
    });
    play(7000);
    expect(of("death").map(({ at, unit, killer }) => [at, unit, killer])).toEqual([
      [2300, "near", "tower"],
      [5750, "far", "tower"],
    ]);
    // The third stab was due in the very ms of the minion's death.
    expect(hp("tower")).toBe(470);
    await expectInSync(client, room);
  });

  it("gives a hero more damage, range and pace with each level", async () => {
    const { order, play, hero, lines } = await lane({ creep: minion("red", -6, 1000) });
    expect(await order({ attack: "sword", target: "creep" })).toBe("out-of-range");
    hero.level = 3;
    await order({ attack: "sword", target: "creep", repeat: true });
    play(2000);
    expect(lines("damage")).toEqual(["400 damage creep 60", "1200 damage creep 60", "2000 damage creep 60"]);
  });

  it("lets a spell cost mana and interrupt the auto-attack, which then resumes", async () => {
    const { order, until, hero, lines } = await lane({ creep: minion("red", -8, 1000) });
    const fireball = { attack: "fireball", target: "creep", interrupt: true };
    await order({ attack: "sword", target: "creep", repeat: true });
    until(100);
    expect([await order(fireball), hero.mana]).toEqual(["accepted", 40]);
    until(1100);
    expect([await order(fireball), hero.mana]).toEqual(["no-mana", 40]);
    until(1500);
    expect(lines("cancel", "damage")).toEqual([
      `100 cancel ${hero.id} interrupted`,
      "450 damage creep 100",
      "1400 damage creep 20",
    ]);
  });

  it("lets a hero dodge some stabs, die of the rest and respawn", async () => {
    const { play, hero, of, client, room } = await lane({ creep: minion("red", -9) });
    hero.dodge = 0.5;
    play(60_000);
    expect(of("miss").filter(({ reason }) => reason === "dodged").length).toBeGreaterThan(3);
    expect(of("damage")).toHaveLength(10);
    expect(of("revive")).toMatchObject([{ at: of("death")[0].at + RESPAWN_MS, hp: 100, x: -20 }]);
    await expectInSync(client, room);
  });

  it("pays a killer who is dead", async () => {
    const { order, until, kill, hero, room } = await lane({ creep: minion("red", -8, 20) });
    await order({ attack: "sword", target: "creep" });
    until(200);
    kill(hero.id, "creep");
    expect([hero.alive, room.state.gold.get(hero.id)]).toEqual([false, 25]);
  });

  it("pays a killer who has left", async () => {
    const { order, until, combat, client, hero, room } = await lane({ creep: minion("red", 0) });
    await order({ attack: "fireball", target: "creep" });
    until(300);
    await client.leave();
    await eventually(() => expect(combat.unit(hero.id)).toBeUndefined());
    until(2000);
    expect(room.state.gold.get(hero.id)).toBe(25);
  });
});
