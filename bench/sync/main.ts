import { parseArgs } from "node:util";
import { LINKS } from "../../src/testing/links.ts";
import { listen } from "../../test/support/listen.ts";
import { mean, percent, percentile, printHardware, printTable, verdict } from "../support/report.ts";
import { printImpacts } from "./own/impacts.ts";
import { printOwnOnSockets, printOwnOnVirtualTime } from "./own/main.ts";
import type { Result } from "./player.ts";
import { ROWS, Range, type Row } from "./range.ts";
import { STALLS, recoveryMs } from "./recovery.ts";
import { onSockets, onVirtualTime, type Pace } from "./runs.ts";
import { printMovement } from "./movement.ts";
import { printDefence } from "./defence.ts";

type LinkName = keyof typeof LINKS;
type Run = Result & { link: LinkName; row: Row };

const TARGETS = {
  lan: { sameFrame: 0.995, addedDelayMs: 40, accepted: 0.999 },
  broadband: { sameFrame: 0.995, addedDelayMs: 40, accepted: 0.999 },
  mobile: { sameFrame: 0.97, addedDelayMs: 60, accepted: 0.999 },
  bad: { sameFrame: 0.85, addedDelayMs: 250, accepted: 0 },
};

const PACES: Pace[] = [
  { rate: 0.25, by: "dtMs" },
  { rate: 0.25, by: "steps" },
  { rate: 0.95, by: "steps" },
  { rate: 2, by: "dtMs" },
];
/** A fight at another rate has this share of the hits, and fewer in slow motion, where each takes longer. */
const PACED_SHARE = 1 / 20;
const STALL_LENGTHS_MS = [200, 800, 3000];
const RECOVERY_RUNS = 100;
/** For nine runs in ten, and for each of the first `STRICT_RUNS`. */
const MAX_RECOVERY_MS = 1500;
const STRICT_RUNS = 5;
/** Of the share of hits that are in the frame of their blow. */
const METRICS_TOLERANCE = 0.005;

const { values } = parseArgs({
  options: {
    only: { type: "string" },
    hits: { type: "string", default: "20000" },
    seconds: { type: "string", default: "90" },
    "drill-seconds": { type: "string", default: "240" },
    seed: { type: "string", default: "1" },
  },
});
const [hits, seconds, seed] = [Number(values.hits), Number(values.seconds), Number(values.seed)];
const drillSeconds = Number(values["drill-seconds"]);
const PARTS = ["spectator", "player", "impacts", "movement", "defence"];
if (values.only !== undefined && !PARTS.includes(values.only)) {
  throw new Error(`--only: there is no part "${values.only}"; use one of ${PARTS.join(", ")}`);
}
const includes = (part: string) => (values.only ?? part) === part;

function print(title: string, runs: Run[]): void {
  const cell = ({ sameFrame, gapP99 }: Result["view"]) => `${percent(sameFrame)}, ${gapP99.toFixed(0)} ms`;
  printTable(
    `${title}: hits in the frame of their blow, and the 99th percentile gap`,
    runs
      .filter(({ row }) => row !== "confirmed")
      .map(({ link, row, hits, plain, held, view, addedDelayMs, faults }) => ({
        Link: link,
        Attack: row,
        Hits: hits,
        "HP from state": cell(plain),
        "Early damage held": cell(held),
        View: cell(view),
        "Added delay": `${addedDelayMs.toFixed(0)} ms`,
        Faults: faults,
        Target: verdict(
          view.sameFrame >= TARGETS[link].sameFrame && addedDelayMs <= TARGETS[link].addedDelayMs && !faults,
        ),
      })),
  );
  printTable(
    `${title}: client-confirmed shots`,
    runs
      .filter(({ row }) => row === "confirmed")
      .map(({ link, hits, accepted, plain, view, framesBeyondRoundTrip, addedDelayMs, faults }) => ({
        Link: link,
        Hits: hits,
        "Claims accepted": percent(accepted),
        "HP from state, p99 gap": `${plain.gapP99.toFixed(0)} ms`,
        "View, p99 gap": `${view.gapP99.toFixed(0)} ms`,
        "Most frames beyond its round trip": framesBeyondRoundTrip,
        "Added delay": `${addedDelayMs.toFixed(0)} ms`,
        Faults: faults,
        Target: verdict(accepted >= TARGETS[link].accepted && framesBeyondRoundTrip <= 2 && !faults),
      })),
  );
}

/** What each view says of itself, against what the observer saw on its screen. */
function printMetrics(title: string, runs: Run[]): void {
  printTable(
    `${title}: view.metrics against the observer`,
    runs.map(({ link, row, hits, view, metrics }) => {
      const sameFrame = metrics.sameFrameHits / metrics.hits;
      return {
        Link: link,
        Attack: row,
        Hits: `${metrics.hits} against ${hits}`,
        "In the frame of their blow": `${percent(sameFrame)} against ${percent(view.sameFrame)}`,
        Target: verdict(metrics.hits === hits && Math.abs(sameFrame - view.sameFrame) <= METRICS_TOLERANCE),
      };
    }),
  );
}

const casesOf = (links: LinkName[]) =>
  links
    .flatMap((link) => ROWS.map((row) => ({ link, row })))
    .map((each, i) => ({ ...each, seed: seed * 100 + i }));

/** Each row pools the three attacks that the server resolves, and is held to its link's targets at rate 1. */
async function printRates(): Promise<void> {
  const rows = [];
  for (const link of ["broadband", "mobile", "bad"] as const) {
    for (const pace of PACES) {
      const runs = [];
      for (const { row, seed } of casesOf([link]))
        runs.push({
          row,
          ...(await onVirtualTime(
            row,
            LINKS[link],
            hits * PACED_SHARE * Math.min(pace.rate, 1),
            seed + 10 * rows.length,
            pace,
          )),
        });
      const resolved = runs.filter(({ row }) => row !== "confirmed");
      const sameFrame = mean(resolved.map(({ view }) => view.sameFrame));
      const { accepted } = runs.find(({ row }) => row === "confirmed")!;
      const faults = runs.reduce((sum, run) => sum + run.faults, 0);
      rows.push({
        Link: link,
        Rate: `${pace.rate}, by ${pace.by}`,
        Hits: resolved.reduce((sum, run) => sum + run.hits, 0),
        View: percent(sameFrame),
        "Claims accepted": percent(accepted),
        Faults: faults,
        Target: verdict(
          sameFrame >= TARGETS[link].sameFrame && accepted >= TARGETS[link].accepted && !faults,
        ),
      });
    }
  }
  printTable("Other rates of combat time: hits in the frame of their blow", rows);
}

async function printRecovery(): Promise<void> {
  const rows = [];
  for (const link of ["broadband", "mobile"] as const) {
    for (const stall of STALLS) {
      const spreads = [];
      for (const stallMs of STALL_LENGTHS_MS) {
        const times = [];
        for (let run = 0; run < RECOVERY_RUNS; run++)
          times.push(await recoveryMs(stall, stallMs, LINKS[link], seed * 100 + run));
        const strict = Math.max(...times.slice(0, STRICT_RUNS));
        spreads.push({ stallMs, strict, usual: percentile(times, 0.9), worst: Math.max(...times) });
      }
      rows.push({
        Link: link,
        Stall: stall,
        ...Object.fromEntries(
          spreads.map(({ stallMs, usual, worst }) => [
            `For ${stallMs} ms`,
            `${usual.toFixed(0)}, ${worst.toFixed(0)}`,
          ]),
        ),
        Target: verdict(spreads.every(({ usual, strict }) => Math.max(usual, strict) <= MAX_RECOVERY_MS)),
      });
    }
  }
  printTable(
    `The ms to recover from a stall: the 90th percentile and the worst of ${RECOVERY_RUNS} runs`,
    rows,
  );
}

printHardware();
if (includes("spectator") && hits > 0) {
  const runs = [];
  for (const { link, row, seed } of casesOf(["lan", "broadband", "mobile", "bad"])) {
    runs.push({ link, row, ...(await onVirtualTime(row, LINKS[link], hits, seed)) });
  }
  print("Virtual time", runs);
  printMetrics("Virtual time", runs);
  await printRates();
  await printRecovery();
}
if (includes("player") && drillSeconds > 0) await printOwnOnVirtualTime(drillSeconds, seed);
if (includes("impacts") && drillSeconds > 0) await printImpacts(drillSeconds, seed);
if (includes("movement") && drillSeconds > 0) await printMovement(drillSeconds, seed);
if (includes("defence") && drillSeconds > 0) await printDefence(drillSeconds, seed);
if (includes("spectator") && seconds > 0) {
  const { server, port } = await listen();
  server.define("range", Range);
  const runs = casesOf(["broadband", "mobile"]).map(async ({ link, row, seed }) => ({
    link,
    row,
    ...(await onSockets(row, LINKS[link], seconds, seed, port)),
  }));
  print("Real sockets", await Promise.all(runs));
  await server.gracefullyShutdown(false);
}
if (includes("player") && seconds > 0) await printOwnOnSockets(seconds, seed);
