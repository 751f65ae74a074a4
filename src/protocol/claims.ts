import type { Claim } from "./messages.ts";

/** The most claims in one `combat:claims`. */
export const MAX_CLAIMS = 1000;
/** Colyseus's WebSocket transport closes a connection that sends more than 4,096 bytes at once, by default. */
const MAX_BYTES = 4000;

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

/** The most that MessagePack takes for a number. */
function sizeOf(value: number): number {
  if (!Number.isInteger(value) || Math.abs(value) >= 2 ** 31) return 9;
  if (value >= -32 && value < 64) return 1;
  if (Math.abs(value) < 128) return 2;
  return Math.abs(value) < 2 ** 15 ? 3 : 5;
}

/** The most that MessagePack takes for a string: a header, and up to three bytes of UTF-8 for each code unit. */
function sizeOfText(text: string): number {
  let bytes = 3;
  for (let i = 0; i < text.length; i++) bytes += text.charCodeAt(i) < 128 ? 1 : 3;
  return bytes;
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
    if (index === targets.size) bytes += sizeOfText(claim.target);
    for (const value of numbers) bytes += sizeOf(value);
    if (bytes > MAX_BYTES && claims.length > 0) break;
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
