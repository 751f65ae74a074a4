import { atMost, printTable, verdict } from "../support/report.ts";
import { shotsAmongZones } from "./barriers.ts";
import { archersAtBoss } from "./boss.ts";
import type { Shape } from "./crowd.ts";
import { SEEKING, hordeAgainstLoop } from "./nearest-enemy.ts";
import {
  HANDLERS,
  SHOOTING,
  backdatedHitscan,
  spawnsBeforeStep,
  spawnsInHandler,
  straightShots,
} from "./shots.ts";
import { viewOfConfirmedShots } from "./view.ts";

const UNITS = 300;
/** Work for each unit that grew with the crowd would make it 10. */
const MOST_OF_TEN_SMALL = 2.5;
const ROUNDS = 11;
const ROUND_MS = 30;

/** In ms. Unlike the clock's time, it does not grow while another process has the core. */
function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The CPU time of one run of each piece of work. They take turns, and each one's best round counts. */
function leastTimes(...works: (() => void)[]): number[] {
  const least = works.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    works.forEach((work, i) => {
      const start = cpuTime();
      let runs = 0;
      for (; cpuTime() - start < ROUND_MS; runs++) work();
      least[i] = Math.min(least[i]!, (cpuTime() - start) / runs);
    });
  }
  return least;
}

function growthRows(kind: string, shapes: Record<string, Shape>) {
  return Object.entries(shapes).map(([name, shape]) => {
    // Ten small fights fill the processor's caches as one large one does, so they show how much of the growth is ours.
    const small = Array.from({ length: 10 }, () => shape(UNITS));
    const times = leastTimes(shape(UNITS), shape(10 * UNITS), () => small.forEach((work) => work()));
    const [few, many, tenSmall] = times as [number, number, number];
    return {
      Shape: `${kind}: ${name}`,
      [`${UNITS} units`]: few.toPrecision(3),
      [`${10 * UNITS} units`]: many.toPrecision(3),
      Growth: (many / few).toFixed(1),
      "Of ten small fights": (many / tenSmall).toFixed(2),
      [`At most ${MOST_OF_TEN_SMALL}`]: verdict(many / tenSmall <= MOST_OF_TEN_SMALL),
    };
  });
}

/** The view gets a patch in every third frame. */
function threeFrames(count: number): () => void {
  const drawFrame = viewOfConfirmedShots(count);
  return () => {
    for (let frame = 0; frame < 3; frame++) drawFrame();
  };
}

function comparison(measure: string, work: () => void, other: () => void, most: number) {
  const [time, otherTime] = leastTimes(work, other) as [number, number];
  return atMost(measure, time / otherTime, most, `${time.toPrecision(3)} of ${otherTime.toPrecision(3)} ms`);
}

printTable("Shapes: CPU time in ms", [
  ...growthRows("Nearest enemy", SEEKING),
  ...growthRows("Shots", SHOOTING),
  ...growthRows("From a handler", HANDLERS),
  ...growthRows("View", { "confirmed shots, and a distant giant": threeFrames }),
]);

const { ours, loop } = hordeAgainstLoop(1000);
printTable("Shapes: targets", [
  comparison("A horde of 1,000 finds its nearest player, of a hand-written loop", ours, loop, 3),
  comparison(
    "2,000 spawns from a handler, of the same before the step",
    spawnsInHandler(4000),
    spawnsBeforeStep(4000),
    1.5,
  ),
  comparison(
    "1,000 units fire backdated hitscan, of straight shots",
    backdatedHitscan(1000),
    straightShots(1000),
    2,
  ),
  comparison(
    "1,000 projectiles among 100 barriers and 100 traps, of a tenth of each",
    shotsAmongZones(1000),
    shotsAmongZones(100),
    15,
  ),
  ...(["homing", "straight"] as const).map((motion) =>
    comparison(
      `1,000 archers knock one boss back with ${motion} shots, of 100`,
      archersAtBoss(1000, motion),
      archersAtBoss(100, motion),
      15,
    ),
  ),
]);
