import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, type Room } from "@colyseus/sdk";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import { Player } from "../../bench/load/player.ts";
import { Program, freePort, holdPort, runServer, urlOf, waitFor } from "./support-process.ts";

/** A process tells the others how many rooms it has at most once a second. */
const STATS_MS = 1500;
/** Longer than a Redis client would keep a command waiting by default. */
const OUTAGE_MS = 12_000;
const PASSWORD = "sesame";

const programs: Program[] = [];
const players: Player[] = [];
let redisPort: number;
let redisAddress: string;
let redis: Program;

function keep(program: Program): Program {
  programs.push(program);
  return program;
}

async function startRedis(): Promise<void> {
  const flags = ["--bind", "127.0.0.1", "--port", String(redisPort), "--requirepass", PASSWORD, "--save", ""];
  redis = keep(new Program("redis-server", flags, { cwd: tmpdir() }));
  await redis.printed(/Ready to accept connections/);
}

beforeAll(async () => {
  if (spawnSync("redis-server", ["--version"]).error) {
    throw new Error("The cluster test needs `redis-server` on PATH. On Debian: apt-get install redis-server");
  }
  redisPort = await freePort();
  redisAddress = `127.0.0.1:${redisPort}`;
  await startRedis();
});
afterEach(() => players.splice(0).forEach((player) => player.leave()));
afterAll(() => Promise.all(programs.map((program) => program.stop())));

describe("servers that share a Redis", () => {
  async function startMember() {
    const program = keep(
      runServer({ REDIS_URL: `redis://:${PASSWORD}@${redisAddress}`, PORT: String(await freePort()) }),
    );
    const url = await urlOf(program);
    return { program, port: new URL(url).port, client: new Client(url) };
  }

  async function play(joining: Promise<Room>): Promise<Player> {
    players.push(new Player(await joining));
    return players.at(-1)!;
  }

  /** The port that its socket really went to. */
  function portOf({ room }: Player): string {
    return new URL((room.connection.transport as unknown as { ws: WebSocket }).ws.url).port;
  }

  function allLandNewHits(...fighters: Player[]): Promise<boolean> {
    const before = fighters.map(({ tally }) => tally.hits);
    return waitFor("a hit by each player", () => fighters.every(({ tally }, i) => tally.hits > before[i]!));
  }

  it("share out the rooms, seat a client that asks either, and outlive each other", async () => {
    const [a, b] = [await startMember(), await startMember()];

    const first = await play(a.client.create("arena"));
    await sleep(STATS_MS);
    const second = await play(a.client.create("arena"));
    expect([portOf(first), portOf(second)].sort()).toEqual([a.port, b.port].sort());

    const [onA, onB] = portOf(first) === a.port ? [first, second] : [second, first];
    const askedB = await play(b.client.joinById(onA.room.roomId));
    const askedA = await play(a.client.joinById(onB.room.roomId));
    expect([portOf(askedB), portOf(askedA)]).toEqual([a.port, b.port]);
    await allLandNewHits(onA, onB, askedA, askedB);
    expect(onB.view.units.has(askedA.room.sessionId)).toBe(true);

    for (const { room } of [onA, askedB]) room.reconnection.enabled = false;
    await a.program.stop("SIGKILL");
    await waitFor("the dead server's players to drop", () => !onA.room.connection.isOpen);
    await allLandNewHits(onB, askedA);
    expect([onB.tally.resets, askedA.tally.resets]).toEqual([1, 1]);

    // Redis still lists the dead server and its room, and the survivor has to find that out.
    const newcomers = [await play(b.client.joinOrCreate("arena")), await play(b.client.create("arena"))];
    expect(newcomers.map(portOf)).toEqual([b.port, b.port]);
    await allLandNewHits(...newcomers);
    for (const { room } of players) room.reconnection.enabled = false;
    expect(await b.program.stop("SIGTERM")).toBe(0);
  });

  it("keep their fights going while Redis is away, and make new rooms once it is back", async () => {
    const { client, program } = await startMember();
    const player = await play(client.create("arena"));

    await redis.stop();
    await sleep(OUTAGE_MS);
    await allLandNewHits(player);

    await startRedis();
    await allLandNewHits(player, await play(client.create("arena")));
    expect(program.stderr).not.toContain("MaxRetriesPerRequestError");
  });
});

describe("a server that cannot use its Redis", () => {
  async function complaintAbout(address: string): Promise<string> {
    const server = keep(
      runServer({ REDIS_URL: `redis://:wrong-secret@${address}`, PORT: String(await freePort()) }),
    );
    expect(await server.exited).toBe(1);
    expect(server.stderr).toMatch(new RegExp(`^Cannot use Redis at ${address} .*REDIS_URL.\n$`));
    expect(server.stdout + server.stderr).not.toMatch(/running at|wrong-secret/);
    return server.stderr;
  }

  it("says in one line that nothing listens there", async () => {
    expect(await complaintAbout(`127.0.0.1:${await freePort()}`)).toContain("ECONNREFUSED");
  });

  it("says that the password is wrong, without printing it", async () => {
    expect(await complaintAbout(redisAddress)).toContain("WRONGPASS");
  });

  it("gives up on one that never answers", async () => {
    const { port, holder } = await holdPort();
    expect(await complaintAbout(`127.0.0.1:${port}`).finally(() => holder.close())).toContain("no answer");
  });
});
