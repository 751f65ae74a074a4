// Records the bots in a real arena as the page's sample. Run it from the repository's root:
//   node --experimental-websocket --import tsx demo/record-sample.ts
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { createGzip } from "node:zlib";
import { matchMaker } from "colyseus";
import type { Arena } from "../rooms/arena.ts";
import { startServer } from "../rooms/server.ts";

const DURATION_MS = 30_000;

const { server } = await startServer({ host: "127.0.0.1", port: 0 });
const { roomId } = await matchMaker.createRoom("arena", {});
const arena = matchMaker.getLocalRoomById(roomId) as Arena;
arena.autoDispose = false;

const gzip = createGzip({ level: 9 });
const written = pipeline(gzip, createWriteStream(new URL("public/sample.jsonl.gz", import.meta.url)));
const recording = arena.plugins.combat.record(gzip);
await setTimeout(DURATION_MS);
await recording.stop();
await written;
await server.gracefullyShutdown();
