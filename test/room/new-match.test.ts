import { afterEach, beforeEach, describe, expect, it, jest } from "@jest/globals";
import { PassThrough } from "node:stream";
import { schema, t } from "@colyseus/schema";
import { CombatState, FoggedCombatState } from "colyseus-combat";
import { CombatView, ReplayView } from "colyseus-combat/client";
import { combatRoom } from "../support/combat-room.ts";
import { line, shot, slash } from "../support/fight.ts";
import { eventually, expectInSync, subscribe, useServer } from "../support/sockets.ts";

const sockets = useServer();
const attacks = {
  slash,
  arrow: shot("straight"),
  flames: shot(
    "lob",
    { speed: 1000, splash: { radius: 1 } },
    { zone: { radius: 1, durationMs: 9000, everyMs: 5000 } },
  ),
};
const MODES = { plain: {}, lean: { lean: true }, fogged: { vision: { radius: 100 } } };

let logged;
beforeEach(() => (logged = ["warn", "error"].map((level) => jest.spyOn(console, level))));
afterEach(() => {
  const complaints = logged.flatMap(({ mock }) => mock.calls);
  jest.restoreAllMocks();
  expect(complaints).toEqual([]);
});

describe.each(Object.keys(MODES))("in a %s room", (mode) => {
  const Combat = mode === "fogged" ? FoggedCombatState : CombatState;
  const Game = schema(
    { combat: t.ref(Combat).optional(), scores: t.map("number"), winner: t.string().optional() },
    "Game",
  );

  /** At time 100 there is a swing, a shot and a zone. One client has a view, and the other reads the plain stream. */
  async function inMidFight() {
    const f = await sockets.open(
      class extends combatRoom({ attacks, ...MODES[mode] }) {
        state = new Game({ combat: new Combat() });
      },
    );
    const [client, reader] = [await f.join(), await f.join()];
    f.spawn("a", { owner: client.sessionId });
    f.spawn("b", { owner: reader.sessionId, x: 1 });
    const view = new CombatView(client);
    const { events } = await subscribe(reader);
    f.combat.attack({ unit: "b", attack: "flames", point: { x: 9, y: 9 } });
    f.until(50);
    f.combat.attack({ unit: "a", attack: "slash", target: "b" });
    f.combat.attack({ unit: "b", attack: "arrow", angle: 1 });
    f.until(100);
    f.room.state.scores.set("a", 1);
    f.room.state.winner = "a";
    const expectToShow = async (...units) => {
      await expectInSync(client, f.room);
      await eventually(() => {
        f.combat.step(1);
        view.update();
        expect([...view.units.values()].map(({ id, hp }) => `${id} ${hp}`).sort()).toEqual(units);
      });
    };
    await expectInSync(client, f.room);
    f.log.length = 0;
    return { ...f, client, view, events, expectToShow };
  }

  const NEW_MATCHES = {
    "an empty `combat`": (room) => (room.state.combat = new Combat()),
    "a whole new `state`": (room) => (room.state = new Game({ combat: new Combat() })),
  };
  const ENDING = [
    "cancel a removed",
    "miss removed",
    "land removed",
    "zoneEnd removed",
    "remove a",
    "remove b",
  ];
  const untimed = (events) => events.map((event) => line(event).replace(/^\d+ /, ""));

  describe.each(Object.keys(NEW_MATCHES))("%s", (way) => {
    it("ends the match with events, in the stream and in a recording, and its ids and instances are free", async () => {
      const f = await inMidFight();
      const sink = new PassThrough();
      const recording = f.combat.record(sink);
      const a = f.combat.unit("a");
      NEW_MATCHES[way](f.room);
      f.combat.spawn({ id: "b", owner: f.client.sessionId, hp: 7, x: 0, y: 0 }, a);
      f.until(1000);
      expect(untimed(f.log)).toEqual([...ENDING, "spawn b"]);
      await f.expectToShow("b 7");
      expect([f.view.projectiles.size, f.view.zones.size]).toEqual([0, 0]);
      expect(untimed(f.events())).toEqual(expect.arrayContaining(ENDING));

      const [chunks] = await Promise.all([sink.toArray(), recording.stop()]);
      const replay = await ReplayView.load(Buffer.concat(chunks));
      replay.seek(900);
      replay.update(0);
      expect([...replay.units.values()].map(({ id, hp }) => [id, hp])).toEqual([["b", 7]]);
    });

    it("may be assigned by a handler, which then spawns the next match's units", async () => {
      const f = await inMidFight();
      f.combat.on("damage", () => {
        NEW_MATCHES[way](f.room);
        f.spawn("a", { owner: f.client.sessionId, hp: 7 });
      });
      f.combat.step(1000);
      expect(untimed(f.of("damage", "remove", "spawn"))).toEqual([
        "damage b 30",
        "remove a",
        "remove b",
        "spawn a",
      ]);
      await f.expectToShow("a 7");
    });
  });

  const RETURNS = {
    async "is unset for a while"({ room, client, combat }) {
      const kept = room.state.combat;
      room.state.combat = undefined;
      combat.step(50);
      await eventually(() => expect(client.state.combat).toBeUndefined());
      room.state.combat = kept;
    },
    "is unset and set again at once"({ room }) {
      const kept = room.state.combat;
      room.state.combat = undefined;
      room.state.combat = kept;
    },
    "is moved into a whole new `state`": ({ room }) => (room.state = new Game({ combat: room.state.combat })),
  };

  it("a unit can be read while `combat` is unset", async () => {
    const f = await inMidFight();
    f.room.state.combat = undefined;
    expect(f.hp("a")).toBe(100);
  });

  it.each(Object.keys(RETURNS))("the fight goes on if `combat` %s", async (way) => {
    const f = await inMidFight();
    await RETURNS[way](f);
    f.until(500);
    await f.expectToShow("a 100", "b 70");
    expect(f.of("remove")).toEqual([]);
  });
});
