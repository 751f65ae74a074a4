// The server flies a client-confirmed projectile like any other, but only notes its contacts. This file decides what
// becomes of those that nobody claims. By default the server deals the ones that the claimant's view could not watch.
import { roundUp } from "../../shared/flight/trajectory.ts";
import { resultOf } from "../hits/outcomes.ts";
import { whenSettled } from "../hits/pending.ts";
import type { Body } from "../model/body.ts";
import type { PendingHit, Settled } from "../model/hit.ts";
import { ClaimRecord, type ActiveProjectile, type Contact } from "../model/projectile.ts";
import { timer } from "../model/tasks.ts";
import type { World } from "../world/world.ts";
import { SLACK_MS } from "./claim-check.ts";
import { endFlight, meet } from "./hits.ts";
import { endsAtWall, isValidTarget, land, tipAt } from "./projectile.ts";
import { goesOnAtEnd } from "./rebounds.ts";

/** For this long after a projectile expires, a claim is told so, rather than that it is unknown. */
const REMEMBER_MS = 5000;

export function awaitClaims(world: World, projectile: ActiveProjectile, claimant: string): void {
  const record = (projectile.claims = new ClaimRecord(
    projectile,
    claimant,
    world.host!.stream.hasView(claimant),
  ));
  world.claims.set(projectile.id, record);
  world.openClaims.add(claimant, record);
  scheduleDeadline(world, record);
}

export function noteContact(world: World, record: ClaimRecord, contact: Contact): void {
  const { projectile } = record;
  (projectile.passed ??= new Set()).add(contact.body);
  if (!projectile.target && !isValidTarget(world, projectile, contact.body)) return;
  record.unclaimed.push(contact);
  settleClaims(world, record);
}

/**
 * The server's flight of a projectile has ended. Splash on a wall needs no claim, so it is dealt now, unless a claim
 * may still show that the projectile never got there.
 */
export function noteFlightEnd(world: World, record: ClaimRecord): void {
  const { projectile, unclaimed, watchedContactAt } = record;
  record.hasFlightEnded = true;
  world.swept.delete(projectile);
  if (goesOnAtEnd(projectile)) {
    dealUnclaimed(world, projectile);
    return projectile.landed ? undefined : endFlight(world, projectile);
  }
  const mayBeClaimed = !haveClaimsClosed(
    world,
    Math.max(unclaimed.at(-1)?.at ?? -Infinity, watchedContactAt),
  );
  if (endsAtWall(projectile) && projectile.rule.splash && !mayBeClaimed) endFlight(world, projectile);
}

/**
 * A projectile is about to be blocked or redirected, which cannot wait for claims that are still on their way. So the
 * server deals the contacts that it has found on the way there, as it would for a projectile of its own.
 */
export function dealUnclaimed(world: World, projectile: ActiveProjectile): void {
  const { claims: record, frame } = projectile;
  for (const contact of record?.unclaimed.splice(0) ?? []) {
    const isLost = frame.attack.onUnconfirmed === "miss" && haveClaimsClosed(world, contact.at);
    if (!projectile.landed && !isLost) deal(world, record!, contact);
  }
}

/** The claimant's view has drawn every frame between two times, and has sent the claims that it found in them. */
export function noteWatched(world: World, claimant: string, from: number, to: number): void {
  // A view may draw a contact a little later than the server finds it.
  const marginMs = Math.min(SLACK_MS, world.host!.maxRewindMs / 20);
  const wasWatched = (time: number) => from <= time && time + marginMs <= to;
  const sight = world.host!.sightOf(claimant);
  for (const record of world.openClaims.of(claimant)) {
    const { projectile, unclaimed } = record;
    if (projectile.landed || projectile.frame.attack.onUnconfirmed) continue;
    record.wasEndWatched ||= wasWatched(projectile.trajectory.spentAt);
    // A view looks for contacts once a frame. If fog has hidden the unit since the contact, the view may have missed
    // it.
    const isWatched = (contact: Contact) =>
      wasWatched(contact.at) &&
      !isHidden(world, record, contact) &&
      (sight?.seenSince(contact.body) ?? 0) <= contact.at;
    const latest = unclaimed.findLast(isWatched);
    if (!latest) continue;
    record.watchedContactAt = Math.max(record.watchedContactAt, latest.at);
    record.unclaimed = unclaimed.filter((contact) => !isWatched(contact));
    settleClaims(world, record);
  }
}

/** Deals or drops the unclaimed contacts whose fate is known, oldest first, and ends the projectile when its time is up. */
export function settleClaims(world: World, record: ClaimRecord): void {
  const { projectile, unclaimed, claimant } = record;
  const mayDeal = projectile.frame.attack.onUnconfirmed !== "miss";
  while (mayDeal && unclaimed[0] && !projectile.landed) {
    const cannotBeClaimed = !world.host!.isConnected(claimant) || isHidden(world, record, unclaimed[0]);
    if (!cannotBeClaimed && !haveClaimsClosed(world, unclaimed[0].at)) break;
    const contact = unclaimed.shift()!;
    if (cannotBeClaimed || resolvesUnclaimed(world, record)) deal(world, record, contact);
  }

  if (!hasExpired(world, record)) return scheduleDeadline(world, record);
  // A backdated launch may be older than the time for its claims. Its flight is swept to its end first.
  if (!record.hasFlightEnded && !projectile.landed)
    return world.agenda.schedule(record.deadline, world.now + 1);
  world.openClaims.remove(claimant, record);
  world.agenda.schedule(timer("claimForgetting", projectile.id, projectile.id), world.now + REMEMBER_MS);
  if (projectile.landed) return;
  const wasWatched = record.wasEndWatched || record.watchedContactAt > -Infinity;
  if (endsAtWall(projectile) || (!wasWatched && resolvesUnclaimed(world, record)))
    endFlight(world, projectile);
  else land(world, projectile, tipAt(projectile, world.now), "unconfirmed");
}

export function hasExpired(world: World, { projectile }: ClaimRecord): boolean {
  return haveClaimsClosed(world, projectile.trajectory.spentAt);
}

/** The owner has left, so the server flies its projectiles. A unit that one has already touched is hit now. */
export function takeOverProjectiles(world: World, owner: string): void {
  for (const record of world.openClaims.of(owner)) {
    const { projectile } = record;
    projectile.claims = undefined;
    for (const contact of record.unclaimed.splice(0)) if (!projectile.landed) deal(world, record, contact);
    if (record.hasFlightEnded && !projectile.landed) endFlight(world, projectile);
  }
}

/** Whether the server resolves what has been neither claimed nor watched by the time that claims for it close. */
function resolvesUnclaimed(world: World, { projectile, claimant, hadView }: ClaimRecord): boolean {
  const { onUnconfirmed } = projectile.frame.attack;
  if (onUnconfirmed) return onUnconfirmed === "fly";
  return hadView || world.host!.stream.hasView(claimant) || !world.host!.isConnected(claimant);
}

/** Whether fog has kept the claimant from watching a contact. A view drops a homing shot once its target is lost. */
function isHidden(world: World, { projectile, claimant }: ClaimRecord, { body, at }: Contact): boolean {
  const sight = world.host!.sightOf(claimant);
  if (!sight) return false;
  return projectile.target ? sight.seenSince(body) > projectile.trajectory.at : !sight.saw(body, at);
}

function deal(world: World, record: ClaimRecord, contact: Contact): void {
  const { body, placement } = contact;
  const result = body.alive && body.placement === placement && meet(world, record.projectile, contact);
  if (result) noteDealt(record, body, result);
}

/** Keeps what a hit did, as the answer to any claim of it. */
export function noteDealt({ dealt }: ClaimRecord, body: Body, result: Settled | PendingHit): void {
  if (!("outcome" in result)) dealt.set(body.id, result);
  whenSettled(result, ({ outcome }) => dealt.set(body.id, resultOf(outcome, body)));
}

/** The time at which claims for what happened at `time` close, at the present rate of combat time. */
function closingTime(world: World, time: number): number {
  return roundUp(time + world.host!.maxRewindMs);
}

function haveClaimsClosed(world: World, time: number): boolean {
  return world.now >= closingTime(world, time);
}

function scheduleDeadline(world: World, record: ClaimRecord): void {
  const { projectile, unclaimed } = record;
  const waiting =
    projectile.landed || projectile.frame.attack.onUnconfirmed === "miss" ? undefined : unclaimed[0];
  const dueAt = closingTime(world, waiting?.at ?? projectile.trajectory.spentAt);
  world.agenda.schedule(record.deadline, Math.max(dueAt, world.now));
}
