import { writeFile } from "node:fs/promises";
import { Session } from "node:inspector/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../rooms/server.ts";
import { serve, stopwatch } from "../load/worker.ts";
import type { Contender } from "./contenders.ts";
import { ROOMS } from "./rooms.ts";

const SAMPLE_MICROSECONDS = 500;

const methods = {
  async listen(contender: Contender): Promise<string> {
    const { server, port } = await startServer({ host: "127.0.0.1", port: 0 });
    server.define("contender", ROOMS[contender]);
    return `http://127.0.0.1:${port}`;
  },

  /** The share of a core that it uses. */
  async measure(windowMs: number): Promise<number> {
    const read = stopwatch();
    await sleep(windowMs);
    return read().cpu;
  },

  async profile(windowMs: number, file: string): Promise<void> {
    const session = new Session();
    session.connect();
    await session.post("Profiler.enable");
    await session.post("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
    await session.post("Profiler.start");
    await sleep(windowMs);
    const { profile } = await session.post("Profiler.stop");
    session.disconnect();
    await writeFile(file, JSON.stringify(profile));
  },
};

export type ServerMethods = typeof methods;
serve(methods);
