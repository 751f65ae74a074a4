import { Room, definePlugins } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { afterEach, describe, expect, it, jest } from "@jest/globals";
import { CombatPlugin, CombatState, FoggedCombatState } from "colyseus-combat";
import { asSynced } from "../support/as-synced.ts";
import { shot, told } from "../support/fight.ts";
import { simulated } from "../support/simulated.ts";

const burn = { radius: 1, everyMs: 100, durationMs: 300, heal: 1 };
const rules = {
  statuses: { stun: { durationMs: 60_000, stun: true }, ward: { durationMs: 60_000, shield: 5 } },
  attacks: {
    bow: shot("straight", { speed: 1 }, { cooldownMs: 50, charge: { maxMs: 50, holdMs: 50 } }),
    seeker: shot("homing", { speed: 10 }, { cooldownMs: 50, damage: 0 }),
    arrow: shot("straight", { speed: 1 }, { cooldownMs: 50 }),
    aura: { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 50, zone: { ...burn, follows: true } },
    well: { kind: "cast", range: 9, windupMs: 0, cooldownMs: 50, zone: { ...burn, durationMs: 60_000 } },
  },
};
const Secret = schema({ word: t.string().view() }, "Secret");
const ROOMS = {
  "no fog": { Combat: CombatState },
  fog: { Combat: FoggedCombatState, vision: { radius: 10 } },
  "fog and the game's own views": { Combat: FoggedCombatState, vision: { radius: 10 }, hasOwnViews: true },
};

afterEach(() => jest.restoreAllMocks());

async function setUp({ Combat, vision, hasOwnViews }) {
  // The schema's decoder only logs what it cannot read.
  const complaints = [jest.spyOn(console, "error"), jest.spyOn(console, "warn")];
  const State = schema({ combat: Combat, ...(hasOwnViews && { secrets: t.map(Secret) }) }, "State");
  const sim = await simulated(
    class extends Room {
      state = new State();
      plugins = definePlugins([new CombatPlugin({ ...rules, vision })]);
      onCreate = () => this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 30);
      onJoin = (client) => void (hasOwnViews && (client.view = new StateView(true)));
      onDrop = (client) => this.allowReconnection(client, 60);
    },
  );
  const { room } = sim;
  const f = told(room.plugins.combat, {
    me: { owner: "me", attacks: ["bow"], resist: { fire: 0.5 } },
    orc: { x: 3, attacks: Object.keys(rules.attacks) },
  });
  const client = await sim.join({ sessionId: "me", link: "lan" });
  const { view } = client;
  await sim.run(300);
  const statusesIn = (units) =>
    Object.fromEntries([...units].map(([id, { statuses }]) => [id, [...(statuses?.keys() ?? [])]]));
  const expectInSync = async () => {
    await sim.run(600);
    const timeless = ({ combat }) => ({ ...asSynced(combat), now: 0, seq: 0 });
    expect(timeless(client.room.state)).toEqual(timeless(room.state));
    expect(statusesIn(view.units)).toEqual(statusesIn(room.state.combat.units));
    expect(complaints.flatMap(({ mock }) => mock.calls)).toEqual([]);
  };
  const reconnection = () => sim.until(() => !client.room.reconnection.isReconnecting);
  return { ...f, room, client, reconnection, expectInSync, run: (ms) => sim.run(ms), Combat, State };
}

const respawn = (f, id, unit) =>
  f.combat.spawn({ id, hp: 50, x: 1, y: 0, owner: id === "me" ? "me" : "" }, unit);
const replace = (replaceState) => (f) => {
  const units = ["me", "orc"].map((id) => f.combat.unit(id));
  for (const { id } of units) f.combat.remove(id);
  replaceState(f);
  respawn(f, "me", units[0]);
  respawn(f, "elf");
};
const CHANGES = {
  "its unit's instance is spawned again": (f) => {
    const unit = f.combat.unit("me");
    f.combat.remove("me");
    respawn(f, "me", unit);
  },
  "two ids swap instances": (f) => {
    const [me, orc] = ["me", "orc"].map((id) => f.combat.unit(id));
    for (const id of ["me", "orc"]) f.combat.remove(id);
    respawn(f, "me", orc);
    respawn(f, "orc", me);
  },
  "the fight's state is replaced": replace((f) => (f.room.state.combat = new f.Combat())),
  "the room's state is replaced": replace((f) => (f.room.state = new f.State())),
  "the game clears optional fields": (f) =>
    f.combat.unit("me").assign({ attacks: undefined, resist: undefined }),
  "a status is applied again for its usual time": (f) =>
    f.combat.applyStatus({ target: "orc", status: "ward" }),
  "swings, projectiles and zones of other shapes reuse instances": async (f) => {
    await f.run(400);
    f.combat.attack({ unit: "orc", attack: "well", point: { x: 5, y: 5 } });
    await f.run(100);
    f.combat.attack({ unit: "orc", attack: "arrow", angle: 1 });
  },
};

describe.each(Object.keys(ROOMS))("with %s, a client equals the server", (name) => {
  describe.each([
    ["after a long drop", 300],
    ["after a drop between two patches", 0],
    ["with no drop", undefined],
  ])("%s", (_when, dropMs) => {
    it.each(Object.keys(CHANGES))("when %s", async (change) => {
      const f = await setUp(ROOMS[name]);
      f.combat.attack({ unit: "me", attack: "bow", angle: 2 });
      f.combat.applyStatus({ target: "orc", status: "ward", durationMs: 5000 });
      f.combat.attack({ unit: "orc", attack: "bow", angle: 1 });
      await f.run(200);
      f.combat.fire({ attack: "seeker", from: { x: 6, y: 0 }, target: "orc" });
      f.combat.fire({ attack: "aura", source: "orc", from: { x: 3, y: 0 } });
      f.combat.applyStatus({ target: "me", status: "stun" });
      await f.run(120);

      if (dropMs !== undefined) f.client.drop(dropMs);
      await CHANGES[change](f);
      await f.reconnection();
      await f.expectInSync();
    });
  });
});

it.each(["fog", "fog and the game's own views"])(
  "with %s, a client that reconnects between two patches is not told where a unit has just been moved",
  async (name) => {
    const f = await setUp(ROOMS[name]);
    const places = [];
    f.client.room.onStateChange(({ combat }) => combat.units?.forEach(({ x }) => places.push(x)));
    const patch = jest.spyOn(f.room, "broadcastPatch").mockReturnValue(false);
    f.client.drop();
    f.combat.unit("orc").x = 812;
    await f.reconnection();
    await f.run(50);
    patch.mockRestore();
    await f.run(200);
    expect(Math.max(...places)).toBe(0);
  },
);

describe.each(["fog", "fog and the game's own views"])("with %s, a client's units are put back", (name) => {
  it.each([
    ["clears its view", (client) => client.view.clear()],
    ["removes a unit from its view", (client, unit) => client.view.remove(unit)],
    ["disposes of its view", (client) => client.view.dispose()],
    ["gives it another view", (client) => (client.view = new StateView())],
    ["takes its view away", (client) => (client.view = undefined)],
  ])("when the game %s", async (_what, meddle) => {
    const f = await setUp(ROOMS[name]);
    f.combat.applyStatus({ target: "orc", status: "ward" });
    f.spawn("elf", 4);
    await f.run(100);
    meddle(f.room.clients[0], f.combat.unit("orc"));
    f.combat.remove("elf");
    await f.run(100);
    f.combat.damage({ target: "orc", amount: 2 });
    f.combat.unit("me").x = 1;
    await f.expectInSync();
  });
});
