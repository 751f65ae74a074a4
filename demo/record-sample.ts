// Records the bots in a real skirmish as the page's sample. Run it from the repository's root:
//   node --experimental-websocket --import tsx demo/record-sample.ts
// Every fight differs. If test/demo-sample.test.ts then misses an ability, record another.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { createGzip } from "node:zlib";
import { matchMaker } from "colyseus";
import { startServer } from "../rooms/server.ts";
import type { Skirmish } from "../rooms/skirmish/room.ts";

const DURATION_MS = 30_000;

const { server } = await startServer({ host: "127.0.0.1", port: 0 });
const { roomId } = await matchMaker.createRoom("skirmish", {});
const room = matchMaker.getLocalRoomById(roomId) as Skirmish;
room.autoDispose = false;

const gzip = createGzip({ level: 9 });
const written = pipeline(gzip, createWriteStream(new URL("public/sample.jsonl.gz", import.meta.url)));
const recording = room.plugins.combat.record(gzip, { fields: ["name"] });
await setTimeout(DURATION_MS);
await recording.stop();
await written;
await server.gracefullyShutdown();
