import { FRAME_MS } from "./frames.ts";
import { PLAYERS_PER_ROOM, type Sample } from "./rig.ts";

export const MIN_PACE = 0.98;
export const MAX_LATE_MS = FRAME_MS;
export const MIN_INPUT_HZ = 28.5;
/** Of the hits in a room of real bots. A few seconds of a few rooms vary by up to a fifth. */
export const MIN_HIT_SHARE = 0.65;

/** Few enough for real bots to keep up. */
export const FIRST_ROOMS = 3;
const OVERSHOOT = 1.25;
const RESOLUTION = 0.05;

type Outcome = "held" | "server behind" | "bots behind" | "fight disturbed";

/** A step of the search. */
export type Step = Sample & { readonly outcome: Outcome };

/** Bots that fall behind, or fight less than `real` ones, load the server too little: such a step proves nothing. */
export function outcomeOf(sample: Sample, real: Sample): Outcome {
  if (sample.pace < MIN_PACE || sample.lateMs > MAX_LATE_MS) return "server behind";
  const allPlay = sample.players === sample.rooms * PLAYERS_PER_ROOM && sample.inputHz >= MIN_INPUT_HZ;
  if (!allPlay) return "bots behind";
  const isBusy = sample.claims > 0 && sample.hits >= real.hits * MIN_HIT_SHARE;
  return isBusy && sample.resets === 0 ? "held" : "fight disturbed";
}

/** The largest step that held, and the smallest that did not. */
export function bounds(steps: readonly Step[]): { held?: Step; failed?: Step } {
  const sorted = steps.toSorted((a, b) => a.rooms - b.rooms);
  return {
    held: sorted.findLast(({ outcome }) => outcome === "held"),
    failed: sorted.find(({ outcome }) => outcome !== "held"),
  };
}

/**
 * Grows towards a full core until a step fails, then halves the gap. A room costs less on a busy server, so it takes
 * several steps to get there. Undefined once there is nothing left to learn.
 */
export function nextRooms(steps: readonly Step[], maxRooms: number): number | undefined {
  const { held, failed } = bounds(steps);
  const low = held?.rooms ?? 0;
  if (!failed) {
    const rooms = held ? Math.ceil((low * OVERSHOOT) / Math.min(1, held.cpu)) : FIRST_ROOMS;
    return low < maxRooms ? Math.min(maxRooms, rooms) : undefined;
  }
  return failed.rooms - low > Math.max(1, low * RESOLUTION)
    ? Math.round((low + failed.rooms) / 2)
    : undefined;
}
