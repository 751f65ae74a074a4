import { Callbacks } from "@colyseus/sdk";
import { afterEach, describe, expect, it, jest } from "@jest/globals";
import { simulate } from "colyseus-combat/testing";
import { Duel, duelRoom, slashAt } from "../support/duel.ts";
import { simulated } from "../support/simulated.ts";

afterEach(() => jest.restoreAllMocks());

/** By the place in the game's code: how to make it call `fail`. */
const PLACES = {
  "the timestep": ({ room }, fail) => room.setFixedTimestep(fail, 30),
  "a timer of the room's clock": ({ room }, fail) => room.clock.setTimeout(fail, 10),
  "a timer": (_, fail) => setTimeout(fail, 10),
  "an async timestep": ({ room }, fail) => room.setFixedTimestep(async () => fail(), 30),
  "an async timer of the room's clock": ({ room }, fail) => room.clock.setTimeout(async () => fail(), 10),
  "an async timer": (_, fail) => setTimeout(async () => fail(), 10),
  "a schema callback": ({ ann }, fail) =>
    Callbacks.get(ann.room).listen(ann.room.state.combat, "now", fail, false),
  "a message handler": ({ room, ann }, fail) => (room.onMessage("x", fail), ann.room.send("x")),
  "an async message handler": ({ room, ann }, fail) => (
    room.onMessage("x", async () => fail()),
    ann.room.send("x")
  ),
  "a request handler": ({ room, ann }, fail) => (
    room.onMessage("x", fail),
    ann.room.request("x").catch(() => {})
  ),
  "a combat handler": ({ room, ann, bob }, fail) => (
    room.plugins.combat.on("damage", fail),
    slashAt(ann, bob)
  ),
  "an async combat handler": ({ room, ann, bob }, fail) => (
    room.plugins.combat.on("swing", async () => fail()),
    slashAt(ann, bob)
  ),
  onLeave: ({ room, ann }, fail) => ((room.failInLeave = fail), ann.room.leave()),
  "a view's handler": ({ ann, bob }, fail) => (bob.view.on("swing", fail), slashAt(ann, bob)),
  "a client's frame": ({ ann }, fail) => ann.onFrame(fail),
  "a client's async frame": ({ ann }, fail) => ann.onFrame(async () => fail()),
  "a client's message handler": ({ room, ann }, fail) => (
    ann.room.onMessage("x", fail),
    room.clients[0].send("x")
  ),
};

/** Throws the first time alone, so that the simulation can be disposed of. */
function failingOnce() {
  const error = new Error("oops");
  const fail = jest.fn().mockImplementationOnce(() => {
    throw error;
  });
  return { error, fail };
}

class Plain extends Duel {
  onLeave() {
    this.failInLeave?.();
  }
}
class Catching extends duelRoom({ onError() {} }) {
  onLeave() {
    this.failInLeave?.();
  }
  onUncaughtException() {}
}

describe.each([
  ["a room", Plain],
  ["a room that catches its own errors", Catching],
])("in %s, the test gets the very error that was thrown in", (_, roomClass) => {
  it.each(Object.keys(PLACES))("%s", async (place) => {
    // Colyseus logs the error of a request handler.
    jest.spyOn(console, "error").mockImplementation(() => {});
    const { error, fail } = failingOnce();
    const sim = await simulated(roomClass);
    PLACES[place]({ room: sim.room, ann: await sim.join(), bob: await sim.join() }, fail);
    await expect(sim.run(2000)).rejects.toBe(error);
    await sim.run(100);
  });

  it.each(["onCreate", "onJoin", "onReconnect", "onDispose"])("%s", async (hook) => {
    jest.spyOn(console, "error").mockImplementation(() => {});
    const { error, fail } = failingOnce();
    const Failing = class extends roomClass {};
    Failing.prototype[hook] = fail;
    const { now } = Date;
    const play = async () => {
      const sim = await simulate(Failing);
      try {
        (await sim.join()).drop();
        await sim.run(1000);
      } finally {
        await sim.dispose();
      }
    };
    const thrown = await play().catch((thrown) => thrown);
    expect([thrown === error, Date.now === now]).toEqual([true, true]);
  });
});

it("an error that comes after the last run is thrown by `dispose`", async () => {
  const { error, fail } = failingOnce();
  const sim = await simulate(Duel);
  sim.room.plugins.combat.on("spawn", fail);
  sim.room.plugins.combat.spawn({ hp: 1, x: 0, y: 0 });
  await expect(sim.dispose()).rejects.toBe(error);
});

it("the option `onError` gets the errors instead, and time goes on", async () => {
  const { error, fail } = failingOnce();
  const onError = jest.fn();
  const sim = await simulated(Duel, { onError });
  setTimeout(fail, 10);
  await sim.run(100);
  expect([onError.mock.calls, sim.now]).toEqual([[[error]], 100]);
});

it("an error in a client's `onLeave` is thrown by `leave`", async () => {
  const { error, fail } = failingOnce();
  const ann = await (await simulated(Duel)).join();
  ann.room.onLeave(fail);
  await expect(ann.leave()).rejects.toBe(error);
});
