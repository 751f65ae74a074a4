import { z } from "zod";
import { parse } from "../engine/config/validate.ts";
import { CombatError } from "../shared/combat-error.ts";

/** A network between one client and the server. It loses nothing and keeps the order, as TCP does. */
export interface Link {
  /** The latency in each direction, in ms: half of the ping. */
  readonly oneWayMs: number;
  /** Each packet takes up to this many ms more or less, evenly spread. Default: 0. */
  readonly jitterMs?: number;
  /**
   * How many ms longer a stalled packet takes, holding up the packets behind it. Each packet stalls with a chance of
   * `stallChance`, from 0 to 1. Both default to 0.
   */
  readonly stallMs?: number;
  readonly stallChance?: number;
}

export const LINKS = {
  lan: { oneWayMs: 5, jitterMs: 2 },
  broadband: { oneWayMs: 30, jitterMs: 10 },
  mobile: { oneWayMs: 75, jitterMs: 30, stallMs: 200, stallChance: 0.005 },
  bad: { oneWayMs: 150, jitterMs: 80, stallMs: 400, stallChance: 0.02 },
} satisfies Record<string, Link>;

export type LinkName = "lan" | "broadband" | "mobile" | "bad";

const ms = z.number().min(0);
const format = z.strictObject({
  oneWayMs: ms,
  jitterMs: ms.optional(),
  stallMs: ms.optional(),
  stallChance: ms.max(1).optional(),
});

export function linkOf(link: LinkName | Link): Link {
  if (typeof link !== "string") return parse(format, link, "join.link");
  if (Object.hasOwn(LINKS, link)) return LINKS[link];
  throw new CombatError(
    `join.link: there is no link "${link}"; use numbers or one of ${Object.keys(LINKS).join(", ")}`,
  );
}

/** One direction of a link. Gives the time at which a packet sent `now` arrives; none overtakes another. */
export function inOrder(
  { oneWayMs, jitterMs = 0, stallMs = 0, stallChance = 0 }: Link,
  random: () => number,
) {
  let last = -Infinity;
  return (now: number) => {
    const stall = random() < stallChance ? stallMs : 0;
    return (last = Math.max(last, now + oneWayMs + jitterMs * (2 * random() - 1) + stall));
  };
}
