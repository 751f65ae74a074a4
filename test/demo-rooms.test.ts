import { Client, type Room } from "@colyseus/sdk";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import { CombatView, type CombatEvent } from "colyseus-combat/client";
import { WALK_SPEED, type Fighter } from "../rooms/arena-rules.ts";
import type { ScriptName } from "../rooms/demo/scene-rules.ts";
import type { DemoState } from "../rooms/demo/state.ts";
import { runServer, urlOf, waitFor, type Program } from "./e2e/support-process.ts";

type DemoRoom = Room<unknown, DemoState>;

let server: Program;
let client: Client;
const rooms: DemoRoom[] = [];

beforeAll(async () => {
  server = runServer();
  client = new Client(await urlOf(server));
});
afterEach(() => Promise.all(rooms.splice(0).map(async (room) => room.connection.isOpen && room.leave())));
afterAll(() => server.stop());

async function enter(joining: Promise<DemoRoom>): Promise<DemoRoom> {
  const room = await joining;
  rooms.push(room);
  room.reconnection.enabled = false;
  await waitFor("the room's units", () => room.state.combat?.units?.size);
  return room;
}

const create = (name: string, options?: object) => enter(client.create<DemoState>(name, options));
const join = ({ roomId }: DemoRoom) => enter(client.joinById<DemoState>(roomId));
const fighterOf = ({ state, sessionId }: DemoRoom) =>
  waitFor("the player's unit", () => state.combat.units.get(sessionId) as Fighter | undefined);

describe("the arena", () => {
  it.each([
    [{ name: "  <b>Ada</b> " }, "<b>Ada</b>"],
    [{ name: "a".repeat(16) }, "a".repeat(16)],
    [{ name: "a".repeat(17) }, "Player"],
    [{ name: " " }, "Player"],
    [{ name: { length: 1 } }, "Player"],
    [[], "Player"],
  ])("names a player who joins with %j %s", async (options, name) => {
    expect((await fighterOf(await create("arena", options))).name).toBe(name);
  });

  it("takes nothing but the name from a client", async () => {
    const { maxHp, team, kills } = await fighterOf(
      await create("arena", { hp: 9999, team: "red", kills: 9 }),
    );
    expect({ maxHp, team, kills }).toEqual({ maxHp: 100, team: "blue", kills: 0 });
  });

  it("caps a player's speed, whatever the input", async () => {
    const room = await create("arena");
    const unit = await fighterOf(room);
    const from = { x: unit.x, at: room.state.combat.now };
    const input = room.input<{ x: number }>();
    input.data.x = 1000;
    input.send();
    await waitFor("the player to walk", () => unit.x > from.x + 2);
    const seconds = (room.state.combat.now - from.at) / 1000;
    expect((unit.x - from.x) / seconds).toBeLessThan(WALK_SPEED * 1.01);
  });

  it("sets a second player against the first", async () => {
    const first = await create("arena");
    const second = await join(first);
    expect([(await fighterOf(first)).team, (await fighterOf(second)).team]).toEqual(["blue", "red"]);
  });
});

describe("the skirmish", () => {
  it.each([
    [{ name: "Ada", fighter: "wizard" }, "Ada", "wizard"],
    [{ name: "", fighter: "constructor", hp: 9999 }, "Player", "ranger"],
    [[], "Player", "ranger"],
  ])("makes a player who joins with %j %s the %s", async (options, name, kind) => {
    expect(await fighterOf(await create("skirmish", options))).toMatchObject({ name, kind, maxHp: 100 });
  });

  it("shows a player their own team, and nobody at the far end", async () => {
    const room = await create("skirmish");
    await fighterOf(room);
    expect([...room.state.combat.units.values()].map(({ team }) => team)).toEqual(Array(4).fill("blue"));
  });

  it("moves a fighter by its input frames, after frames of nonsense", async () => {
    const room = await create("skirmish");
    const fighter = await fighterOf(room);
    const { x, y } = fighter;
    const input = room.input();
    const send = (fields) => (Object.assign(input.data, fields), input.send());
    send({ x: Infinity, y: NaN });
    send({ x: 1, y: 0 });
    await waitFor("the steps", () => fighter.x > x + 0.2);
    expect(Math.hypot(fighter.x - x, fighter.y - y)).toBeLessThan(0.4);
  });
});

describe("the sparring room", () => {
  it("fights by itself with every attack, and takes no orders", async () => {
    const room = await create("sparring");
    const view = new CombatView(room);
    const landed = new Set<string | undefined>();
    view.on("damage", ({ attack }) => landed.add(attack));
    await waitFor("three kinds of hit", () => (view.update(), landed.size === 3));
    expect([...landed].sort()).toEqual(["arrow", "bolt", "slash"]);
    await expect(room.request("combat:stop", { unit: "Anvil" })).rejects.toThrow();
  });
});

describe("a scene", () => {
  /** Starts a script, and returns the server's log, which goes on growing. */
  async function start(script: ScriptName) {
    const room = await create("scene", { script, speed: 1 });
    const log: CombatEvent[] = [];
    room.onMessage("log", (event: CombatEvent) => log.push(event));
    return { room, log, startAt: await room.request<undefined, number>("start") };
  }

  /** All that hurts, kills or cancels in a whole script, each with its ms from the last swing's start. */
  async function outcomes(script: ScriptName): Promise<[string, number][]> {
    const { room, log, startAt } = await start(script);
    await waitFor("the script to end", () => room.state.combat.now > startAt + 1300);
    const swungAt = log.findLast(({ type }) => type === "swing")!.at;
    return log.flatMap((event): [string, number][] => {
      const ms = event.at - swungAt;
      if (event.type === "damage") return [[`${event.target} -${event.amount}`, ms]];
      return event.type === "death" || event.type === "cancel" ? [[`${event.unit} ${event.type}`, ms]] : [];
    });
  }

  it.each([
    [{}, "script"],
    [{ script: "constructor" }, "script"],
    [{ script: "arrow", speed: 0 }, "speed"],
    [{ script: "arrow", speed: 1000 }, "speed"],
    [{ script: "arrow", speed: "1" }, "speed"],
  ])("refuses %j, and names the %s", async (options, field) => {
    await expect(client.create("scene", options)).rejects.toThrow(field);
  });

  it("has one viewer, and starts once", async () => {
    const { room, log, startAt } = await start("arrow");
    await expect(join(room)).rejects.toThrow("locked");
    await waitFor("the swing", () => log.length);
    expect(await room.request("start")).toBe(startAt);
  });

  it("kills the target as the sword is raised", async () => {
    expect(await outcomes("raised-sword")).toEqual([
      ["Frost -35", 0],
      ["Frost death", 0],
    ]);
  });

  it.each([
    ["immediate", "Frost -40", 0],
    ["delayed", "Frost -40", 700],
    ["flush", "Frost -40", "death"],
    ["cancel", "Cleaver cancel", "death"],
  ] as const)("kills the attacker in its windup, and under %s logs %s at %s", async (policy, outcome, at) => {
    const log = Object.fromEntries(await outcomes(`windup-${policy}`));
    const diedAt = log["Cleaver death"]!;
    expect(diedAt).toBeGreaterThan(0);
    expect(diedAt).toBeLessThan(700);
    expect(log).toEqual({
      "Cleaver -25": diedAt,
      "Cleaver death": diedAt,
      [outcome]: at === "death" ? diedAt : at,
    });
  });

  // A windup of 250 ms, and then 8.5 units at 14 a second.
  it.each(["arrow", "bolt"] as const)("lands the %s after its flight", async (script) => {
    expect(await outcomes(script)).toEqual([["Cleaver -30", 858]]);
  });

  it("leaves the client-confirmed hit to the viewer's claim", async () => {
    const { room, log } = await start("claim");
    const launch = await waitFor("the launch", () => log.find((event) => event.type === "launch"));
    const at = launch.at + 610;
    await waitFor("the arrow to arrive", () => room.state.combat.now > at);
    expect(log.map(({ type }) => type)).toEqual(["swing", "launch"]);
    const claim = { projectile: launch.id, target: "Cleaver", at };
    expect(await room.request("combat:confirm", claim)).toMatchObject({ amount: 30, hp: 70 });
  });
});
