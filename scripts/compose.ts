// Validates docker-compose.yml under each profile, and checks what validation cannot: that browsers can get in.
import assert from "node:assert/strict";
import { readSettings } from "../rooms/settings.ts";
import { attempt, check, run } from "./shell.ts";

interface Service {
  readonly build?: unknown;
  readonly ports?: readonly { host_ip?: string; published: string; target: number }[];
  readonly environment?: Record<string, string>;
  readonly volumes?: readonly { type: string; target: string }[];
}

const compose = ["docker-compose", "docker compose"].find((command) => attempt(`${command} version`).ok);
assert(compose, "This check needs `docker-compose` or `docker compose` on PATH. It needs no Docker engine.");

for (const [flags, members] of [
  ["", 0],
  ["--profile cluster", 2],
] as const) {
  await check(`docker compose ${flags || "with no profile"}`, () => {
    run(`${compose} ${flags} config -q`);
    const { services } = JSON.parse(run(`${compose} ${flags} config --format json`)) as {
      services: Record<string, Service>;
    };
    const servers = Object.values(services).filter(({ build }) => build);
    assert(servers.length > 0, "No server starts.");
    for (const server of servers) checkServer(server, Object.keys(services));

    const ports = Object.values(services).flatMap(({ ports = [] }) => ports);
    assert(
      ports.every(({ host_ip }) => host_ip === "127.0.0.1"),
      "A port is published beyond loopback.",
    );
    assert.equal(
      new Set(ports.map(({ published }) => published)).size,
      ports.length,
      "Two services share a port.",
    );
    assert.equal(servers.filter(({ environment }) => environment?.REDIS_URL).length, members);
  });
}

function checkServer({ environment = {}, ports = [], volumes = [] }: Service, names: string[]): void {
  const { port, redisUrl, publicAddress } = readSettings(environment);
  const published = ports.find(({ target }) => target === port);
  assert(published, "A server's port is not published.");
  assert(
    volumes.some(({ type, target }) => type === "volume" && target === environment.REPLAY_DIR),
    "REPLAY_DIR is in no volume.",
  );
  if (!redisUrl) return;
  assert(names.includes(new URL(redisUrl).hostname), "REDIS_URL names no service.");
  assert.equal(publicAddress, `${published.host_ip}:${published.published}`);
}
