import { Rewind, Room, definePlugins } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { describe, expect, it } from "@jest/globals";
import { CombatPlugin, CombatState, Unit } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { wallAt } from "../support/fight.ts";
import { eventually, expectInSync, reasonOf, useServer } from "../support/sockets.ts";

// The game had `Player`, `Move` and its rifle first. `Player` now extends `Unit`, and lives in `combat.units`.
const Player = Unit.extend({ score: t.number().default(2) }, "Player");
const State = schema({ combat: CombatState }, "ShooterState");
const Move = schema({ dy: t.float32().default(0) }, "Move");

const gun = { kind: "ranged", windupMs: 0, cooldownMs: 500 } as const;
const attacks = {
  shotgun: {
    ...gun,
    damage: 8,
    range: 12,
    ammo: { size: 2, reloadMs: 2000 },
    projectile: { motion: "straight", speed: 100, count: 5, spreadDegrees: 20 },
  },
  grenade: {
    ...gun,
    damage: 60,
    range: 20,
    projectile: { motion: "lob", speed: 20, splash: { radius: 4, falloff: 0.5 } },
  },
  rifle: {
    ...gun,
    damage: 45,
    range: 100,
    damageType: "bullet",
    applies: ["winded"],
    projectile: { motion: "straight", speed: 1000 },
  },
} as const;
const raycast = wallAt(10);

class Shooter extends Room {
  state = new State();
  inputs = this.defineInput(Move);
  rewind = Rewind.get(this);
  plugins = definePlugins([
    new CombatPlugin({
      unit: Player,
      attacks,
      statuses: { winded: { durationMs: 1000, moveSpeed: 0.5 } },
      raycast,
    }),
  ]);
  messages = {
    /** A level shot along the x axis, at the players as they were at `seenAt`. */
    rifle: ({ sessionId: source }, { seenAt }) => {
      const me = this.plugins.combat.unit(source);
      const seen = this.rewind.at(seenAt);
      const victim = [...this.state.combat.units.values()].find((other) => {
        const then = seen.read(other, ["x", "y"]);
        return then.x > me.x && Math.abs(then.y - me.y) < other.radius && !raycast(me, then);
      });
      return victim
        ? this.plugins.combat.damage({ target: victim.id, source, attack: "rifle" })
        : { ok: false };
    },
  };

  onCreate() {
    this.rewind.attachAll(this.state.combat.units, { fields: ["x", "y"] });
  }

  onJoin({ sessionId: id }, { x }) {
    this.plugins.combat.spawn({
      id,
      owner: id,
      hp: 100,
      x,
      y: 0,
      attacks: ["shotgun", "grenade"],
      resist: { bullet: 0.2 },
    });
  }

  tick() {
    const { combat } = this.plugins;
    for (const [id, player] of this.state.combat.units) {
      for (const { dy } of this.inputs.get(id).drain()) player.y += dy * player.moveSpeed;
    }
    combat.step(50);
    this.rewind.record(combat.now);
  }
}

const sockets = useServer();

/** The first player shoots. */
async function match(...places) {
  const game = await sockets.open(Shooter);
  const clients = [];
  for (const x of places) clients.push(await game.join({ x }));
  return {
    ...game,
    clients,
    players: clients.map(({ sessionId }) => game.combat.unit(sessionId)),
    fire: (attack, x) => reasonOf(clients[0].request("combat:attack", { attack, point: { x, y: 0 } })),
  };
}

describe("a shooter that adopts the plugin late", () => {
  it("syncs its players' own fields, and a view draws their moves", async () => {
    const {
      clients: [client],
      players: [player],
      room,
      combat,
    } = await match(0);
    const view = new CombatView(client);
    const input = client.input();
    input.data.dy = 2;
    input.send();
    await eventually(() => {
      room.tick();
      view.update();
      expect(view.units.get(player.id).y).toBe(2);
    });
    combat.damage({ target: player.id, amount: 10 });
    await eventually(() =>
      expect(client.state.combat.units.get(player.id)).toMatchObject({ y: 2, hp: 90, score: 2 }),
    );
  });

  it("has a shotgun that hurts less from afar, and runs out of ammo", async () => {
    const {
      fire,
      until,
      combat,
      players: [, victim],
    } = await match(0, 2);
    await fire("shotgun", 1);
    until(500);
    expect(victim.hp).toBe(60);
    combat.teleport(victim.id, { x: 9, y: 0 });
    await fire("shotgun", 1);
    until(1000);
    expect([victim.hp, await fire("shotgun", 1)]).toEqual([52, "no-ammo"]);
  });

  it("has a wall that stops pellets and splash, but not a grenade's flight", async () => {
    const { fire, until, players, clients, room } = await match(0, 9.4, 12, 14.5);
    players[1].y = 3;
    await fire("shotgun", 12);
    until(500);
    await fire("grenade", 12);
    until(2000);
    expect(players.map(({ hp }) => hp)).toEqual([100, 100, 40, 55]);
    await clients.pop().leave();
    await eventually(() => expect(room.state.combat.units.size).toBe(3));
    await expectInSync(clients[0], room);
  });

  it("has a rifle that tests its own hit in the past, and borrows the attack's damage path", async () => {
    const {
      clients: [shooter],
      players: [me, runner],
      room,
      of,
    } = await match(0, 8);
    for (let tick = 0; tick < 6; tick++) {
      if (tick >= 2) runner.y += 1;
      room.tick();
    }
    expect(await shooter.request("rifle", { seenAt: 300 })).toEqual({ ok: false });
    expect(await shooter.request("rifle", { seenAt: 100 })).toMatchObject({ ok: true, amount: 36, hp: 64 });
    expect([of("damage"), runner.moveSpeed]).toMatchObject([
      [{ source: me.id, attack: "rifle", damageType: "bullet" }],
      0.5,
    ]);
  });
});
