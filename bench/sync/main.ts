import { parseArgs } from "node:util";
import { LINKS } from "../../test/support/links.ts";
import { listen } from "../../test/support/listen.ts";
import { percent, printHardware, printTable, verdict } from "../support/report.ts";
import type { Result } from "./player.ts";
import { ROWS, Range, type Row } from "./range.ts";
import { onSockets, onVirtualTime } from "./runs.ts";

type LinkName = keyof typeof LINKS;
type Run = Result & { link: LinkName; row: Row };

const TARGETS = {
  lan: { sameFrame: 0.995, addedDelayMs: 40, accepted: 0.999 },
  broadband: { sameFrame: 0.995, addedDelayMs: 40, accepted: 0.999 },
  mobile: { sameFrame: 0.97, addedDelayMs: 60, accepted: 0.999 },
  bad: { sameFrame: 0.85, addedDelayMs: 250, accepted: 0 },
};

const { values } = parseArgs({
  options: {
    hits: { type: "string", default: "20000" },
    seconds: { type: "string", default: "90" },
    seed: { type: "string", default: "1" },
  },
});
const [hits, seconds, seed] = [Number(values.hits), Number(values.seconds), Number(values.seed)];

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

const casesOf = (links: LinkName[]) =>
  links
    .flatMap((link) => ROWS.map((row) => ({ link, row })))
    .map((each, i) => ({ ...each, seed: seed * 100 + i }));

printHardware();
if (hits > 0) {
  const runs = [];
  for (const { link, row, seed } of casesOf(["lan", "broadband", "mobile", "bad"])) {
    runs.push({ link, row, ...(await onVirtualTime(row, LINKS[link], hits, seed)) });
  }
  print("Virtual time", runs);
}
if (seconds > 0) {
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
