import { describe, expect, it } from "@jest/globals";
import { Room, definePlugins } from "@colyseus/core";
import { ArraySchema, schema, t } from "@colyseus/schema";
import { CombatPlugin, CombatState, Unit } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "../support/combat-room.ts";
import { useDevMode } from "../support/dev-mode.ts";
import { slash, told } from "../support/fight.ts";
import { eventually, expectInSync, useServer } from "../support/sockets.ts";

const sockets = useServer();
const reload = useDevMode();

const Player = Unit.extend({ mana: t.number().default(100), bag: t.array("string").optional() }, "Player");
const Boss = Unit.extend({ rage: t.number().default(0) }, "Boss");
const rules = {
  attacks: { slash, rifle: { ...slash, windupMs: 0, cooldownMs: 10, ammo: { size: 5, reloadMs: 9000 } } },
  statuses: {
    poison: { durationMs: 9000, everyMs: 1000, damage: 1 },
    rooted: { durationMs: 900, moveSpeed: 0 },
  },
};
const MODES = { plain: {}, lean: { lean: true }, fogged: { vision: { radius: 100 } } };

const gameRoom = (options) =>
  class extends combatRoom({ ...rules, unit: Player, ...options }) {
    onCreate() {
      this.boss = this.plugins.combat.spawn({ hp: 1000, x: 1, y: 0 }, new Boss());
    }
    onJoin({ sessionId }) {
      this.plugins.combat.spawn({ id: sessionId, owner: sessionId, hp: 100, x: 0, y: 0 });
    }
  };

/** The lines that a room may have of its own: it clones the restored state, and does not spawn a unit twice. */
const guardedRoom = (options) =>
  class extends gameRoom(options) {
    onRestoreRoom() {
      this.state.combat = this.state.combat.clone();
    }
    onJoin(client) {
      if (!this.plugins.combat.unit(client.sessionId)) super.onJoin(client);
    }
  };

describe.each(Object.keys(MODES))("a %s room", (mode) => {
  it.each([
    ["with no lines for devMode", gameRoom],
    ["that clones its state and guards its spawn", guardedRoom],
  ])("%s keeps its fight through two reloads", async (_, roomOf) => {
    const f = await sockets.open(roomOf(MODES[mode]));
    const client = await f.join();
    const view = new CombatView(client);
    const [me, boss] = [client.sessionId, f.room.boss.id];
    f.combat.unit(me).assign({ mana: 7, bag: new ArraySchema("rope"), moveSpeed: 1.5 });
    f.room.boss.rage = 3;
    f.combat.attack({ unit: me, attack: "rifle", target: boss });
    f.until(100);
    f.combat.attack({ unit: me, attack: "slash", target: boss });
    f.until(600);
    f.combat.applyStatus({ target: boss, status: "poison", source: me });
    f.combat.applyStatus({ target: me, status: "rooted" });
    await expectInSync(client, f.room);

    const room = await reload(await reload(f.room, [client]), [client]);
    const { combat, until, of } = told(room.plugins.combat);
    await expectInSync(client, room);
    expect(client.state.combat.toJSON().units).toEqual({
      [me]: expect.objectContaining({ mana: 7, bag: ["rope"], moveSpeed: 0 }),
      [boss]: expect.objectContaining({ rage: 3, hp: 940 }),
    });
    expect([combat.cooldown(me, "slash").readyAt, combat.cooldown(me, "rifle").ammo]).toEqual([1100, 4]);
    until(1600);
    expect(of("damage")).toMatchObject([{ target: boss, source: me, hp: 939 }]);
    expect(combat.unit(me).moveSpeed).toBe(1.5);
    await eventually(
      () => (until(combat.now + 1), view.update(), expect(view.units.get(boss)?.hp).toBe(939)),
    );
  });

  it("keeps the instances that `onCreate` and `onJoin` hold, and finds a squad by its owner", async () => {
    const f = await sockets.open(
      class extends gameRoom(MODES[mode]) {
        squads = {};
        onJoin({ sessionId: owner }) {
          const squad = (this.squads[owner] = [new Player(), new Player()]);
          for (const unit of squad) this.plugins.combat.spawn({ owner, hp: 100, x: 0, y: 0 }, unit);
        }
      },
    );
    const clients = [await f.join(), await f.join()];
    const { sessionId } = clients[1];
    f.room.squads[sessionId][1].mana = 7;
    const room = await reload(f.room, clients);
    const [unit, boss] = [room.squads[sessionId][1], room.boss];
    unit.hp = boss.hp = 50;
    for (const client of clients) await expectInSync(client, room);
    const { units } = clients[0].state.combat;
    expect([units.size, units.get(unit.id).mana, units.get(unit.id).hp, units.get(boss.id).hp]).toEqual([
      5, 7, 50, 50,
    ]);
    expect(() => room.plugins.combat.spawn({ id: unit.id, hp: 1, x: 0, y: 0 })).toThrow("already a unit");
  });
});

it("a room's own cache reaches its `onRestoreRoom`, and a player who does not come back is removed", async () => {
  const f = await sockets.open(
    class extends gameRoom() {
      seatReservationTimeout = 0.2;
      autoDispose = false;
      onCacheRoom = () => ({ round: 3 });
      onRestoreRoom = (cache) => (this.restored = cache);
    },
  );
  const { sessionId } = await f.join();
  const room = await reload(f.room, []);
  expect([room.restored, room.plugins.combat.unit(sessionId).hp]).toEqual([{ round: 3 }, 100]);
  await eventually(() => expect(room.plugins.combat.unit(sessionId)).toBeUndefined());
});

it("a status that is defined with a damage of 0 keeps the damage that it was applied with", async () => {
  const f = await sockets.open(
    gameRoom({ statuses: { bleed: { durationMs: 9000, everyMs: 1000, damage: 0 } } }),
  );
  const client = await f.join();
  f.combat.applyStatus({ target: f.room.boss.id, status: "bleed", damage: 5 });
  const room = await reload(f.room, [client]);
  const { until, of } = told(room.plugins.combat);
  until(1000);
  expect(of("damage")).toMatchObject([{ amount: 5 }]);
});

it("a client decodes a room whose classes the reload has defined again", async () => {
  const evaluateModule = () => {
    const Hero = Unit.extend({ gold: t.number().default(0) }, "Hero");
    const State = schema({ combat: CombatState }, "State");
    return class extends Room {
      state = new State();
      plugins = definePlugins([new CombatPlugin({ ...rules, unit: Hero })]);
    };
  };
  const f = await sockets.open(evaluateModule(), { a: 0 });
  const client = await f.join();
  f.combat.unit("a").gold = 5;
  sockets.colyseus.server.define(f.room.roomName, evaluateModule());
  const room = await reload(f.room, [client]);
  await expectInSync(client, room);
  expect(client.state.combat.units.get("a").gold).toBe(5);
});

it("a unit that the game's own state also holds is still one instance", async () => {
  const Game = schema(
    { combat: CombatState, byName: t.map(Boss), list: t.array(Boss), leader: t.ref(Boss).optional() },
    "Game",
  );
  const f = await sockets.open(
    class extends gameRoom() {
      state = new Game();
    },
  );
  const client = await f.join();
  const { boss, state } = f.room;
  state.byName.set("orc", boss);
  state.list.push(boss);
  state.leader = boss;
  const room = await reload(f.room, [client]);
  const held = [room.state.byName.get("orc"), room.state.list[0], room.state.leader];
  expect(held.map((unit) => unit === room.plugins.combat.unit(boss.id))).toEqual([true, true, true]);
  room.boss.rage = 9;
  await expectInSync(client, room);
});
