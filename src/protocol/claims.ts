import { MAX_PAYLOAD_BYTES, sizeOf } from "./message-size.ts";
import type { Claim } from "./messages.ts";

/** The longest that a server can wait for a claim, in combat ms. */
export const MAX_REWIND_MS = 30_000;
/** A view remembers a projectile for this long after its flight, so that a late claim's outcome still finds it. */
export const REMEMBER_FLIGHT_MS = MAX_REWIND_MS + 1000;
/** The most claims in one `combat:claims`. */
export const MAX_CLAIMS = 1000;
/** In the plugin's rate limit, this many claims count as one more message. */
export const CLAIMS_PER_MESSAGE = 32;

/** The payload of `combat:claims`. */
export interface ClaimList {
  readonly targets: readonly string[];
  /**
   * Three numbers for each claim: its projectile, the index of its target, and its `at`. The first and the last are
   * differences from the claim before, so that a volley fits in one message.
   */
  readonly claims: readonly number[];
}

/** For each claim, in order, the reason for its rejection, or null if it was accepted. */
export interface ClaimListReply {
  readonly reasons: readonly (string | null)[];
}

/** Lists as many of the first claims as fit in one message, and at least one. */
export function listClaims(waiting: readonly Required<Claim>[]): { list: ClaimList; count: number } {
  const targets = new Map<string, number>();
  const claims: number[] = [];
  let bytes = 0;
  let previous = { projectile: 0, at: 0 };
  for (const claim of waiting.slice(0, MAX_CLAIMS)) {
    const index = targets.get(claim.target) ?? targets.size;
    const numbers = [claim.projectile - previous.projectile, index, claim.at - previous.at];
    if (index === targets.size) bytes += sizeOf(claim.target);
    for (const value of numbers) bytes += sizeOf(value);
    if (bytes > MAX_PAYLOAD_BYTES && claims.length > 0) break;
    targets.set(claim.target, index);
    claims.push(...numbers);
    previous = claim;
  }
  return { list: { targets: Array.from(targets.keys()), claims }, count: claims.length / 3 };
}

/** Undefined if the list is malformed. */
export function readClaims({ targets, claims: numbers }: ClaimList): Claim[] | undefined {
  const claims = [];
  let projectile = 0;
  let at = 0;
  for (let i = 0; i < numbers.length; i += 3) {
    const target = targets[numbers[i + 1]!];
    projectile += numbers[i]!;
    at += numbers[i + 2]!;
    if (target === undefined || !Number.isFinite(projectile) || !Number.isFinite(at)) return undefined;
    claims.push({ projectile, target, at });
  }
  return claims;
}
