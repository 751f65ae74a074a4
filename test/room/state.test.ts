import { describe, expect, it, jest } from "@jest/globals";
import { Room, definePlugins, logger } from "@colyseus/core";
import { getRawChangesCallback, schema, t } from "@colyseus/schema";
import { CombatPlugin, CombatState, Unit, projectilePosition } from "colyseus-combat";
import { State, combatRoom } from "../support/combat-room.ts";
import { shot, slash } from "../support/fight.ts";
import { eventually, expectInSync, sleep, subscribe, useServer } from "../support/sockets.ts";

const { open } = useServer();
const attacks = { slash, arrow: shot("straight"), bolt: shot("homing") };
const fire = (combat, unit = "a") => combat.attack({ unit, attack: "arrow", point: { x: 100, y: 0 } });

describe("state", () => {
  it("brings a game's own fields to its clients, also for a unit in the game's own map", async () => {
    const Hero = Unit.extend({ mana: t.number().default(0) }, "Hero");
    const Game = schema({ combat: CombatState, heroes: t.map(Hero) }, "Game");
    const { room, join, combat } = await open(
      class extends combatRoom({ attacks }) {
        state = new Game();
      },
    );
    const client = await join();
    room.state.heroes.set(
      "a",
      combat.spawn(
        { id: "a", hp: 9, x: 0, y: 0, attacks: ["slash"], resist: { fire: 0.5 } },
        new Hero({ mana: 7 }),
      ),
    );
    await expectInSync(client, room);
    expect(client.state.combat.units.get("a").mana).toBe(7);

    combat.remove("a");
    room.state.heroes.get("a").mana = 8;
    await expectInSync(client, room);
    expect([client.state.combat.units.size, client.state.heroes.get("a").mana]).toEqual([0, 8]);
  });

  it("sends a unit whole when its instance comes back after its removal was patched", async () => {
    const { room, join, combat } = await open(
      { attacks },
      { a: { kind: "orc", resist: { fire: 0.5 }, attacks: ["arrow"] } },
    );
    const client = await join();
    const unit = combat.unit("a");
    fire(combat);
    await expectInSync(client, room);
    combat.remove("a");
    await expectInSync(client, room);
    combat.spawn({ id: "b", hp: 100, x: 0, y: 0 }, unit);
    await expectInSync(client, room);
    expect(client.state.combat.units.get("b").toJSON()).toMatchObject({
      kind: "orc",
      resist: { fire: 0.5 },
      attacks: ["arrow"],
    });
  });

  it("patches nothing but the time between a launch and its landing", async () => {
    const { room, join, combat, until } = await open({ attacks }, { a: 0, b: 20.5 });
    const client = await join();
    fire(combat);
    await expectInSync(client, room);
    const changed = new Set();
    getRawChangesCallback(client.serializer.decoder, (changes) =>
      changes.forEach(({ field }) => changed.add(field)),
    );
    until(1999, 100, () => room.broadcastPatch());
    await expectInSync(client, room);
    expect([[...changed], client.state.combat.projectiles.size]).toEqual([["now"], 1]);
    until(2000);
    await eventually(() => expect(client.state.combat.projectiles.size).toBe(0));
  });

  it("shows a late joiner the shots in flight", async () => {
    const { join, combat, until } = await open({ attacks }, { a: 0 });
    fire(combat);
    until(700);
    const { now, projectiles } = (await join()).state.combat;
    expect([...projectiles.values()].map((projectile) => projectilePosition(projectile, now))).toEqual([
      { x: 7, y: 0 },
    ]);
  });

  it("reuses a projectile's slot only once its removal is patched, and leaves nothing of the old one", async () => {
    const { room, join, combat, until } = await open({ attacks }, { a: 0, b: 2 });
    const client = await join();
    const keyOf = (attack) => {
      combat.attack({ unit: "a", attack, target: "b" });
      return [...combat.state.projectiles.keys()][0];
    };
    const first = keyOf("bolt");
    await expectInSync(client, room);
    until(1000);
    expect(keyOf("bolt")).not.toBe(first);
    until(2000);
    await expectInSync(client, room);
    expect(keyOf("arrow")).toBe(first);
    await expectInSync(client, room);
    expect(client.state.combat.projectiles.get(first).target).toBeUndefined();
  });

  it.each(["__proto__", "constructor"])("takes %s as a name like any other", async (name) => {
    const named = (value) => Object.fromEntries([[name, value]]);
    const options = {
      attacks: named({ ...slash, damageType: name, applies: [name] }),
      statuses: named({ durationMs: 900 }),
    };
    const { join, combat, spawn, until } = await open(options);
    const client = await join();
    spawn("a", { owner: client.sessionId });
    spawn(name, { x: 2, team: name, resist: named(0.5) });
    await client.request("combat:attack", { attack: name, target: name });
    until(500);
    await eventually(() => {
      const { units } = client.state.combat;
      expect([
        units.get(name).hp,
        units.get(name).statuses.get(name).stacks,
        units.get("a").readyAt.get(name),
      ]).toEqual([85, 1, 1000]);
    });
    combat.remove(name);
    await eventually(() => expect([...client.state.combat.units.keys()]).toEqual(["a"]));
  });

  it("carries a burst of 2,000 projectiles, and times after 60 days, intact", async () => {
    const { room, join, combat, of } = await open(
      { attacks: { arrow: shot("straight", { count: 2000, spreadDegrees: 360 }) } },
      { a: 0 },
    );
    const client = await join();
    const { events } = await subscribe(client);
    combat.step(60 * 24 * 3600 * 1000 + 1);
    fire(combat);
    const idsAndTimes = (flights) => [...flights].map(({ id, at }) => [id, at]);
    await expectInSync(client, room);
    expect(of("launch")).toHaveLength(2000);
    expect(events().slice(1)).toEqual(of("launch"));
    expect(idsAndTimes(client.state.combat.projectiles.values())).toEqual(idsAndTimes(of("launch")));
  });
});

describe("the plugin", () => {
  it("finds a state that is assigned in `onCreate`, and says what is missing before that", async () => {
    let early;
    const { room } = await open(
      class extends Room {
        plugins = definePlugins([new CombatPlugin({ attacks })]);
        onCreate() {
          this.plugins.combat.on("death", () => {});
          early = () => new CombatPlugin({ attacks }).spawn({ hp: 1, x: 0, y: 0 });
          this.state = new State();
        }
      },
      { a: 0 },
    );
    expect(room.state.combat.units.has("a")).toBe(true);
    expect(early).toThrow("state: found no CombatState");
  });

  it("finds a state that the `state` option points to", async () => {
    const Game = schema({ battle: CombatState }, "Elsewhere");
    const { room } = await open(
      class extends Room {
        state = new Game();
        plugins = definePlugins([new CombatPlugin({ attacks, state: () => this.state.battle })]);
      },
      { a: 0 },
    );
    expect(room.state.battle.units.has("a")).toBe(true);
  });

  it("keeps the room's own `onBeforePatch`, and sends what that raises before the patch", async () => {
    const { join, room } = await open(
      class extends combatRoom({ attacks }) {
        onBeforePatch() {
          this.plugins.combat.unit("a").hp--;
        }
      },
      { a: { hp: 1e6 } },
    );
    const client = await join();
    const { events } = await subscribe(client);
    const pairs = [];
    client.onStateChange(() => pairs.push([client.state.combat.units.get("a").hp, events().at(-1)?.hp]));
    await eventually(() => expect(pairs.length).toBeGreaterThan(3));
    await room.disconnect();
    expect(pairs.map(([inState]) => inState)).toEqual(pairs.map(([, inStream]) => inStream));
  });

  it("warns once, with the missing line, if the room attacks but never steps", async () => {
    const warn = jest.spyOn(logger, "warn").mockImplementation(() => {});
    const [forgetful, careful] = [await open({ attacks }, { a: 0 }), await open({ attacks }, { a: 0 })];
    fire(forgetful.combat);
    fire(careful.combat);
    careful.combat.step(1);
    await eventually(() => expect(warn).toHaveBeenCalled());
    await sleep(200);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("this.plugins.combat.step(dtMs)")]]);
    warn.mockRestore();
  });

  it("gives each room its own seed", async () => {
    const rollOf = async () => {
      const { combat } = await open({ attacks, formula: ({ random }) => random() * 1e9 }, { a: { hp: 2e9 } });
      return combat.damage({ target: "a", amount: 1 }).amount;
    };
    expect(await rollOf()).not.toBe(await rollOf());
  });
});
