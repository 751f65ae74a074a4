import type { LINKS } from "../../../src/testing/links.ts";
import { median, percent, percentile } from "../../support/report.ts";
import { FRAME_MS } from "../player.ts";
import type { DrillName } from "./drills.ts";
import type { Run } from "./runs.ts";
import { ATTACKS, RADIUS, RUN_SPEED } from "./yard.ts";

export type LinkName = keyof typeof LINKS;
export type Runs = Record<DrillName, Run>;
export type NoLag = Record<"rifleOn" | "rifleBeside" | "arrow" | "held", Pick<Run, "swings" | "hits">>;

/** One row of the table. */
interface Measure {
  readonly name: string;
  readonly of: (runs: Runs, noLag: NoLag) => number;
  readonly show: (value: number) => string;
  /** By link. One that is left out has no target. */
  readonly atLeast?: Partial<Record<LinkName, number>>;
  readonly atMost?: Partial<Record<LinkName, number>>;
  /** What the player with no lag gets, where it has a meaning. */
  readonly noLag?: (noLag: NoLag) => string;
}

const byLink = (wired: number, mobile: number) => ({ lan: wired, broadband: wired, mobile });
const ms = (value: number) => `${Math.round(value)} ms`;
const units = (value: number) => value.toFixed(2);
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const shareOf = <T>(all: T[], holds: (each: T) => boolean) => all.filter(holds).length / all.length;

const allPresses = (runs: Runs) => Object.values(runs).flatMap(({ shooter }) => shooter.presses);
const hitShare = ({ hits, shooter }: Run) => hits.length / shooter.presses.length;
const noLagHitShare = ({ hits, swings }: NoLag["arrow"]) => hits.length / swings.length;

function perMinute({ swings }: NoLag["held"]): number {
  const starts = swings.map(({ at, startAt }) => startAt ?? at);
  return (60_000 * (starts.length - 1)) / (starts.at(-1)! - starts[0]!);
}

/** A press's swing is the first that the server started after it. */
export function arcsThatHit({ shooter: { presses }, swings, hits }: Run): number {
  const swingsThatHit = new Set(hits.map(({ swing }) => swing));
  const lookedLikeHits = presses.filter(({ lookedLikeHit }) => lookedLikeHit);
  return shareOf(lookedLikeHits, ({ time }) => {
    const swing = swings.find(({ at }) => at >= Math.floor(time));
    return swing !== undefined && swingsThatHit.has(swing.id);
  });
}

/** How far the target had run, when the server applied each hit, since the moment at which it was struck. */
const runSinceHit = ({ hits }: Run) => hits.map(({ at, impactAt }) => (RUN_SPEED * (at - impactAt)) / 1000);

const seenByOthers = (drill: DrillName, what: string): Measure => ({
  name: `Another client: ${what} and HP drop in one frame`,
  of: (runs) => runs[drill].other.dropsWithBlow / runs[drill].hits.length,
  show: percent,
  // The targets of the spectator's table.
  atLeast: { ...byLink(0.995, 0.97), bad: 0.85 },
});

export const MEASURES: Measure[] = [
  {
    name: "Swing drawn in the frame after the key press",
    of: (runs) => shareOf(allPresses(runs), ({ frame, swing }) => swing?.startFrame === frame + 1),
    show: percent,
    atLeast: { ...byLink(1, 1), bad: 1 },
  },
  {
    name: "Key press to the blow, beyond a 400 ms windup, median",
    of: ({ slash }) =>
      median(slash.shooter.presses.map(({ clock, swing }) => (swing?.hitClock ?? Infinity) - clock)) -
      ATTACKS.slash.windupMs,
    show: ms,
    atMost: byLink(Math.ceil(2 * FRAME_MS), Math.ceil(2 * FRAME_MS)),
  },
  {
    name: "Own blow and HP drop in one frame",
    of: ({ slash }) => slash.shooter.screen.dropsWithBlow / slash.hits.length,
    show: percent,
    atLeast: byLink(0.99, 0.95),
  },
  {
    name: "Hitscan on the drawn target hits",
    of: ({ rifleOn }) => hitShare(rifleOn),
    show: percent,
    atLeast: byLink(0.99, 0.97),
    noLag: ({ rifleOn }) => percent(noLagHitShare(rifleOn)),
  },
  {
    name: "Hitscan a body's width beside it misses",
    of: ({ rifleBeside }) => 1 - hitShare(rifleBeside),
    show: percent,
    atLeast: byLink(0.99, 0.97),
    noLag: ({ rifleBeside }) => percent(1 - noLagHitShare(rifleBeside)),
  },
  {
    name: "Hits with a led arrow, of those with no lag",
    of: ({ arrow }, noLag) => hitShare(arrow) / noLagHitShare(noLag.arrow),
    show: percent,
    atLeast: byLink(0.98, 0.95),
    noLag: ({ arrow }) => `${percent(noLagHitShare(arrow))} hit`,
  },
  ...(["held", "heldInInput"] as const).map((drill): Measure => ({
    name: `Attacks with the key held, by ${drill === "held" ? "message" : "input frame"}, of those with no lag`,
    of: (runs, noLag) => perMinute(runs[drill]) / perMinute(noLag.held),
    show: percent,
    atLeast: byLink(0.99, 0.99),
    noLag: ({ held }) => `${perMinute(held).toFixed(0)} a minute`,
  })),
  {
    name: "Running with the key held, hitscan on the drawn target hits",
    of: ({ heldInInput }) => heldInInput.hits.length / heldInInput.swings.length,
    show: percent,
  },
  {
    name: "Running, an arc that looks like a hit is one, by message",
    of: ({ arc }) => arcsThatHit(arc),
    show: percent,
    atLeast: byLink(0.95, 0.9),
  },
  {
    name: "Running, an arc that looks like a hit is one, by input frame",
    of: ({ arcInInput }) => arcsThatHit(arcInInput),
    show: percent,
    atLeast: byLink(0.95, 0.9),
  },
  {
    name: "Running, a shot's start from the drawn muzzle, in radii, at worst",
    of: ({ runningShot }) => percentile(runningShot.shooter.muzzleGaps, 1) / RADIUS,
    show: units,
    atMost: byLink(0.25, 0.25),
  },
  {
    name: "Predictions taken back",
    of(runs) {
      const shooters = Object.values(runs).map(({ shooter }) => shooter);
      return (
        sum(shooters.map(({ takenBack }) => takenBack)) / sum(shooters.map(({ predicted }) => predicted))
      );
    },
    show: percent,
    atMost: byLink(0.005, 0.01),
  },
  seenByOthers("slash", "blow"),
  seenByOthers("arc", "arc"),
  seenByOthers("arrow", "arrow"),
  seenByOthers("rifleOn", "hitscan"),
  {
    name: "Victim: a 400 ms telegraph is drawn for, median",
    of: ({ slash }) =>
      median(
        [...slash.other.swings.values()].flatMap(({ startClock, hitClock }) =>
          hitClock ? hitClock - startClock : [],
        ),
      ),
    show: ms,
  },
  {
    name: "Victim: time to dodge it on the server, median",
    of: ({ slash }) => median(slash.swings.map(({ at, hitAt }) => hitAt[0]! - at)),
    show: ms,
  },
  {
    name: "Victim: units run behind cover when hitscan lands, median",
    of: ({ rifleOn }) => median(runSinceHit(rifleOn)),
    show: units,
  },
  {
    name: "Victim: the same, at worst",
    of: ({ rifleOn }) => percentile(runSinceHit(rifleOn), 1),
    show: units,
  },
];
