// A combo that advances with each press: for a while after a swing, the order that began it starts another attack.
import { cooldownOf } from "./cooldowns.ts";
import type { Moment, Surroundings } from "./moment.ts";
import type { AttackRules } from "./rules.ts";
import type { Fighter, Swing } from "./state.ts";

/** What an order for an attack starts, if it is given at `time`. */
export function attackToStart(
  { followUps }: Fighter,
  ordered: AttackRules,
  time: number,
  around: Surroundings,
): AttackRules {
  if (followUps.length === 0) return ordered;
  const next = followUps.find((open) => open.ordered === ordered.name && time <= open.until)?.attack;
  return next === undefined ? ordered : (around.attacks().find(({ name }) => name === next) ?? ordered);
}

/** Call it once a swing has started its cooldown. `ordered` is the name in its order. */
export function openFollowUp({ fighter }: Moment, { attack, endAt }: Swing, ordered: string): void {
  if (fighter.followUps.length > 0)
    fighter.followUps = fighter.followUps.filter((open) => open.ordered !== ordered);
  if (!attack.followUp) return;
  const { attack: next, withinMs } = attack.followUp;
  const readyAt = Math.max(...[ordered, attack.name, next].map((name) => cooldownOf(fighter, name).readyAt));
  const until = Math.max(readyAt, endAt) + withinMs;
  fighter.followUps = [...fighter.followUps, { ordered, after: attack.name, attack: next, readyAt, until }];
}

/** Call it when a release has changed the end of a swing. */
export function retimeFollowUp({ fighter }: Moment, { attack: { name, followUp }, endAt }: Swing): void {
  if (!followUp) return;
  fighter.followUps = fighter.followUps.map((open) =>
    open.after === name ? { ...open, until: Math.max(open.readyAt, endAt) + followUp.withinMs } : open,
  );
}

/** Closes the follow-up that a swing opened, because the swing has been cancelled. */
export function closeFollowUp({ fighter }: Moment, { attack }: Swing): void {
  if (attack.followUp) fighter.followUps = fighter.followUps.filter(({ after }) => after !== attack.name);
}
