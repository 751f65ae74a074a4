import { reachOfHit, type Reach } from "../../shared/defence.ts";
import { isInArc } from "../../shared/reach.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { NO_DEFENCE, type Guard } from "../model/status.ts";
import { livingSource, sourceOf } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { defenceAt, facingAt } from "./defence.ts";
import { applyStatus } from "./statuses.ts";

/** What a unit's defence does to a hit. */
export interface Verdict {
  /** The reason for a miss, if it is one. */
  readonly reason: "invulnerable" | "intangible" | "parried" | undefined;
  /** The guards that face the hit. */
  readonly guards: readonly Guard[];
  readonly parrying?: Guard;
}

const UNDEFENDED: Verdict = { reason: undefined, guards: [] };

export function hitReach({ cause: { zone, status, projectile }, splash, point }: Hit): Reach {
  return reachOfHit({ zone, status, projectile, splash, point });
}

/** Judges a hit by the defence that its target had at `time`. Healing and buffs meet no defence. */
export function judge(world: World, target: Body, hit: Hit, time: number): Verdict {
  const defence =
    hit.heals || hit.isFriendly
      ? NO_DEFENCE
      : (hit.meets?.defence ?? defenceAt(world, target, time, hit.isTelegraphed));
  if (defence === NO_DEFENCE) return UNDEFENDED;
  // A projectile that is known in time to meet an intangible unit passes through, and never gets here.
  if (defence.intangible && hit.settles !== undefined && hitReach(hit) === "contact")
    return { reason: "intangible", guards: [] };
  if (defence.invulnerable) return { reason: "invulnerable", guards: [] };

  const position = world.space.positionAt(target, hit.time ?? time);
  const facing = hit.meets?.facing ?? facingAt(target, time);
  const guards = (isGuardable(target, hit) ? defence.guards : []).filter(({ arcDegrees }) =>
    hit.from ? isInArc(position, facing, arcDegrees, hit.from) : arcDegrees === 360,
  );
  const parrying = guards.find(({ parryUntil }) => time < parryUntil);
  return { reason: parrying && "parried", guards, parrying };
}

/** No guard meets the tick of a status or a zone, or the unit's own blow. */
export function isGuardable(target: Body, hit: Hit): boolean {
  return hitReach(hit) !== "tick" && (hit.source?.body !== target || hit.splash === true);
}

export function isStopped(verdict: Verdict): boolean {
  return verdict.reason !== undefined || blocksWholly(verdict);
}

/** Whether one of the guards that a hit meets removes all of its damage. Such a hit applies nothing. */
export function blocksWholly({ guards }: Verdict): boolean {
  return guards.some(({ reduction }) => reduction === 1);
}

/** Applies a parry's `punishes` to a melee attacker. Returns the attacker if that has stunned it. */
export function punish(
  world: World,
  target: Body,
  hit: Hit,
  { punishes }: Guard,
  causedBy: number,
): Body | undefined {
  const attacker = hit.from?.isBlow ? livingSource(hit.source) : undefined;
  if (!attacker) return undefined;
  const applied = punishes
    .map((name) => world.rules.statuses.get(name)!)
    .filter((rule) => applyStatus(world, attacker, rule, { source: sourceOf(target), causedBy }));
  return applied.some(({ stun }) => stun) ? attacker : undefined;
}

export function reflects({ guards, parrying }: Verdict): boolean {
  return guards.some((guard) => guard.reflects && (guard.reduction > 0 || guard === parrying));
}
