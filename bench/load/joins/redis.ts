import { tmpdir } from "node:os";
import { Redis } from "ioredis";
import { Program, freePort } from "../../../test/e2e/support-process.ts";

/** Starts a Redis on a free loopback port. It saves nothing, and ends with this process. */
export async function startRedis() {
  const port = await freePort();
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", ""];
  const program = new Program("redis-server", flags, { cwd: tmpdir() });
  process.once("exit", () => void program.stop());
  await program.printed(/Ready to accept connections/);
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url);

  /** What it has used so far, by its own account. */
  async function usage() {
    const info = await client.info();
    const field = (name: string) => Number(new RegExp(`^${name}:(.*)`, "m").exec(info)![1]);
    return {
      at: performance.now(),
      cpuMs: 1000 * (field("used_cpu_sys") + field("used_cpu_user")),
      commands: field("total_commands_processed"),
    };
  }

  /** Starts a stopwatch. It gives the share of a core that Redis has used since, and its commands a second. */
  async function stopwatch() {
    const before = await usage();
    return async () => {
      const after = await usage();
      const ms = after.at - before.at;
      return {
        cpu: (after.cpuMs - before.cpuMs) / ms,
        commandsPerSecond: ((after.commands - before.commands) * 1000) / ms,
      };
    };
  }

  return { url, stopwatch };
}
