import { parseArgs } from "node:util";
import { printHardware } from "../support/report.ts";

const PARTS = {
  ticks: () => import("./ticks.ts"),
  shapes: () => import("../shapes/main.ts"),
  fog: () => import("../fog/main.ts"),
};

const { only } = parseArgs({ options: { only: { type: "string" } } }).values;
if (only !== undefined && !Object.hasOwn(PARTS, only)) {
  throw new Error(`--only: there is no part "${only}"; use one of ${Object.keys(PARTS).join(", ")}`);
}

printHardware();
for (const [name, run] of Object.entries(PARTS)) if (only === undefined || only === name) await run();
