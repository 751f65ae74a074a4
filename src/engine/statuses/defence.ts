import type { StatusRule } from "../config/status.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";

/** What a unit's statuses do to a hit before its amount is worked out. Never changed, only replaced. */
export interface Defence {
  readonly invulnerable: boolean;
  readonly intangible: boolean;
  readonly guards: readonly Guard[];
  /** The direction that its guards face. */
  readonly facing: number;
}

export interface Guard extends NonNullable<StatusRule["guard"]> {
  /** A hit before this time is parried. */
  readonly parryUntil: number;
}

/** A defence that a body had until a time. */
export interface PastDefence {
  readonly until: number;
  readonly defence: Defence;
}

export const NO_DEFENCE: Defence = { invulnerable: false, intangible: false, guards: [], facing: 0 };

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

function defenceOf({ statuses, facing, stunnedUntil }: Body): Defence {
  let [invulnerable, intangible] = [false, false];
  const guards = [];
  for (const { rule, raisedAt } of statuses?.values() ?? []) {
    invulnerable ||= rule.invulnerable;
    intangible ||= rule.intangible;
    // A stun suspends guards, except one that is part of a stun, as in a block of ice.
    if (rule.guard && (stunnedUntil === 0 || rule.stun))
      guards.push({ ...rule.guard, parryUntil: raisedAt + rule.guard.parryMs });
  }
  return invulnerable || intangible || guards.length > 0
    ? { invulnerable, intangible, guards, facing }
    : NO_DEFENCE;
}

export function defenceAt(body: Body, time: number): Defence {
  return body.pastDefences?.find(({ until }) => until > time)?.defence ?? body.defence;
}
