import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "@jest/globals";
import { t } from "@colyseus/schema";
import { Unit } from "colyseus-combat";
import { combatRoom } from "../support/combat-room.ts";
import { shot, slash, told } from "../support/fight.ts";
import { openReplay } from "../support/replays.ts";
import { INSTANT, simulated } from "../support/simulated.ts";
import { film } from "../support/watched-fight.ts";
import { buildLooseClient } from "./build.ts";
import { miniGameRuntime } from "./runtime.ts";

let client;
beforeAll(async () => void (client = await buildLooseClient()), 120_000);

const ONE_WAY_MS = 60;
const Fighter = Unit.extend({ title: t.string() }, "Fighter");
const hostile = (a, b) => a.team !== b.team || b.kind === "traitor";
const statuses = {
  ward: { durationMs: 60_000, shield: 5 },
  poison: { durationMs: 400, everyMs: 200, damage: 1 },
};
const attacks = {
  slash: { ...slash, damage: 10, applies: ["poison"] },
  sweep: { ...slash, damage: 10, arcDegrees: 360, windupMs: [400, 500] },
  volley: shot("straight", { count: 3, spreadDegrees: 2, pierce: 1 }, { damage: 2, authority: "client" }),
  seeker: shot("homing", { splash: { radius: 0.1 } }, { damage: 10, authority: "client" }),
  beam: shot("instant", { speed: undefined }, { damage: 1, channel: { everyMs: 100, durationMs: 3000 } }),
  bow: shot(
    "straight",
    {},
    { damage: 10, charge: { maxMs: 100, damage: 2 }, ammo: { size: 2, reloadMs: 300 } },
  ),
  roll: {
    kind: "cast",
    targets: "self",
    windupMs: 0,
    cooldownMs: 500,
    dash: { distance: 1, durationMs: 200 },
  },
  pyre: {
    kind: "cast",
    range: 9,
    windupMs: 100,
    cooldownMs: 500,
    zone: { radius: 1, durationMs: 400, everyMs: 200, damage: 1 },
  },
};

/** A real room on virtual time, and in a mini-game's runtime an SDK room and a predicting view, which owns "a". */
async function miniGame(options) {
  class MiniGame extends combatRoom({
    attacks,
    statuses,
    hostile,
    unit: Fighter,
    maxBackdateMs: 300,
    ...options,
  }) {
    // The runtime's SDK shares the connection of the simulation's.
    onJoin(connection) {
      const raw = connection.raw.bind(connection);
      const forward = carry((data) => sdkRoom.onMessageCallback({ data: data.buffer }));
      connection.raw = (bytes) => (forward(bytes), raw(bytes));
    }
  }
  const sim = await simulated(MiniGame);
  const { room } = sim;
  const server = told(room.plugins.combat, {
    a: { owner: "me", team: "red", attacks: Object.keys(attacks) },
    Åsa剣: { x: 2, team: "blue" },
    far: { x: 5, team: "blue" },
    traitor: { x: 0, y: 2, team: "red", kind: "traitor" },
  });
  server.combat.unit("far").title = "Sœur 🗡";
  server.combat.applyStatus({ target: "Åsa剣", status: "ward" });
  room.setFixedTimestep(({ dtMs }) => server.combat.step(dtMs), 30);

  const { Colyseus, Combat, Uint8Array, warnings } = miniGameRuntime(client);
  const carry = (deliver) => (bytes) => void setTimeout(deliver, ONE_WAY_MS, Uint8Array.from(bytes));
  const sdkRoom = new Colyseus.Room("mini-game");
  const host = await sim.join({ sessionId: "me", link: INSTANT, view: false });
  host.room.onMessage("*", () => {});
  sdkRoom.sessionId = "me";
  sdkRoom.connection = { isOpen: true, send: carry((bytes) => host.room.connection.send(bytes)) };
  await sim.run(ONE_WAY_MS);

  const camera = film(new Combat.CombatView(sdkRoom, { predict: true, hostile, fields: ["title"] }));
  const tab = { isHidden: false };
  // With no argument, `update` reads the runtime's own clock.
  setInterval(() => tab.isHidden || camera.shoot(), 16);
  await sim.run(1000);
  const hpOf = (units) => Object.fromEntries([...units].map(([id, { hp }]) => [id, hp]));
  return {
    ...server,
    ...camera,
    sdkRoom,
    tab,
    run: (ms) => sim.run(ms),
    expectHp(hp) {
      expect(hpOf(server.combat.state.units)).toMatchObject(hp);
      expect(hpOf(camera.view.units)).toEqual(hpOf(server.combat.state.units));
      expect(warnings).toEqual([]);
    },
  };
}

describe.each([
  ["a plain room", {}],
  ["a lean room", { lean: true }],
  ["a fogged room", { vision: { radius: 20 } }],
])("after Babel's loose transform, with only the globals that the SDK needs, a view of %s", (_, options) => {
  it("lands predicted blows, on a shield and with a status", async () => {
    const { view, run, frames, frameOf, expectHp } = await miniGame(options);
    const nextFrame = frames.length;
    const result = view.attack({ attack: "slash", target: "Åsa剣" });
    await run(1500);
    expect(await result).toMatchObject({ ok: true });
    expect(frames[nextFrame].units.a.swing).toMatchObject({ attack: "slash" });
    expect(frameOf("damage", { absorbed: 5 })).toBe(frameOf("impact"));
    expectHp({ Åsa剣: 93 });

    void view.attack({ attack: "sweep", angle: 0 });
    await run(1500);
    expectHp({ Åsa剣: 73, traitor: 80, far: 100 });
  });

  it("lands claimed hits, several in one frame", async () => {
    const { view, run, frames, of, expectHp } = await miniGame(options);
    void view.attack({ attack: "volley", angle: 0 });
    await run(1500);
    void view.attack({ attack: "seeker", target: "traitor" });
    await run(1500);
    const impacts = frames.map(({ events }) => events.filter(({ type }) => type === "impact").length);
    expect(Math.max(...impacts)).toBe(3);
    expect(of("launch").map(({ claimant }) => claimant)).toEqual(["me", "me", "me", "me"]);
    expect(of("damage").filter(({ at, impactAt }) => at - impactAt < 500)).toHaveLength(7);
    expectHp({ Åsa剣: 99, far: 94, traitor: 90 });
  });

  it("turns a beam, looses a bow, reloads, casts a zone, rolls and stops", async () => {
    const { view, run, shown, frames, combat, expectHp } = await miniGame(options);
    const results = [];
    for (const [command, ms] of [
      [() => view.attack({ attack: "beam", target: "Åsa剣" }), 350],
      [() => view.aim({ target: "traitor" }), 400],
      [() => view.release(), 500],
      [() => view.attack({ attack: "bow", target: "traitor" }), 500],
      [() => view.release(), 500],
      [() => view.reload("bow"), 500],
      [() => view.attack({ attack: "pyre", point: { x: 5, y: 0 } }), 500],
      [() => view.attack({ attack: "roll", angle: Math.PI }), 500],
      [() => view.attack({ attack: "slash", target: "traitor" }), 100],
      [() => view.stop(), 500],
    ]) {
      results.push(command());
      await run(ms);
    }
    combat.announce({ name: "cheer", data: { words: "Så ja 剣 🗡" } });
    await run(500);

    expect((await Promise.all(results)).filter(({ ok }) => !ok)).toEqual([]);
    const types = ["aim", "release", "reload", "zone", "zoneEnd", "push", "cancel"];
    expect(shown().map(({ type }) => type)).toEqual(expect.arrayContaining(types));
    expect(shown("damage")).toContainEqual(expect.objectContaining({ attack: "beam", target: "traitor" }));
    expect(shown("damage")).toContainEqual(expect.objectContaining({ attack: "bow", amount: 20 }));
    expect(shown("custom")).toMatchObject([{ data: { words: "Så ja 剣 🗡" } }]);
    expect(frames.at(-1).units).toMatchObject({
      a: { x: expect.closeTo(-1) },
      far: { fields: { title: "Sœur 🗡" } },
    });
    expectHp({ far: 98 });
  });

  it.each([
    [
      "a hidden tab",
      async ({ tab, run }) => {
        tab.isHidden = true;
        await run(3000);
        tab.isHidden = false;
      },
    ],
    ["the SDK's signal of a reconnection", ({ sdkRoom }) => sdkRoom.onReconnect.invoke()],
  ])("starts again from a snapshot after %s", async (_, interrupt) => {
    const game = await miniGame(options);
    const { view, run, combat, shown, frames, expectHp } = game;
    combat.attack({ unit: "far", attack: "beam", angle: 1 });
    combat.fire({ attack: "volley", from: { x: -9, y: 9 }, angle: 0 });
    combat.damage({ target: "traitor", amount: 100 });
    await interrupt(game);
    await run(1000);
    expect(shown("reset")).toHaveLength(2);
    expect(frames.at(-1).units).toMatchObject({
      Åsa剣: { statuses: { ward: { shield: 5 } } },
      traitor: { alive: false },
    });

    void view.attack({ attack: "seeker", target: "far" });
    await run(1500);
    expectHp({ far: 90, traitor: 0 });
  });
});

describe("the same build", () => {
  const read = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  const load = (file) => miniGameRuntime(client).Combat.ReplayView.load(file);

  it.each(["replay-v1.jsonl", "replay-v1-abilities.jsonl"])(
    "plays and seeks the text of %s as the source does",
    async (name) => {
      const text = read(name).toString();
      const [loose, source] = [film(await load(text)), await openReplay(text)].map(
        ({ view, shoot, frames }) => {
          for (let clock = 0; clock < 20_000; clock += 100) {
            if (clock === 16_000) view.seek(6000);
            shoot(clock);
          }
          return JSON.stringify(
            frames,
            (_key, value) => (typeof value === "number" ? +value.toFixed(6) : value),
            1,
          );
        },
      );
      expect(loose).toContain('"death"');
      expect(loose).toBe(source);
    },
  );

  it("says what to do when it is given a replay's bytes, which it cannot decode", async () => {
    await expect(load(read("replay-v1.jsonl"))).rejects.toMatchObject({
      name: "CombatError",
      message: expect.stringContaining("plain text"),
    });
  });
});
