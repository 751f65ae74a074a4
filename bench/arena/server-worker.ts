import { writeFile } from "node:fs/promises";
import { Socket } from "node:net";
import { Session } from "node:inspector/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../../rooms/server.ts";
import { serve, stopwatch } from "../load/worker.ts";
import type { Contender } from "./contenders.ts";
import { ROOMS } from "./rooms.ts";

const SAMPLE_MICROSECONDS = 500;

/** Each is a system call. */
let writes = 0;
for (const method of ["_write", "_writev"] as const) {
  const write = Socket.prototype[method] as (...args: unknown[]) => void;
  Socket.prototype[method] = function (...args: unknown[]) {
    writes++;
    write.apply(this, args);
  };
}

const methods = {
  async listen(contender: Contender): Promise<string> {
    const { server, port } = await startServer({ host: "127.0.0.1", port: 0 });
    server.define("contender", ROOMS[contender]);
    return `http://127.0.0.1:${port}`;
  },

  /** The share of a core that it uses, and its writes to sockets in a second. */
  async measure(windowMs: number) {
    const read = stopwatch();
    writes = 0;
    await sleep(windowMs);
    const { cpu, ms } = read();
    return { cpu, writes: (writes * 1000) / ms };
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
