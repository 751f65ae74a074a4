import { atMost, mean, percentile, printTable, timed } from "../support/report.ts";
import { TICKS_A_SECOND } from "../tick/workload.ts";
import { startWorld, type Sharing } from "./world.ts";

const ROUNDS = 5;

/** The rooms take turns, so that a busy moment of the machine does not fall on one of them alone. */
async function race(units: number, sharings: Sharing[], ticksARound: number) {
  const rooms = [];
  for (const sharing of sharings) {
    const samples: { ms: number; bytes: number }[] = [];
    rooms.push({ sharing, samples, ...(await startWorld(sharing, units)) });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { tick, samples } of rooms) {
      for (let i = 0; i < ticksARound; i++) {
        let bytes = 0;
        const ms = timed(() => ({ bytes } = tick()));
        samples.push({ ms, bytes });
      }
    }
  }
  return rooms.map(({ sharing, samples, inSight }) => ({
    sharing,
    units,
    inSight,
    ms: percentile(
      samples.map(({ ms }) => ms),
      0.5,
    ),
    bytes: mean(samples.map(({ bytes }) => bytes)),
  }));
}

const small = await race(2000, ["unfiltered", "owner", "team"], 2 * TICKS_A_SECOND);
const large = await race(10_000, ["unfiltered", "owner"], TICKS_A_SECOND / 2);
const [whole, own, team] = [small[0]!, small[1]!, small[2]!];
const [largeWhole, largeOwn] = [large[0]!, large[1]!];
// A client with a notice gets its team's packed events in a message of its own, so these ask for none.
const teams = await startWorld("team", 2000, false);
const encodings = Array.from({ length: TICKS_A_SECOND }, () => teams.tick().encodings);

printTable(
  "Fog of war, with 50 clients",
  [...small, ...large].map(({ sharing, units, inSight, ms, bytes }) => ({
    Sight: sharing,
    Units: units,
    "In a client's sight": inSight.toFixed(0),
    "Tick in ms": ms.toPrecision(3),
    "Bytes a client and tick": bytes.toFixed(0),
  })),
);

printTable("Targets", [
  atMost("Bytes at 2,000 units, of the unfiltered room's", own.bytes / whole.bytes, 0.1),
  atMost(
    "Bytes at 10,000 units, of the unfiltered room's at 2,000",
    largeOwn.bytes / whole.bytes,
    0.1,
    `${(largeOwn.bytes / own.bytes).toFixed(2)} of the bytes at 2,000`,
  ),
  atMost("Tick at 2,000 units, of the unfiltered room's", own.ms / whole.ms, 3),
  atMost("Tick at 10,000 units, of the unfiltered room's", largeOwn.ms / largeWhole.ms, 3),
  atMost("Tick with two teams, of the unfiltered room's", team.ms / whole.ms, 1.5),
  atMost("Encodings of a tick's events for two teams", Math.max(...encodings), 2),
]);
