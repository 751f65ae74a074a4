// The records of pending hits. `waiting.ts` says how long one waits, and `apply-hit.ts` deals it.
import type { CombatEvent, Outcome } from "../../protocol/events.ts";
import type { Body } from "../model/body.ts";
import type { Damage, Hit, PendingHit, Settled } from "../model/hit.ts";
import { timer } from "../model/tasks.ts";
import { IDLE } from "../structures/agenda.ts";
import type { World } from "../world/world.ts";
import { announcePending, miss } from "./outcomes.ts";
import type { Wait } from "./waiting.ts";

/** Raises `pending`, and asks the target's view to say when it has drawn the blow. */
export function addPending(
  world: World,
  target: Body,
  hit: Hit,
  damage: Damage | undefined,
  wait: Wait,
): PendingHit {
  const { seq } = announcePending(world, target, damage?.amount ?? 0, hit);
  const pending: PendingHit = {
    type: "pending",
    seq,
    target,
    hit: { ...hit, settles: seq },
    damage,
    settled: undefined,
    listeners: [],
  };
  // The list is replaced and not changed, so that a loop over it is safe from whatever its hits cause.
  target.pendingHits = [...(target.pendingHits ?? []), pending];
  world.pendingHits.add(pending);
  world.fighterNotices.tellPending(target, wait.drawnBy);
  schedulePendingCheck(world, target, hit.impactAt > world.now ? hit.impactAt : wait.deadline);
  return pending;
}

/** Makes sure that a unit's pending hits are checked again no later than `time`. */
export function schedulePendingCheck(world: World, body: Body, time: number): void {
  const check = (body.pendingCheck ??= timer("pendingCheck", body, body.serial));
  if (check.dueAt === IDLE || time < check.dueAt) world.agenda.schedule(check, time);
}

/** Takes a hit out of the records, and returns those on its target that came before it. */
export function takePending(world: World, pending: PendingHit): PendingHit[] {
  const { target, seq } = pending;
  const others = target.pendingHits!.filter((other) => other !== pending);
  target.pendingHits = others.length > 0 ? others : undefined;
  world.pendingHits.delete(pending);
  if (others.length === 0) world.agenda.cancel(target.pendingCheck!);
  return others.filter((other) => other.seq < seq);
}

export function tellSettled(pending: PendingHit, settled: Settled): void {
  pending.settled = settled;
  for (const listener of pending.listeners.splice(0)) listener(settled);
}

/** Calls `listener` with the outcome of what `applyHit` returned: at once, unless the hit is still pending. */
export function whenSettled(result: Settled | PendingHit, listener: (settled: Settled) => void): void {
  const settled = "outcome" in result ? result : result.settled;
  if (settled) listener(settled);
  else (result as PendingHit).listeners.push(listener);
}

/** The `seq` of the event that shows a hit reaching its unit. */
export function contactSeq(result: Settled | PendingHit): number {
  return "outcome" in result ? result.outcome.seq : result.seq;
}

/** A unit has died or left, so the hits that wait for it are misses. */
export function dropPendingHits(world: World, target: Body, causedBy?: number): void {
  for (const pending of target.pendingHits ?? []) drop(world, pending, "target-lost", causedBy);
}

/** A parry at `time` has stunned an attacker. With no lag, the blows that it has dealt since would never have been struck. */
export function cancelLaterHits(world: World, attacker: Body, time: number, causedBy: number): void {
  for (const pending of world.pendingHits) {
    const { source, cause, impactAt } = pending.hit;
    if (source?.body === attacker && cause.hit !== undefined && impactAt > time)
      drop(world, pending, "cancelled", causedBy);
  }
}

/**
 * Call it when a handler removes a zone in response to one of its hits, as a trap's handler does. Cancels the zone's
 * later pending ticks, which would never have come without lag.
 */
export function cancelLaterTicks(world: World, zone: number): void {
  const isItsHit = (event: CombatEvent): event is Outcome => "settles" in event && event.zone === zone;
  const time = world.undelivered.find(isItsHit)?.impactAt ?? Infinity;
  for (const pending of world.pendingHits)
    if (pending.hit.cause.zone === zone && pending.hit.impactAt > time)
      drop(world, pending, "cancelled", undefined);
}

function drop(world: World, pending: PendingHit, reason: string, causedBy: number | undefined): void {
  takePending(world, pending);
  tellSettled(pending, {
    outcome: miss(world, { ...pending.hit, causedBy }, pending.target, reason),
    hasLanded: false,
  });
}
