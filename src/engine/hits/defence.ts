import { isGuardUp } from "../../shared/fighter/effects.ts";
import type { Body } from "../model/body.ts";
import { NO_DEFENCE, type Defence } from "../model/status.ts";
import type { World } from "../world/world.ts";

/** Works out a body's defence again. The old one is kept for as long as a hit can be judged against it. */
export function updateDefence(world: World, body: Body): void {
  const defence = defenceOf(body);
  if (defence === body.defence) return;
  if (world.historyMs > 0) {
    const past = (body.pastDefences ??= []);
    while (past[0] && past[0].until < world.now - world.historyMs) past.shift();
    if (past.at(-1)?.until !== world.now) past.push({ until: world.now, defence: body.defence });
  }
  body.defence = defence;
}

function defenceOf({ statuses, fighter }: Body): Defence {
  let [invulnerable, intangible] = [false, false];
  const guards = [];
  for (const { rule, raisedAt } of statuses?.values() ?? []) {
    invulnerable ||= rule.invulnerable;
    intangible ||= rule.intangible;
    if (rule.guard && isGuardUp(fighter, rule))
      guards.push({ ...rule.guard, parryUntil: raisedAt + rule.guard.parryMs });
  }
  return invulnerable || intangible || guards.length > 0
    ? { invulnerable, intangible, guards, facing: fighter.facing }
    : NO_DEFENCE;
}

export function defenceAt(body: Body, time: number): Defence {
  return body.pastDefences?.find(({ until }) => until > time)?.defence ?? body.defence;
}
