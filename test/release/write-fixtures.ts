// Writes fixtures into the folder that it is given, with whichever code "colyseus-combat" leads to.
//
//   npm run fixtures:logs       the event logs alone, by today's code: for a commit that corrects a wrong result
//   npm run fixtures:release    everything, by the released code
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sampleBatches } from "./batches.ts";
import { toHex } from "./fixtures.ts";
import { pack } from "./packing-1.ts";
import { plainRoom, skirmish } from "./plain-room.ts";
import { logLine } from "./released-events.ts";
import { SCENES } from "./scenes.ts";

const [folder, scope] = process.argv.slice(2);
const write = (name, lines) => writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
const writeRecords = (name, records) =>
  write(
    name,
    records.map((record) => JSON.stringify(record)),
  );

/** What a plain room sends to a client that subscribes with `subscription`, and its state after each patch. */
async function recordRoom(name, subscription) {
  const fight = await plainRoom();
  fight.client.onMessage("combat:events", () => {});
  fight.client.send("combat:subscribe", subscription);
  const states = [];
  await skirmish(fight, () => {
    if ([400, 900, 3200].includes(fight.combat.now)) states.push(fight.client.state.toJSON());
  });
  writeRecords(
    name,
    fight.frames.map(({ at, bytes }) => ({ at, hex: toHex(bytes) })),
  );
  return { states, events: fight.log };
}

mkdirSync(join(folder, "logs"), { recursive: true });
for (const [name, play] of Object.entries(SCENES)) write(`logs/${name}.log`, (await play()).map(logLine));

if (scope === "--all") {
  const packed = (batch) => ({ hex: toHex(pack(batch.events, batch.from, batch.now)), ...batch });
  writeRecords("packing-1.jsonl", sampleBatches().map(packed));
  // The release answers a packing that it does not know with plain events.
  await recordRoom("room-plain.jsonl", { packing: 2 });
  const { states, events } = await recordRoom("room-packed.jsonl", { packing: 1 });
  writeRecords("room-states.jsonl", states);
  writeRecords("room-events.jsonl", events);
}
