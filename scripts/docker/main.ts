// Runs the Dockerfile's own steps in a scratch folder, with no Docker engine, and plays on the result.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { Player } from "../../bench/load/player.ts";
import { ISOLATED, Program, freePort, urlOf, waitFor } from "../../test/e2e/support-process.ts";
import { check, run, scratchFolder } from "../shell.ts";
import { buildImage, environmentOf, pathIn } from "./image.ts";

const image = await check("the Dockerfile's steps run", () => buildImage(scratchFolder("docker")));
const { cwd, user, command, healthCheck } = image;
assert(command && healthCheck, "The image needs a CMD and a HEALTHCHECK.");

await check("the image is not root's, and holds no development tool", () => {
  assert(user && !/^(root|0)(:|$)/.test(user), "The image needs a USER other than root.");
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8")) as {
    packages: Record<string, { dev?: boolean; devOptional?: boolean }>;
  };
  const tools = Object.keys(packages).filter((path) => packages[path]!.dev || packages[path]!.devOptional);
  assert.deepEqual(
    tools.filter((path) => existsSync(join(cwd, path))),
    [],
  );
  console.log(`  ${run("du -sh .", { cwd }).split("\t")[0]} on top of the base image`);
});

const replays = pathIn(image, "/app/replays");
assert(existsSync(replays), "The image needs the folder on which Compose mounts its volume.");
const env = { ...environmentOf(image), ...ISOLATED, PORT: String(await freePort()), REPLAY_DIR: replays };
const isHealthy = () => spawnSync(healthCheck[0], healthCheck.slice(1), { cwd, env }).status === 0;
await check("the health check fails with no server", () => assert(!isHealthy()));

const server = new Program(command[0], command.slice(1), { cwd, env });
try {
  const url = await urlOf(server);
  await check("the server passes its health check", () => assert(isHealthy()));

  await check("it serves the page and its script", async () => {
    const page = await (await fetch(url)).text();
    const script = /<script[^>]* src="([^"]+)"/.exec(page)?.[1];
    assert(script, `Expected the demo's page, not: ${page}`);
    assert.match((await fetch(new URL(script, url))).headers.get("content-type") ?? "", /javascript/);
  });

  const player = new Player(await new Client(url).joinOrCreate("arena"));
  await check("a player joins and lands a hit", () => waitFor("a hit", () => player.tally.hits));

  await check("it stops on SIGTERM, leaving a replay", async () => {
    assert.equal(await server.stop("SIGTERM"), 0, server.stderr);
    assert.equal(readdirSync(replays).length, 1);
  });
  player.leave();
} finally {
  await server.stop();
}
