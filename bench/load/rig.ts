import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { BotMethods } from "./bots-worker.ts";
import type { BotKind } from "./party.ts";
import type { ServerMethods } from "./server-worker.ts";
import { Worker } from "./worker.ts";

export const PLAYERS_PER_ROOM = 10;
export const SETTLE_MS = 3000;
export const WINDOW_MS = 5000;
/** One core is left for the server. */
export const BOT_PROCESSES = Math.min(8, Math.max(1, availableParallelism() - 1));

export type Sample = Awaited<ReturnType<Rig["measure"]>>;

/** One server process on loopback, and the processes of the bots that play on it. */
export class Rig {
  readonly #server = new Worker<ServerMethods>(new URL("server-worker.ts", import.meta.url));
  readonly #bots = Array.from(
    { length: BOT_PROCESSES },
    () => new Worker<BotMethods>(new URL("bots-worker.ts", import.meta.url)),
  );
  readonly #url = this.#server.call("listen");

  constructor(onCrash: () => void) {
    for (const worker of [this.#server, ...this.#bots]) worker.onExit(onCrash);
  }

  /** Adds or empties rooms until there are that many. Only the new ones get bots of this kind. */
  async fill(rooms: number, kind: BotKind): Promise<void> {
    const url = await this.#url;
    await Promise.all(
      this.#bots.map((bots, i) =>
        bots.call("playIn", url, Math.floor((rooms + i) / BOT_PROCESSES), PLAYERS_PER_ROOM, kind),
      ),
    );
  }

  async measure(rooms: number, kind: BotKind, onPhase: (phase: string) => void) {
    onPhase("joining");
    await this.fill(rooms, kind);
    onPhase("settling");
    await sleep(SETTLE_MS);
    onPhase("measuring");
    const [server, ...bots] = await Promise.all([
      this.#server.call("measure", WINDOW_MS),
      ...this.#bots.map((bots) => bots.call("measure", WINDOW_MS)),
    ]);
    const sum = (name: keyof (typeof bots)[number]) => bots.reduce((sum, sample) => sum + sample[name], 0);
    return {
      rooms,
      kind,
      ...server,
      inputHz: sum("inputsPerSecond") / (rooms * PLAYERS_PER_ROOM),
      /** Both are for one room and one second. */
      hits: sum("hitsPerSecond") / rooms,
      claims: sum("claimsPerSecond") / rooms,
      resets: sum("resets"),
      botCpu: Math.max(...bots.map(({ cpu }) => cpu)),
    };
  }
}
