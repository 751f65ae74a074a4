// Whether a hit must wait for its target's player. The server never undoes a hit, so it waits while a command that is
// still on its way could stop it, and no longer.
import { protectsAgainst } from "../../shared/defence.ts";
import { momentOf } from "../../shared/fighter/moment.ts";
import { dateOf, earliestStart, readyTime, whyUnable } from "../../shared/fighter/readiness.ts";
import type { Attack } from "../config/attack.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { mayUse } from "../world/attack-lists.ts";
import type { World } from "../world/world.ts";
import { canAnswer, defenceAt } from "./defence.ts";
import { hitReach, isGuardable } from "./guard.ts";

/** A player can still stop a hit by a command that they gave before `drawnBy`, if that arrives before `deadline`. */
export interface Wait {
  readonly drawnBy: number;
  readonly deadline: number;
}

/** Whether a hit is of a kind that can be pending, on a unit whose player would be heard. */
export function isAnswerable(world: World, target: Body, hit: Hit): boolean {
  const isOwnBlow = hit.source?.body === target && hit.cause.hit !== undefined;
  return (
    hit.isTelegraphed === true && !hit.heals && !hit.isFriendly && !isOwnBlow && canAnswer(world, target)
  );
}

/** Undefined if nothing that the target's player could have done would stop the hit. */
export function waitFor(world: World, target: Body, hit: Hit): Wait | undefined {
  const { fighter, drawnTo } = target;
  const moment = momentOf(fighter, world.now);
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

  for (const attack of world.rules.defences) {
    if (!couldStop(world, attack, target, hit) || !mayUse(world, target, attack.name, true)) continue;
    const readyAt = readyTime(moment, attack, { interrupt: true, at: drawnTo });
    allow(
      earliestStart(moment, drawnTo, readyAt, attack.maxBackdateMs),
      windupOf(world, target, attack),
      attack.maxBackdateMs,
    );
  }

  const { guards } = defenceAt(world, target, hit.impactAt, true);
  const canTurn = guards.some(({ arcDegrees }) => arcDegrees < 360) && whyUnable(moment) === undefined;
  if (canTurn && hit.from && isGuardable(target, hit))
    allow(dateOf(moment, drawnTo, fighter.guardBackdateMs), 0, fighter.guardBackdateMs);
  return wait;
}

function couldStop({ rules }: World, { applies }: Attack, target: Body, hit: Hit): boolean {
  const reach = isGuardable(target, hit) ? hitReach(hit) : "tick";
  return applies.some((name) => protectsAgainst(rules.statuses.get(name)!, reach));
}

/** The game's `stats` may shorten a windup by any amount, and is only asked when a swing starts. */
function windupOf({ rules }: World, { fighter }: Body, { windupMs }: Attack): number {
  return rules.stats ? 0 : Math.round(windupMs[0]! / (fighter.attackSpeed * fighter.haste));
}
