import { FRAME_MS } from "./player.ts";
import { PLAYERS_PER_ROOM, type Sample } from "./rig.ts";

export const MIN_PACE = 0.98;
export const MAX_LATE_MS = FRAME_MS;
export const MIN_INPUT_HZ = 28.5;

const FIRST_ROOMS = 5;
const RESOLUTION = 0.05;

/** Bots that fall behind put less load on the server than they should, so such a step proves nothing. */
export function outcomeOf(sample: Sample): "held" | "server behind" | "bots behind" {
  if (sample.pace < MIN_PACE || sample.lateMs > MAX_LATE_MS) return "server behind";
  const allPlay = sample.players === sample.rooms * PLAYERS_PER_ROOM && sample.inputHz >= MIN_INPUT_HZ;
  return allPlay ? "held" : "bots behind";
}

/** The largest step that held, and the smallest that did not. */
export function bounds(samples: readonly Sample[]): { held?: Sample; failed?: Sample } {
  const sorted = samples.toSorted((a, b) => a.rooms - b.rooms);
  return {
    held: sorted.findLast((sample) => outcomeOf(sample) === "held"),
    failed: sorted.find((sample) => outcomeOf(sample) !== "held"),
  };
}

/** Doubles until a step fails, then halves the gap. Undefined once there is nothing left to learn. */
export function nextRooms(samples: readonly Sample[], maxRooms: number): number | undefined {
  const { held, failed } = bounds(samples);
  const low = held?.rooms ?? 0;
  if (!failed) return low < maxRooms ? Math.min(maxRooms, low * 2 || FIRST_ROOMS) : undefined;
  return failed.rooms - low > Math.max(1, low * RESOLUTION)
    ? Math.round((low + failed.rooms) / 2)
    : undefined;
}
