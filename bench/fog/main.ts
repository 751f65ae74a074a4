import { raceInProcesses } from "../support/in-processes.ts";
import { atMost, printTable } from "../support/report.ts";
import { TICKS_A_SECOND } from "../tick/workload.ts";
import type { Race, Results } from "./race-process.ts";
import { startWorld, type Sharing } from "./world.ts";

function race(given: Race) {
  const figure = raceInProcesses<Results>(new URL("race-process.ts", import.meta.url), given);
  return {
    rows: given.names.map((sharing) => ({
      Sight: sharing,
      Units: given.units,
      "In a client's sight": figure((results) => results[sharing].inSight).toFixed(0),
      "Tick in ms": figure((results) => results[sharing].ms).toPrecision(3),
      "Bytes a client and tick": figure((results) => results[sharing].bytes).toFixed(0),
    })),
    bytes: (sharing: Sharing) => figure((results) => results[sharing].bytes),
    ofUnfiltered: (sharing: Sharing) => figure((results) => results[sharing].ms / results.unfiltered.ms),
  };
}

const small = race({ units: 2000, names: ["unfiltered", "owner", "team"], ticksARound: 2 * TICKS_A_SECOND });
const large = race({ units: 10_000, names: ["unfiltered", "owner"], ticksARound: TICKS_A_SECOND / 2 });
// A client with a notice gets its team's packed events in a message of its own, so these ask for none.
const teams = await startWorld("team", 2000, false);
const encodings = Array.from({ length: TICKS_A_SECOND }, () => teams.tick().encodings);

printTable("Fog of war, with 50 clients", [...small.rows, ...large.rows]);

printTable("Targets", [
  atMost(
    "Bytes at 2,000 units, of the unfiltered room's",
    small.bytes("owner") / small.bytes("unfiltered"),
    0.1,
  ),
  atMost(
    "Bytes at 10,000 units, of the unfiltered room's at 2,000",
    large.bytes("owner") / small.bytes("unfiltered"),
    0.1,
    `${(large.bytes("owner") / small.bytes("owner")).toFixed(2)} of the bytes at 2,000`,
  ),
  atMost("Tick at 2,000 units, of the unfiltered room's", small.ofUnfiltered("owner"), 3),
  atMost("Tick at 10,000 units, of the unfiltered room's", large.ofUnfiltered("owner"), 3),
  atMost("Tick with two teams, of the unfiltered room's", small.ofUnfiltered("team"), 1.5),
  atMost("Encodings of a tick's events for two teams", Math.max(...encodings), 2),
]);
