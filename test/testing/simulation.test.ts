import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { Room, ServerError, matchMaker } from "@colyseus/core";
import { describe, expect, it, jest } from "@jest/globals";
import { CombatView } from "colyseus-combat/client";
import { simulate } from "colyseus-combat/testing";
import { Duel, slashAt } from "../support/duel.ts";
import { simulated } from "../support/simulated.ts";
import { eventually, useServer } from "../support/sockets.ts";

const typesOf = (events) => events.map(({ type }) => type);
const realTimeout = setTimeout;

describe("a simulation", () => {
  it("shows each client to the others by the time that its join resolves", async () => {
    const sim = await simulated(Duel);
    const [ann, bob] = await Promise.all([sim.join({ link: "bad" }), sim.join({ link: "lan" })]);
    for (const { view } of [ann, bob]) expect([...view.units.keys()].sort()).toEqual(["player1", "player2"]);
  });

  it("delays each way by the link, and lets time pass while a test awaits an answer", async () => {
    const sim = await simulated(Duel);
    const ann = await sim.join({ link: { oneWayMs: 75 } });
    const bob = await sim.join();
    const start = sim.now;
    expect(await slashAt(ann, bob)).toMatchObject({ ok: true });
    expect(sim.now - start).toBe(150);
    await expect(ann.room.request("combat:attack", {})).rejects.toMatchObject({ reason: "invalid-message" });
    expect(sim.now - start).toBe(300);
  });

  it("lets no time pass otherwise", async () => {
    const sim = await simulated(Duel);
    const ann = await sim.join();
    ann.onFrame(() => ann.view.stop());
    await sim.run(1000);
    const { now } = sim;
    await new Promise((resolve) => realTimeout(resolve, 30));
    expect([sim.now, performance.now(), Date.now() - Date.UTC(2025, 0, 1)]).toEqual([now, now, now]);
  });

  it("gives the same run for the same seed, and another for another", async () => {
    const play = async (seed) => {
      const sim = await simulated(Duel, { seed });
      const clients = [
        await sim.join({ link: "bad", view: { predict: true } }),
        await sim.join({ link: "mobile" }),
      ];
      for (const [i, client] of clients.entries())
        client.onFrame(() => Math.random() < 0.05 && slashAt(client, clients[1 - i]));
      await sim.run(2000);
      clients[0].drop(200);
      await sim.run(3000);
      return sim.timeline();
    };
    const first = await play(7);
    expect(first).toContain("damage");
    expect([await play(7), (await play(8)) === first]).toEqual([first, false]);
  });

  it("draws at the frame rate that it is given, and not in a hidden tab", async () => {
    const sim = await simulated(Duel, { fps: 144 });
    const ann = await sim.join();
    const frame = jest.fn();
    const stop = ann.onFrame(frame);
    await sim.run(1000);
    ann.hide(2000);
    await sim.run(2500);
    stop();
    await sim.run(500);
    expect(frame.mock.calls.length).toBeCloseTo(1.5 * 144, -0.5);
    expect(ann.view.metrics.resets).toBe(2);
  });

  it("runs a game's own loop, for its own client alone, and does not update its view twice", async () => {
    const sim = await simulated(Duel);
    const frames = {};
    const play = (room) => {
      const view = new CombatView(room);
      const update = jest.spyOn(view, "update");
      frames[room.sessionId] = { update, own: 0 };
      requestAnimationFrame(function frame(now) {
        frames[room.sessionId].own++;
        view.update(now);
        requestAnimationFrame(frame);
      });
      return view;
    };
    const [ann] = [await sim.join({ view: play }), await sim.join({ view: play })];
    ann.hide(Infinity);
    const { player1, player2 } = frames;
    const before = [player1.own, player2.own];
    await sim.run(1000);
    expect([player1.own - before[0], player2.own - before[1]]).toEqual([0, expect.closeTo(60, -0.5)]);
    expect(player2.update).toHaveBeenCalledTimes(player2.own);
  });

  it("keeps a room that nobody has joined, and disposes of one that everyone has left", async () => {
    const onDispose = jest.fn();
    const sim = await simulated(
      class extends Duel {
        onDispose = onDispose;
      },
    );
    await sim.run(60_000);
    const ann = await sim.join();
    await ann.leave();
    await sim.run(2000);
    expect(onDispose).toHaveBeenCalledTimes(1);
    await expect(sim.join()).rejects.toThrow("the room has been disposed");
  });

  it("waits for hooks that wait, on virtual time or for something real", async () => {
    class Slow extends Duel {
      async onCreate(options) {
        await new Promise((resolve) => realTimeout(resolve, 200));
        super.onCreate();
        this.map = options.map;
      }
      async onJoin(client, { name }) {
        await new Promise((resolve) => setTimeout(resolve, 1500));
        super.onJoin(client);
        this.lastName = name;
      }
    }
    const sim = await simulated(Slow, { options: { map: "moor" } });
    const ann = await sim.join({ options: { name: "Ann" } });
    expect([sim.room.map, sim.room.lastName, ann.view.units.size]).toEqual(["moor", "Ann", 1]);
  });

  it("waits for a request that waits for something real, and for a departure that takes long", async () => {
    const sim = await simulated(Duel);
    sim.room.onMessage("ask", () => new Promise((resolve) => realTimeout(resolve, 100, "answer")));
    const ann = await sim.join();
    expect(await ann.room.request("ask")).toBe("answer");
    ann.stall(15_000);
    await ann.leave();
    expect(sim.room.clients).toHaveLength(0);
  });

  it("gives a replay's sink real time", async () => {
    const sim = await simulated(Duel);
    const written = jest.fn();
    sim.room.plugins.combat.record(
      new Writable({ write: (_chunk, _encoding, done) => realTimeout(() => (written(), done()), 100) }),
    );
    await (await sim.join()).leave();
    await sim.run(10_000);
    await sim.dispose();
    expect(written).toHaveBeenCalled();
  });

  it("picks a free session id, and answers orders at once after its disposal", async () => {
    const sim = await simulated(Duel);
    const clients = [await sim.join({ sessionId: "player2" }), await sim.join(), await sim.join()];
    expect(clients.map(({ sessionId }) => sessionId)).toEqual(["player2", "player1", "player3"]);
    await sim.dispose();
    expect(await clients[0].view.stop()).toEqual({ ok: false, reason: "disconnected" });
  });

  it("names a condition that times out", async () => {
    const sim = await simulated(Duel);
    await sim.until(() => sim.room.plugins.combat.now > 500);
    expect(sim.now).toBeLessThan(600);
    await expect(sim.until(() => sim.events.length > 0, 300)).rejects.toThrow(
      /300 ms.*sim\.events\.length > 0/,
    );
  });

  it.each([
    ["join.link", (sim) => sim.join({ link: "5g" })],
    ["join.link.oneWayMs", (sim) => sim.join({ link: { oneWayMs: -1 } })],
    ["join.ping: unknown key", (sim) => sim.join({ ping: 150 })],
    ["join.view: the function must return", (sim) => sim.join({ view: () => {} })],
    ["run.ms", (sim) => sim.run(NaN)],
    ["until.condition", (sim) => sim.until(async () => false)],
    ["simulate.fps", () => simulate(Duel, { fps: 0 })],
    ["has been disposed", (sim) => sim.dispose().then(() => sim.run(1))],
  ])("refuses a mistake with the words %s", async (words, mistake) => {
    await expect(mistake(await simulated(Duel))).rejects.toThrow(words);
  });
});

describe("a join goes through", () => {
  it("the static `onAuth`, with its token", async () => {
    const sim = await simulated(
      class extends Duel {
        static onAuth = async (token) => token === "good" && { rank: 3 };
      },
    );
    await expect(sim.join({ token: "bad" })).rejects.toThrow("onAuth failed");
    await sim.join({ token: "good" });
    expect(Array.from(sim.room.clients, ({ auth }) => auth)).toEqual([{ rank: 3 }]);
  });

  it("the room's own `onAuth`, and its limit of clients", async () => {
    class Guarded extends Duel {
      maxClients = 1;
      onAuth(_client, { password }) {
        if (password !== "swordfish") throw new ServerError(401, "wrong password");
        return true;
      }
    }
    jest.spyOn(console, "warn").mockImplementationOnce(() => {});
    const sim = await simulated(Guarded);
    await expect(sim.join()).rejects.toMatchObject({ code: 401 });
    await sim.run(3000);
    await sim.join({ options: { password: "swordfish" } });
    await expect(sim.join({ options: { password: "swordfish" } })).rejects.toThrow("full");
  });
});

describe("a client's link", () => {
  it("loses nothing in a stall", async () => {
    const sim = await simulated(Duel);
    const [ann, bob] = [await sim.join(), await sim.join()];
    ann.stall(600);
    void slashAt(ann, bob);
    await sim.run(590);
    expect(typesOf(sim.events)).not.toContain("swing");
    await sim.until(() => ann.view.units.get(bob.sessionId).hp === 70);
  });

  it("is cut by a drop, after which the SDK reconnects and the view resets", async () => {
    const sim = await simulated(Duel);
    const [ann, bob] = [await sim.join(), await sim.join()];
    bob.drop(1000);
    await slashAt(ann, bob);
    await sim.run(900);
    expect([sim.room.clients.length, bob.view.units.get(bob.sessionId).hp]).toEqual([1, 100]);
    await sim.until(() => bob.view.units.get(bob.sessionId).hp === 70);
    expect([sim.room.clients.length, typesOf(bob.events)]).toEqual([2, ["reset", "reset"]]);
  });

  it.each([
    ["it leaves", (client) => client.leave()],
    ["it leaves while it is cut off", (client) => (client.drop(100), client.leave())],
    ["it is cut off for longer than its seat is kept", (client) => client.drop(6000)],
    ["it is kicked", (client, room) => room.kickClient(client.sessionId)],
  ])("ends for good when %s", async (_, end) => {
    const sim = await simulated(Duel);
    const [ann, bob] = [await sim.join(), await sim.join()];
    const onLeave = jest.fn();
    bob.room.onLeave(onLeave);
    await end(bob, sim.room);
    await sim.run(15_000);
    await bob.leave();
    expect([onLeave.mock.calls.length, [...ann.view.units.keys()]]).toEqual([1, [ann.sessionId]]);
  });
});

describe("the timeline", () => {
  it("has one line for a key that is held down", async () => {
    const sim = await simulated(Duel);
    const ann = await sim.join();
    ann.onFrame(() => void ann.view.attack({ attack: "slash", angle: 0 }));
    await sim.run(500);
    expect(sim.timeline().match(/orders slash/g)).toHaveLength(1);
  });
  it("has the server and each client side by side, and tells why a shot missed", async () => {
    const sim = await simulated(Duel);
    const ann = await sim.join({ sessionId: "ann", link: { oneWayMs: 200 }, view: { predict: false } });
    const from = sim.now;
    await ann.view.attack({ attack: "slash", angle: 0 });
    await ann.view.attack({ attack: "slash", angle: 0 });
    await sim.run(1000);
    const [head, ...rows] = sim
      .timeline(from)
      .split("\n")
      .map((row) => row.split("|").map((cell) => cell.trim()));
    const { lateMs } = sim.events.find(({ type }) => type === "swing");
    expect(head).toEqual(["ms", "server", "ann"]);
    expect(rows.flatMap(([, server]) => server || [])).toEqual([
      `swing slash ann, backdated 300 ms, ${lateMs} ms late`,
      expect.stringMatching(`^miss slash ann: .*, after a swing ${lateMs} ms late$`),
      "refuses attack slash of ann: cooldown",
    ]);
    expect(rows.map(([, , client]) => client)).toEqual(
      expect.arrayContaining(["(orders slash)", "miss slash ann: no-target"]),
    );
    expect(sim.timeline(sim.now - 1)).toBe("ms | server | ann");
  });
});

describe("beside a real server", () => {
  const sockets = useServer();
  const globals = () => [
    setTimeout,
    Date,
    performance,
    Math.random,
    console.info,
    globalThis.requestAnimationFrame,
  ];

  it("a simulation leaves its globals and its matchmaker as they were, also if it is never disposed of", async () => {
    const [before, { driver }] = [globals(), matchMaker];
    await simulate(Duel);
    const sim = await simulate(Duel);
    await sim.join();
    await sim.dispose();
    expect(globals().map((value, i) => value === before[i])).not.toContain(false);
    expect([matchMaker.driver === driver, await matchMaker.query()]).toEqual([true, []]);

    const { join, combat } = await sockets.open(Duel);
    await join();
    await sleep(100);
    await eventually(() => expect(combat.now).toBeGreaterThan(100));
  });

  it("the test runner's own fake timers are refused", async () => {
    jest.useFakeTimers();
    await expect(simulate(Room)).rejects.toThrow("already fake");
    jest.useRealTimers();
  });
});
