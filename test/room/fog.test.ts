import { Room, definePlugins } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { describe, expect, it } from "@jest/globals";
import { CombatPlugin, CombatState, FoggedCombatState, Unit } from "colyseus-combat";
import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "../support/combat-room.ts";
import { shot, slash } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { eventually, reasonOf, sleep, useServer } from "../support/sockets.ts";
import { watchedFight } from "../support/watched-fight.ts";
import { expectingErrors, simulated } from "../support/simulated.ts";

const vision = { radius: 10, canSee: (_viewer, target) => !target.statuses?.has("stealth") };
const rules = {
  vision,
  maxBackdateMs: 300,
  statuses: { stealth: { durationMs: Infinity }, ward: { durationMs: 9000, shield: 5 } },
  attacks: {
    slash,
    arrow: shot("straight", { speed: 20 }),
    claimed: shot("straight", { speed: 20 }, { authority: "client" }),
    rifle: shot("instant", { speed: undefined }),
  },
};
const me = { x: 0, owner: "me" };
const hide = (f, target) => f.combat.applyStatus({ target, status: "stealth" });
const idsIn = (client) => [...(client.state.combat?.units?.keys() ?? [])].sort();

async function ask(f, type, message) {
  const answer = f.connection.room.request(type, message).catch(({ reason }) => reason);
  await f.run(200);
  return answer;
}

describe("a view under fog", () => {
  it("gets a unit whole as it enters, and what happened to it before it leaves", async () => {
    const f = await watchedFight(rules, { me, orc: 30, elf: 31 });
    f.combat.damage({ target: "orc", amount: 40 });
    f.combat.applyStatus({ target: "orc", status: "ward" });
    f.combat.attack({ unit: "orc", attack: "slash", target: "elf" });
    let swingAtEnter;
    f.view.on("enter", ({ unit }) => (swingAtEnter = f.view.units.get(unit).swing));
    await f.run(100);
    f.combat.unit("orc").x = 5;
    await f.run(300);
    expect(f.frameOf("enter").units.orc).toMatchObject({ hp: 60, statuses: { ward: { shield: 5 } } });
    expect(swingAtEnter).toMatchObject({ attack: "slash", target: undefined });

    await f.run(500);
    f.frames.length = 0;
    f.combat.damage({ target: "orc", amount: 15 });
    f.combat.teleport("orc", { x: 50, y: 0 });
    await f.run(300);
    expect(
      f
        .shown()
        .map(({ type }) => type)
        .filter((type) => type !== "status"),
    ).toEqual(["damage", "leave"]);
    expect([...f.view.units.keys()]).toEqual(["me"]);
  });

  it("does not flicker on the edge, and keeps the dead in sight", async () => {
    const f = await watchedFight(rules, { me, orc: 10, corpse: 3 });
    f.kill("corpse");
    f.hooks.beforeStep = () => (f.combat.unit("orc").x = 10.4 + (f.combat.now % 140 < 70 ? 0 : 0.2));
    await f.run(2000);
    expect(f.shown("enter", "leave")).toEqual([]);
  });

  it("sees a shot from the fog from the edge on, and dies to nobody", async () => {
    const f = await watchedFight(rules, { me: { ...me, hp: 20 }, sniper: 25 });
    f.combat.attack({ unit: "sniper", attack: "arrow", target: "me" });
    await f.run(1800);
    const [launch] = f.shown("launch");
    expect(launch.source).toBe("");
    expect(launch.x).toBeGreaterThan(8);
    expect(launch.x).toBeLessThanOrEqual(10);
    expect(f.frameOf("impact")).toBe(f.frameOf("damage"));
    expect(f.shown("death")[0].assists).toEqual([]);
    expect(JSON.stringify(f.frames)).not.toContain("sniper");
  });

  it("hits the unseen, and is not told where its shot stopped", async () => {
    const f = await watchedFight(rules, { me, orc: 20 }, { view: { predict: true } });
    void f.view.attack({ attack: "arrow", angle: 0 });
    await f.run(2200);
    expect(f.hp("orc")).toBe(80);
    expect(f.shown("launch")).toHaveLength(1);
    expect(f.shown("land")).toMatchObject([{ reason: "out-of-sight", x: expect.closeTo(30, -0.5) }]);
    expect(f.shown("damage", "miss")).toEqual([]);
  });

  it("predicts and backdates its swing", async () => {
    const f = await watchedFight(rules, { me, orc: 2 }, { link: LINKS.mobile, view: { predict: true } });
    void f.view.attack({ attack: "slash", target: "orc" });
    await f.run(20);
    expect(f.view.units.get("me").swing.id).toBeLessThan(0);
    await f.run(800);
    expect(f.of("swing")[0].startAt).toBeLessThan(f.of("swing")[0].at);
    expect(f.frameOf("impact")).toBe(f.frameOf("damage"));
  });
});

describe("an order under fog", () => {
  it("is answered for a hidden unit as for one that does not exist", async () => {
    const f = await watchedFight(rules, { me, spy: 2, far: 20 });
    hide(f, "spy");
    await f.run(600);
    const answersFor = async (id) => [
      await ask(f, "combat:attack", { attack: "rifle", target: id, at: 0 }),
      await ask(f, "combat:attack", { attack: "rifle", unit: id, angle: 0 }),
      await ask(f, "combat:aim", { target: id }),
      await ask(f, "combat:stop", { unit: id }),
      f.combat.attack({ unit: "me", attack: "rifle", target: id, key: 1, at: f.combat.now }).reason,
    ];
    const forNobody = await answersFor("nobody");
    expect(forNobody).toEqual([
      "invalid-target",
      "unknown-unit",
      "invalid-target",
      "unknown-unit",
      "invalid-target",
    ]);
    expect([await answersFor("spy"), await answersFor("far")]).toEqual([forNobody, forNobody]);
    expect(f.combat.attack({ unit: "me", attack: "rifle", target: "far" }).ok).toBe(false);
  });

  it("goes by what was in sight at its `at`", async () => {
    const f = await watchedFight(rules, { me, orc: 5 });
    hide(f, "orc");
    await f.run(260);
    const shoot = (ago) =>
      f.combat.attack({ unit: "me", attack: "rifle", target: "orc", at: f.combat.now - ago });
    expect([f.combat.sees("me", "orc"), shoot(0).ok, shoot(250).ok]).toEqual([false, false, true]);
  });

  it("stops repeating when its target hides", async () => {
    const f = await watchedFight(rules, { me, orc: 2 });
    void f.view.attack({ attack: "slash", target: "orc", repeat: true });
    await f.run(500);
    hide(f, "orc");
    await f.run(2000);
    expect(f.of("swing")).toHaveLength(1);
  });

  it("is a claim that tells no HP once the target is lost, and fails if it was lost before", async () => {
    const claimAfter = async (hiddenMsBefore) => {
      const f = await watchedFight(rules, { me, orc: 8.5 });
      f.view.dispose();
      const at = f.combat.now + 400;
      f.combat.attack({ unit: "me", attack: "claimed", angle: 0 });
      await f.run(400 - hiddenMsBefore);
      hide(f, "orc");
      await f.run(hiddenMsBefore + 300);
      return ask(f, "combat:confirm", { projectile: f.of("launch")[0].id, target: "orc", at });
    };
    expect(await claimAfter(0)).toEqual({ seq: expect.any(Number) });
    expect(await claimAfter(350)).toBe("invalid-target");
  });
});

describe("a mistake", () => {
  const roomWith = async (fields, options) => {
    const { rules, onError } = expectingErrors({ attacks: {}, ...options });
    class Mistaken extends Room {
      state = new (schema(fields, "Mistaken"))();
      plugins = definePlugins([new CombatPlugin(rules)]);
    }
    return (await simulated(Mistaken, { onError })).room;
  };
  const orc = { id: "orc", hp: 1, x: 0, y: 0 };

  it("of the state's class says what to do", async () => {
    const plain = await roomWith({ combat: CombatState }, { vision });
    expect(() => plain.plugins.combat.spawn(orc)).toThrow(/declare `combat: FoggedCombatState`/);
    const blind = await roomWith({ combat: FoggedCombatState }, {});
    expect(() => blind.plugins.combat.spawn(orc)).toThrow(/without the `vision` option/);
    expect(() => new CombatPlugin({ attacks: {}, vision: { radius: -1 } })).toThrow(/vision.radius/);
  });

  it("of keeping a unit in another map is refused before the spawn, and reported after it", async () => {
    const errors = [];
    const onError = ({ message }) => errors.push(message);
    const room = await roomWith({ combat: FoggedCombatState, players: t.map(Unit) }, { vision, onError });
    const { combat } = room.plugins;
    room.state.players.set("early", new Unit());
    expect(() => combat.spawn(orc, room.state.players.get("early"))).toThrow(/keep its id there/);
    room.state.players.set("late", combat.spawn(orc));
    room.broadcastPatch();
    room.broadcastPatch();
    expect(errors).toEqual([expect.stringMatching(/"orc" is also in another part/)]);
  });

  it("in `canSee` hides the unit, and is reported", async () => {
    const errors = [];
    const options = {
      ...rules,
      vision: { radius: 10, canSee: () => null.x },
      onError: (error) => errors.push(error),
    };
    const f = await watchedFight(options, { me, orc: 2 });
    expect([...f.view.units.keys()]).toEqual(["me"]);
    expect(errors[0].message).toMatch(/^vision.canSee\(\) threw/);
  });

  it("of acting on the fight in `canSee` changes nothing, and is reported", async () => {
    const errors = [];
    let act = () => true;
    const options = {
      ...rules,
      vision: { radius: 10, canSee: () => act() },
      onError: (error) => errors.push(error),
    };
    const f = await watchedFight(options, { me, orc: 2 });
    act = () => f.combat.remove("orc");
    await f.run(100);
    expect(f.hp("orc")).toBe(100);
    expect(errors[0].message).toMatch(/^vision\(\) may query the fight but not act on it/);
  });

  it.each([
    ["canSee", 2],
    ["seesAll", 50],
  ])("of an async `%s` hides the unit, and is reported", async (name, orc) => {
    const errors = [];
    const options = {
      ...rules,
      vision: { radius: 10, [name]: async () => true },
      onError: (error) => errors.push(error),
    };
    const f = await watchedFight(options, { me, orc });
    expect([...f.view.units.keys()]).toEqual(["me"]);
    expect(errors[0].message).toBe(`vision.${name}() returned a promise; it must return its answer at once`);
  });
});

describe("on real sockets", () => {
  const { open } = useServer();

  it("teammates share one StateView, and over a thousand units may come into sight at once", async () => {
    const { room, join, spawn } = await open({ ...rules, vision: { ...vision, sharedBy: "team" } });
    const clients = [await join(), await join()];
    for (const [i, { sessionId }] of clients.entries()) spawn(`hero${i}`, { owner: sessionId, team: "red" });
    await eventually(() => expect(room.clients[0].view ?? 0).toBe(room.clients[1].view));
    const crowd = Array.from({ length: 1500 }, (_, i) => spawn(`a-unit-with-a-long-id-${i}`, 100));
    await sleep(120);
    for (const unit of crowd) unit.x = 1;
    for (const client of clients) await eventually(() => expect(idsIn(client)).toHaveLength(1502));
  });

  it("a client that reconnects keeps no unit that it lost while it was away", async () => {
    const { room, join, spawn, combat } = await open(
      class extends combatRoom(rules) {
        onDrop(client) {
          this.allowReconnection(client, 10);
        }
      },
    );
    const client = await join();
    Object.assign(client.reconnection, { enabled: true, minUptime: 0, minDelay: 300, delay: 300 });
    const view = new CombatView(client);
    spawn("hero", { owner: client.sessionId });
    spawn("orc", 5);
    spawn("elf", 50);
    await eventually(() => expect(idsIn(client)).toEqual(["hero", "orc"]));
    room.clients[0].ref.terminate();
    await eventually(() => expect(room.clients).toHaveLength(0));
    combat.teleport("orc", { x: 50, y: 0 });
    combat.teleport("elf", { x: 5, y: 0 });
    await eventually(() => expect(idsIn(client)).toEqual(["elf", "hero"]));
    await eventually(() => (view.update(), expect([...view.units.keys()].sort()).toEqual(["elf", "hero"])));
    expect(await reasonOf(client.request("combat:attack", { attack: "rifle", target: "elf" }))).toBe(
      "accepted",
    );
  });

  // Last, because from here on every room of this file can sync a class with a view field.
  it("the game's own tagged field goes to its owner alone", async () => {
    const GOLD = 1;
    const Miner = Unit.extend({ gold: t.number().default(7).view(GOLD) }, "Miner");
    const { join, combat } = await open(
      class extends Room {
        state = new (schema({ combat: FoggedCombatState }, "Mine"))();
        plugins = definePlugins([new CombatPlugin({ ...rules, vision: { radius: 10, sharedBy: "team" } })]);
        onJoin(client) {
          const id = client.sessionId;
          const miner = this.plugins.combat.spawn(
            { id, owner: id, team: "red", hp: 1, x: 0, y: 0 },
            new Miner(),
          );
          (client.view = new StateView()).add(miner, GOLD);
        }
      },
    );
    const [a, b] = [await join(), await join()];
    const goldOf = (client) => [a, b].map(({ sessionId }) => client.state.combat.units.get(sessionId).gold);
    await eventually(() =>
      expect([goldOf(a), goldOf(b)]).toEqual([
        [7, undefined],
        [undefined, 7],
      ]),
    );
    combat.unit(a.sessionId).gold = 8;
    await eventually(() =>
      expect([goldOf(a), goldOf(b)]).toEqual([
        [8, undefined],
        [undefined, 7],
      ]),
    );
  });
});
