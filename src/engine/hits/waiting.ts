// Whether a hit must wait for its target's player. The server never undoes a hit, so it waits while a command that is
// still on its way could stop it, and no longer.
import { protectsAgainst } from "../../shared/defence.ts";
import { directionOf, isValidAim } from "../../shared/fighter/aim.ts";
import { sumEffects } from "../../shared/fighter/effects.ts";
import { momentOf, type AttackCommand, type Moment, type Surroundings } from "../../shared/fighter/moment.ts";
import { dateOf, earliestStart, readyTime, whyUnable, type Press } from "../../shared/fighter/readiness.ts";
import type { StatusRules } from "../../shared/fighter/rules.ts";
import { swingTimes } from "../../shared/fighter/timing.ts";
import type { Attack } from "../config/attack.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { mayUse } from "../world/attack-lists.ts";
import type { World } from "../world/world.ts";
import { hasLivePlayer, defenceAt, withStatus } from "./defence.ts";
import { hitReach, isGuardable, isStopped, type Verdict } from "./guard.ts";

/** A player can still stop a hit by a command that they gave before `drawnBy`, if that arrives before `deadline`. */
export interface Wait {
  readonly drawnBy: number;
  readonly deadline: number;
}

/** Whether a hit is of a kind that can be pending, on a unit whose player would be heard. */
export function mayBePending(world: World, target: Body, hit: Hit): boolean {
  const isOwnBlow = hit.source?.body === target && hit.cause.hit !== undefined;
  return (
    hit.isTelegraphed === true && !hit.heals && !hit.isFriendly && !isOwnBlow && hasLivePlayer(world, target)
  );
}

/**
 * How long a hit must wait. Undefined if nothing that the target's player could have done would improve on `verdict`.
 */
export function waitFor(world: World, target: Body, hit: Hit, verdict: Verdict): Wait | undefined {
  // Under the "immediate" policy the blow is still to be seen, so the present defence does not settle it.
  const isPast = hit.impactAt <= world.now;
  if (hit.meets || (isPast && isStopped(verdict))) return undefined;
  const { guards } = defenceAt(world, target, hit.impactAt, true);
  if (world.rules.defences.length + guards.length === 0) return undefined;
  const { fighter, drawnTo } = target;
  const moment = withoutLaterDisables(world, target, hit.impactAt);
  let wait: Wait | undefined;
  const allow = (earliest: number, windupMs: number, maxBackdateMs: number) => {
    // A press in the very ms of the blow came after the blow was drawn.
    const drawnBy = hit.impactAt - Math.max(windupMs - 1, 0);
    if (Math.max(earliest, drawnTo) >= drawnBy) return;
    const deadline = drawnBy + maxBackdateMs;
    wait = {
      drawnBy: Math.max(drawnBy, wait?.drawnBy ?? 0),
      deadline: Math.max(deadline, wait?.deadline ?? 0),
    };
  };

  const isOpen = (name: string) =>
    fighter.followUps.some(({ attack, until }) => attack === name && until >= drawnTo);
  for (const attack of world.rules.defences) {
    if (!couldStop(world, attack, target, hit)) continue;
    if (!isOpen(attack.name) && !mayUse(world, target, attack.name, true)) continue;
    allow(
      startOf(moment, attack, { interrupt: true, at: drawnTo }),
      windupOf(world, target, attack),
      attack.maxBackdateMs,
    );
  }

  const canTurn = guards.some(({ arcDegrees }) => arcDegrees < 360) && whyUnable(moment) === undefined;
  const isFaced = isPast && verdict.guards.length === guards.length;
  if (canTurn && !isFaced && hit.from && isGuardable(target, hit))
    allow(dateOf(moment, drawnTo, fighter.guardBackdateMs), 0, fighter.guardBackdateMs);
  return wait;
}

/**
 * Call it for a player's order that has started no swing. If the order is a defence, and was only stopped by a stun, a
 * root or a block that came after a pending hit, the defence still counts against that hit.
 */
export function defendPendingHits(
  world: World,
  body: Body,
  command: AttackCommand,
  around: Surroundings,
): void {
  const attack = around.attack(command.attack, true) as Attack | undefined;
  if (!attack?.isDefence || attack.targets !== "self" || !isValidAim(attack, command.aim, around)) return;
  for (const { hit } of body.pendingHits ?? []) {
    const moment = withoutLaterDisables(world, body, hit.impactAt);
    if (hit.meets || moment.fighter === body.fighter) continue;
    const startAt = startOf(moment, attack, command);
    const since = swingTimes(attack, startAt, moment.fighter.attackSpeed * moment.fighter.haste).hitAt[0]!;
    if (startAt >= hit.impactAt || since > hit.impactAt || around.veto(attack, command.aim) !== undefined)
      continue;
    const defence = attack.applies[0]!.map((name) => world.rules.statuses.get(name)!)
      .filter(({ durationMs }) => attack.channel ?? hit.impactAt < since + durationMs)
      .reduce(
        (sum, rule) => withStatus(sum, moment.fighter, rule, since),
        defenceAt(world, body, hit.impactAt, true),
      );
    hit.meets = { defence, facing: directionOf(command.aim, startAt, 0, around) ?? body.fighter.facing };
  }
}

/** A unit's fighter as it is now, but without the stuns, roots and blocks that were applied after `time`. */
function withoutLaterDisables({ now }: World, { fighter, statuses: active }: Body, time: number): Moment {
  const statuses = fighter.statuses.filter(
    ({ rule }) => !disables(rule) || active!.get(rule.name)!.raisedAt <= time,
  );
  if (statuses.length === fighter.statuses.length) return momentOf(fighter, now);
  const moment = momentOf({ ...fighter, statuses, stunnedUntil: 0, rootedUntil: 0, blockedUntil: [] }, now);
  sumEffects(moment);
  return moment;
}

function disables({ stun, moveSpeed, blocks }: StatusRules): boolean {
  return stun || moveSpeed === 0 || blocks.length > 0;
}

function startOf(moment: Moment, attack: Attack, press: Press): number {
  return earliestStart(moment, press.at, readyTime(moment, attack, press), attack);
}

function couldStop({ rules }: World, { applies }: Attack, target: Body, hit: Hit): boolean {
  const reach = isGuardable(target, hit) ? hitReach(hit) : "tick";
  return applies.flat().some((name) => protectsAgainst(rules.statuses.get(name)!, reach));
}

/**
 * The shortest windup that a defence may have. That is 0 with a `stats` hook, which may shorten it by any amount and is
 * only asked when a swing starts.
 */
function windupOf({ rules }: World, { fighter }: Body, { windupMs }: Attack): number {
  return rules.stats ? 0 : Math.round(windupMs[0]! / (fighter.attackSpeed * fighter.haste));
}
