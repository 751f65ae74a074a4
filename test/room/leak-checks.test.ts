import { Room, definePlugins } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { describe, expect, it, jest } from "@jest/globals";
import { CombatPlugin, CombatState, Unit } from "colyseus-combat";
import { combatRoom } from "../support/combat-room.ts";
import { simulated } from "../support/simulated.ts";

const place = { hp: 1, x: 0, y: 0 };

describe("under fog, a `.view()` field with no tag", () => {
  const options = { attacks: {}, vision: { radius: 10 } };
  const Bag = schema({ gems: t.number().view() }, "Bag");
  const Rich = Unit.extend({ gold: t.number().view() }, "Rich");

  it.each([
    ["gold", Rich],
    ["gold", Rich.extend({ level: t.number() }, "Richer")],
    ["bags.gems", Unit.extend({ bags: t.array(Bag) }, "Laden")],
  ])("such as %s is refused at construction", (field, unit) => {
    expect(() => new CombatPlugin({ ...options, unit })).toThrow(new RegExp(`"${field}".*tag the field`));
    expect(() => new CombatPlugin({ attacks: {}, unit })).not.toThrow();
  });

  it("is refused at the spawn of an instance that has it", async () => {
    const { combat } = (await simulated(combatRoom(options))).room.plugins;
    expect(() => combat.spawn(place, new Rich())).toThrow('"gold"');
    expect(combat.state.units.size).toBe(0);
  });
});

describe("without fog, a unit that is also kept in the game's own", () => {
  const State = schema(
    {
      combat: CombatState,
      open: t.map(Unit),
      secret: t.map(Unit).view(),
      spy: t.ref(Unit).optional().view(),
    },
    "TwoMaps",
  );
  async function open() {
    const onError = jest.fn();
    const sim = await simulated(
      class extends Room {
        state = new State();
        plugins = definePlugins([new CombatPlugin({ attacks: {}, onError })]);
      },
    );
    return { sim, room: sim.room, combat: sim.room.plugins.combat, onError };
  }

  it.each([
    ["map", (state, unit) => state.secret.set("k", unit)],
    ["field", (state, unit) => (state.spy = unit)],
  ])("`.view()` %s is refused before the spawn, and reported once after it", async (_, keep) => {
    const { sim, room, combat, onError } = await open();
    const early = new Unit();
    keep(room.state, early);
    expect(() => combat.spawn({ id: "early", ...place }, early)).toThrow('"early" is also in another part');
    keep(room.state, combat.spawn({ id: "late", ...place }));
    room.broadcastPatch();
    room.broadcastPatch();
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
      expect.stringContaining('"late" is also'),
    ]);
    expect(() => sim.check()).toThrow('"late" is also');
  });

  it("plain map is no error", async () => {
    const { room, combat, onError } = await open();
    room.state.open.set("k", combat.spawn(place));
    room.broadcastPatch();
    expect(onError).not.toHaveBeenCalled();
  });
});
