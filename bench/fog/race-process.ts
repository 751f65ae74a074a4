// Runs one race, which `main.ts` gives as its argument, and prints the result as JSON.
import { mean, median, timed } from "../support/report.ts";
import { startWorld, type Sharing } from "./world.ts";

const ROUNDS = 5;

export interface Race {
  readonly units: number;
  readonly names: readonly Sharing[];
  readonly ticksARound: number;
}

export type Results = Record<Sharing, { inSight: number; ms: number; bytes: number }>;

const { units, names, ticksARound } = JSON.parse(process.argv[2]!) as Race;
const rooms = [];
for (const sharing of names) {
  const samples: { ms: number; bytes: number }[] = [];
  rooms.push({ sharing, samples, ...(await startWorld(sharing, units)) });
}
// The rooms take turns, so that a busy moment of the machine does not fall on one of them alone.
for (let round = 0; round < ROUNDS; round++) {
  for (const { tick, samples } of rooms) {
    for (let i = 0; i < ticksARound; i++) {
      let bytes = 0;
      const ms = timed(() => ({ bytes } = tick()));
      samples.push({ ms, bytes });
    }
  }
}
const results = rooms.map(({ sharing, samples, inSight }) => [
  sharing,
  { inSight, ms: median(samples.map(({ ms }) => ms)), bytes: mean(samples.map(({ bytes }) => bytes)) },
]);
console.log(JSON.stringify(Object.fromEntries(results)));
process.exit();
