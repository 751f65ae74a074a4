import { CombatView } from "colyseus-combat/client";
import type { Link } from "../../test/support/links.ts";
import { createOffline } from "../../test/support/offline-room.ts";
import { VirtualNet } from "../../test/support/virtual-net.ts";
import { mean } from "../support/report.ts";
import { FRAME_MS } from "./player.ts";
import { Range } from "./range.ts";

export const STALLS = ["link stalls", "server freezes and catches up", "server pauses"] as const;
export type Stall = (typeof STALLS)[number];

const WATCH_MS = 4000;
/** A view is back to normal when it stays this near to its usual delay: one tick. */
const NEAR_MS = 1000 / 30;

/** The ms from the end of a stall until the view is back to normal. The link has no stalls of its own meanwhile. */
export async function recoveryMs(stall: Stall, stallMs: number, link: Link, seed: number): Promise<number> {
  const range = await createOffline(new Range());
  const net = new VirtualNet(range, (dtMs) => range.tick(dtMs), { seed });
  const { clock } = net;
  const connection = await net.join("player", { ...link, stallChance: 0 });
  const view = new CombatView(connection.room);
  let frames: { clock: number; server: number; view: number }[] = [];
  clock.every(
    () => FRAME_MS,
    () => {
      view.update(clock.now);
      frames.push({ clock: clock.now, server: range.plugins.combat.now, view: view.time });
    },
  );
  /** For each frame of the next while, how far the view is behind the server's time, with its ticks evened out. */
  const watch = async () => {
    frames = [];
    await clock.run(WATCH_MS);
    const serverOffset = mean(frames.slice(frames.length / 2).map(({ clock, server }) => clock - server));
    return frames.map(({ clock, view }) => ({ clock, delayMs: clock - serverOffset - view }));
  };

  await clock.run(WATCH_MS);
  const usualMs = mean((await watch()).map(({ delayMs }) => delayMs));
  if (stall === "link stalls") connection.stall(stallMs);
  else if (stall === "server pauses") net.serverSpeed = 0;
  else net.freeze(stallMs);
  await clock.run(stallMs);
  net.serverSpeed = 1;
  const endedAt = clock.now;
  const lastOff = (await watch()).findLast(({ delayMs }) => Math.abs(delayMs - usualMs) > NEAR_MS);
  return lastOff ? lastOff.clock - endedAt : 0;
}
