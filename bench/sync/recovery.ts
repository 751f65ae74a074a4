import type { Link } from "../../src/testing/links.ts";
import { simulate } from "colyseus-combat/testing";
import { Pace } from "../../test/support/pace.ts";
import { mean } from "../support/report.ts";
import { Range } from "./range.ts";

export const STALLS = ["link stalls", "server freezes and catches up", "server pauses"] as const;
export type Stall = (typeof STALLS)[number];

const WATCH_MS = 4000;
/** A view is back to normal when it stays this near to its usual delay: one tick. */
const NEAR_MS = 1000 / 30;

/** The ms from the end of a stall until the view is back to normal. The link has no stalls of its own meanwhile. */
export async function recoveryMs(stall: Stall, stallMs: number, link: Link, seed: number): Promise<number> {
  const sim = await simulate(Range, { seed });
  const range = sim.room;
  const pace = new Pace(range, (dtMs) => range.tick(dtMs));
  const connection = await sim.join({ link: { ...link, stallChance: 0 } });
  let frames: { clock: number; server: number; view: number }[] = [];
  connection.onFrame((clock) =>
    frames.push({ clock, server: range.plugins.combat.now, view: connection.view.time }),
  );
  /** For each frame of the next while, how far the view is behind the server's time, with its ticks evened out. */
  const watch = async () => {
    frames = [];
    await sim.run(WATCH_MS);
    const serverOffset = mean(frames.slice(frames.length / 2).map(({ clock, server }) => clock - server));
    return frames.map(({ clock, view }) => ({ clock, delayMs: clock - serverOffset - view }));
  };

  await sim.run(WATCH_MS);
  const usualMs = mean((await watch()).map(({ delayMs }) => delayMs));
  if (stall === "link stalls") connection.stall(stallMs);
  else if (stall === "server pauses") pace.serverSpeed = 0;
  else pace.freeze(stallMs);
  await sim.run(stallMs);
  pace.serverSpeed = 1;
  const endedAt = sim.now;
  const lastOff = (await watch()).findLast(({ delayMs }) => Math.abs(delayMs - usualMs) > NEAR_MS);
  await sim.dispose();
  return lastOff ? lastOff.clock - endedAt : 0;
}
