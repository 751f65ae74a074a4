import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import { ReplayView } from "colyseus-combat/client";
import { Player } from "../bench/load/player.ts";
import type { DemoState } from "../rooms/demo/state.ts";
import { readSettings } from "../rooms/settings.ts";
import { holdPort, runServer, urlOf, waitFor, type Program } from "./e2e/support-process.ts";

const scratch = mkdtempSync(join(tmpdir(), "combat-server-"));
const servers: Program[] = [];
const players: Player[] = [];

afterEach(() => players.splice(0).forEach((player) => player.leave()));
afterAll(async () => {
  await Promise.all(servers.map((server) => server.stop()));
  rmSync(scratch, { recursive: true });
});

function start(settings: Parameters<typeof runServer>[0]): Program {
  servers.push(runServer(settings));
  return servers.at(-1)!;
}

async function enterNewArena(server: Program): Promise<Player> {
  const player = new Player(await new Client(await urlOf(server)).create("arena"));
  players.push(player);
  await waitFor("the player's unit", () => player.unit);
  return player;
}

describe("the server", () => {
  const folder = join(scratch, "not", "yet", "made");
  let server: Program;
  beforeAll(() => void (server = start({ REPLAY_DIR: folder })));

  async function replayOf({ room }: { room: { roomId: string } }): Promise<ReplayView> {
    const name = readdirSync(folder).find((name) => name.endsWith(`${room.roomId}.jsonl.gz`))!;
    const bytes = readFileSync(join(folder, name));
    expect([...bytes.subarray(0, 2)]).toEqual([0x1f, 0x8b]);
    return ReplayView.load(bytes);
  }

  const wholeReplayOf = (player: Parameters<typeof replayOf>[0]) =>
    waitFor("the whole replay", async () => {
      const replay = await replayOf(player);
      return !replay.truncated && replay;
    });

  it("lets a player walk, land hits and see a death within 20 seconds, and records the match", async () => {
    const player = await enterNewArena(server);
    const home = player.unit!.x;
    const deaths: number[] = [];
    player.view.on("death", ({ at }) => deaths.push(at));

    await waitFor("the player to walk", () => Math.abs(player.unit!.x - home) > 2);
    await waitFor("a hit that the player confirmed", () => player.tally.claims);
    expect(await waitFor("a death", () => deaths[0])).toBeLessThan(20_000);

    player.leave();
    const replay = await wholeReplayOf(player);
    const replayed: number[] = [];
    replay.on("death", ({ at }) => replayed.push(at));
    for (let now = 0; now <= replay.duration + 50; now += 50) replay.update(now);
    expect(replayed).toEqual(expect.arrayContaining(deaths));
  }, 60_000);

  it.each(["arena", "skirmish"])("records the names of the players in the %s", async (name) => {
    const room = await new Client(await urlOf(server)).create<DemoState>(name, { name: "Ada" });
    await waitFor("some of the match", () => room.state.combat?.now > 500);
    await room.leave();

    const replay = await wholeReplayOf({ room });
    replay.seek(400);
    replay.update();
    expect(replay.units.get(room.sessionId)?.fields).toEqual({ name: "Ada" });
  });

  it("gives a player whose connection drops the same unit back", async () => {
    const player = await enterNewArena(server);
    const removed: string[] = [];
    player.view.on("remove", ({ unit }) => removed.push(unit));
    const { resets } = player.tally;

    player.room.reconnection.minUptime = 0;
    player.room.connection.close(4010); // "May try to reconnect", which is how the SDK treats a lost link.
    await waitFor("the view to start again", () => player.tally.resets > resets);

    const { x } = player.unit!;
    await waitFor("the player to walk on", () => Math.abs(player.unit!.x - x) > 1);
    expect(await player.view.stop()).toEqual({ ok: true });
    expect(removed).toEqual([]);
  });

  // Windows has no SIGTERM to catch.
  (process.platform === "win32" ? it.skip : it)("finishes its replays when it is told to stop", async () => {
    const player = await enterNewArena(server);
    expect(await server.stop("SIGTERM")).toBe(0);
    expect((await replayOf(player)).truncated).toBe(false);
    expect(server.stderr).toBe("");
  });
});

it("plays on, and says so, when REPLAY_DIR cannot be used", async () => {
  writeFileSync(join(scratch, "file"), "");
  const server = start({ REPLAY_DIR: join(scratch, "file", "replays") });
  const player = await enterNewArena(server);
  await waitFor("a swing", () => [...player.view.units.values()].some((unit) => unit.swing));
  expect(server.stderr).toContain("REPLAY_DIR cannot be used");
});

describe("a server that cannot start", () => {
  it("says in one line that its port is taken", async () => {
    const { port, holder } = await holdPort();
    const server = start({ PORT: String(port) });
    const code = await server.exited;
    holder.close();
    expect(code).toBe(1);
    expect(server.stderr).toMatch(new RegExp(`^Cannot listen on 127.0.0.1:${port}: .*already in use.*\n$`));
  });

  it("says in one line which setting is bad", async () => {
    const server = start({ PORT: "http" });
    expect(await server.exited).toBe(1);
    expect(server.stderr).toBe("PORT must be a whole number from 0 to 65535.\n");
  });
});

describe("the settings", () => {
  const REDIS_URL = "redis://127.0.0.1:6379";

  it("default to port 2567 on loopback, also when they are empty", () => {
    expect(readSettings({})).toEqual({ host: "127.0.0.1", port: 2567 });
    expect(readSettings({ HOST: "", PORT: "", REDIS_URL: "" })).toEqual({ host: "127.0.0.1", port: 2567 });
  });

  it.each([
    [{ PORT: "3000" }, "127.0.0.1:3000"],
    [{ HOST: "::1" }, "[::1]:2567"],
    [{ HOST: "0.0.0.0", PUBLIC_ADDRESS: "example.com/one/" }, "example.com/one"],
  ])("give a member of a cluster with %j the public address %s", (env, address) => {
    expect(readSettings({ REDIS_URL, ...env }).publicAddress).toBe(address);
  });

  it.each([
    [{ PORT: "65536" }, "PORT must"],
    [{ PORT: "-1" }, "PORT must"],
    [{ PORT: "25.67" }, "PORT must"],
    [{ REDIS_URL: "localhost:6379" }, "REDIS_URL must"],
    [{ PUBLIC_ADDRESS: "https://example.com" }, "PUBLIC_ADDRESS must"],
    [{ REDIS_URL, HOST: "0.0.0.0" }, "set PUBLIC_ADDRESS"],
    [{ REDIS_URL, PORT: "0" }, "set PUBLIC_ADDRESS"],
  ])("refuse %j", (env, message) => {
    expect(() => readSettings(env)).toThrow(message);
  });
});
