import { isProtection } from "../../shared/defence.ts";
import { isGuardUp } from "../../shared/fighter/effects.ts";
import type { Fighter } from "../../shared/fighter/state.ts";
import type { StatusRule } from "../config/status.ts";
import type { Body } from "../model/body.ts";
import { NO_DEFENCE, type ActiveStatus, type Defence } from "../model/status.ts";
import type { World } from "../world/world.ts";

/** Works out a body's defence again. The old one is kept for as long as a hit can be judged against it. */
export function updateDefence(world: World, body: Body): void {
  const defence = defenceOf(body);
  if (defence.guards.length > 0) body.turns ??= [{ since: -Infinity, facing: body.fighter.facing }];
  if (defence === body.defence) return;
  if (world.historyMs > 0) {
    const past = (body.pastDefences ??= []);
    while (past[0] && past[0].until < world.now - world.historyMs) past.shift();
    if (past.at(-1)?.until !== world.now) past.push({ until: world.now, defence: body.defence });
  }
  body.defence = defence;
}

function defenceOf({ statuses, fighter }: Body): Defence {
  let defence = NO_DEFENCE;
  for (const { rule, raisedAt } of statuses?.values() ?? [])
    defence = withStatus(defence, fighter, rule, raisedAt);
  return defence;
}

export function withStatus(defence: Defence, fighter: Fighter, rule: StatusRule, raisedAt: number): Defence {
  const guard = isGuardUp(fighter, rule) ? rule.guard : undefined;
  if (!guard && !rule.invulnerable && !rule.intangible) return defence;
  const others = defence.guards.filter(({ status }) => status !== rule.name);
  return {
    invulnerable: defence.invulnerable || rule.invulnerable,
    intangible: defence.intangible || rule.intangible,
    guards: guard
      ? [...others, { ...guard, status: rule.name, parryUntil: raisedAt + guard.parryMs }]
      : others,
  };
}

/** Call it for a status that has just been applied as of a time in the past. */
export function addLateDefence(
  { now, historyMs }: World,
  { body, rule, state, raisedAt, arrivedAt }: ActiveStatus,
): void {
  if (!isProtection(rule)) return;
  const { since, until } = state;
  const earlier = body.lateDefences?.filter(({ lateUntil }) => lateUntil > now - historyMs) ?? [];
  body.lateDefences = [
    { rule, since, until, raisedAt, arrivedAt, lateUntil: until + now - since },
    ...earlier,
  ];
}

/** Call it when a unit starts another attack. From then on, its backdated defences end when its player saw them end. */
export function shortenLateDefences(body: Body): void {
  for (const late of body.lateDefences ?? [])
    Object.assign(late, { lateUntil: late.until, arrivedAt: late.raisedAt });
}

/** Whether a unit's player is connected and has a view, and so could defend against a hit on seeing it. */
export function hasLivePlayer({ host }: World, { owner }: Body): boolean {
  return (
    owner !== "" &&
    host !== undefined &&
    host.stream.hasView(owner) &&
    host.stream.wantsNotices(owner) &&
    host.isConnected(owner)
  );
}

/**
 * The defence that a hit at `time` meets. A backdated defence normally counts for the time in which its player saw it.
 * But a hit that is not backdated and cannot wait is judged before that player sees it. Against such a hit, the defence
 * lasts its whole duration from the arrival of its order, so that lag does not shorten it.
 */
export function defenceAt(world: World, body: Body, time: number, isTelegraphed = false): Defence {
  let defence = body.pastDefences?.find(({ until }) => until > time)?.defence ?? body.defence;
  if (!body.lateDefences) return defence;
  const isAsSeen = time < world.now || (isTelegraphed && hasLivePlayer(world, body));
  for (const { rule, since, until, lateUntil, raisedAt, arrivedAt } of body.lateDefences) {
    if (time >= since && time < (isAsSeen ? until : lateUntil))
      defence = withStatus(defence, body.fighter, rule, isAsSeen ? raisedAt : arrivedAt);
  }
  return defence;
}

/** Call it after a unit may have turned, as of `time`. */
export function noteFacing(
  { now, historyMs }: World,
  { turns, fighter: { facing } }: Body,
  time: number,
): void {
  const last = turns?.at(-1);
  if (!turns || last!.facing === facing) return;
  while (turns[1] && turns[1].since < now - historyMs) turns.shift();
  turns.push({ since: Math.max(time, last!.since), facing });
}

/** The way that a unit's guards faced at `time`. */
export function facingAt({ turns, fighter }: Body, time: number): number {
  return (turns?.findLast(({ since }) => since <= time) ?? turns?.[0] ?? fighter).facing;
}
