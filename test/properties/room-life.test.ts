import { expect, it } from "@jest/globals";
import { Writable } from "node:stream";
import fc from "fast-check";
import { Room, definePlugins } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { CombatPlugin, CombatState } from "colyseus-combat";
import { REQUEST_TYPES } from "../../src/plugin/requests.ts";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { shot, slash } from "../support/fight.ts";
import { check } from "../support/property.ts";
import { INSTANT, simulated } from "../support/simulated.ts";

const State = schema({ combat: t.ref(CombatState).optional() }, "LobbyState");
const attacks = { slash, arrow: shot("straight", {}, { authority: "client" }) };

const id = fc.constantFrom("a", "b", "", "__proto__");
const number = fc.oneof(fc.nat(4), fc.nat(2000), fc.double());
const plausible = fc.record(
  {
    unit: id,
    target: id,
    attack: fc.constantFrom("slash", "arrow", "constructor"),
    point: fc.record({ x: number, y: number }),
    repeat: fc.boolean(),
    packing: fc.constant(WIRE_FORMAT),
    projectile: number,
    at: number,
    targets: fc.array(id, { maxLength: 2 }),
    claims: fc.array(number, { maxLength: 6 }),
  },
  { requiredKeys: ["attack", "projectile"] },
);
const HOURS = 3 * 3_600_000;
const dtMs = fc.oneof(fc.nat(400), fc.constantFrom(-100, -HOURS, NaN, Infinity, -Infinity, 1e300, 60_000));

const action = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.tuple(
      fc.constant("send"),
      fc.constantFrom(...REQUEST_TYPES),
      fc.oneof(plausible, plausible, fc.anything()),
    ),
  },
  { weight: 2, arbitrary: fc.tuple(fc.constant("tick"), dtMs) },
  {
    weight: 2,
    arbitrary: fc.tuple(
      fc.constantFrom("begin", "begin", "unset", "clone", "drop", "reconnect", "acknowledge", "dispose"),
    ),
  },
);

/** A room with no state at all, one client, and all that can happen to them. */
async function life() {
  class Lobby extends Room {
    autoDispose = false;
    plugins = definePlugins([new CombatPlugin({ attacks, state: () => this.state.combat })]);
    onDrop = (client) => this.allowReconnection(client, "manual");
  }
  const sim = await simulated(Lobby);
  const { room } = sim;
  const { combat } = room.plugins;
  const client = await sim.join({ sessionId: "me", link: INSTANT, view: false });
  client.room.onMessage("*", () => {});
  // It reads nothing more, because it has had no handshake for the state that the room gets later.
  client.room.serializer = { setState() {}, patch() {}, getState() {}, teardown() {} };
  const actions = {
    async send(type, payload) {
      client.room.send(type, payload);
      await sim.run(2);
    },
    tick(dtMs) {
      room.clock.tick(room.clock.currentTime + dtMs);
      combat.step(dtMs);
      room.broadcastPatch();
    },
    begin() {
      room.state ??= new State();
      room.state.combat = new CombatState();
      if (!combat.unit("a")) combat.spawn({ id: "a", owner: "me", hp: 1e6, x: 0, y: 0 });
      if (!combat.unit("b")) combat.spawn({ id: "b", hp: 1e6, x: 2, y: 0 });
      combat.record(new Writable({ write: (_chunk, _encoding, done) => done() }));
    },
    unset: () => room.state && (room.state.combat = undefined),
    clone: () => room.state?.combat && (room.state.combat = room.state.combat.clone()),
    drop: () => client.drop(),
    reconnect: () => sim.run(200),
    acknowledge: () => sim.run(5),
    dispose: () => room.onDispose?.(),
  };
  return { actions, sim, combat };
}

it("no message and no clock makes the plugin throw, in any phase of a room's life", async () => {
  await check(
    fc.asyncProperty(fc.array(action, { minLength: 10, maxLength: 40, size: "max" }), async (script) => {
      const { actions, sim } = await life();
      for (const [name, ...args] of script) await actions[name](...args);
      await actions.dispose();
      expect(() => sim.check()).not.toThrow();
    }),
    150,
  );
});

it("a clock that goes back or gives no number adds no combat time, and a jump of hours is played through", async () => {
  const { actions, combat } = await life();
  actions.begin();
  combat.attack({ unit: "a", attack: "slash", target: "b" });
  for (const dtMs of [50, -100, NaN, Infinity, 50]) actions.tick(dtMs);
  expect(combat.now).toBe(100);
  actions.tick(HOURS);
  expect([combat.now, combat.unit("b").hp]).toEqual([100 + HOURS, 1e6 - 30]);
  expect(() => combat.step(undefined)).toThrow("step.dtMs");
});
