import { EPSILON, angleTo, distance, type Point } from "../shared/geometry.ts";
import type { Body } from "./body.ts";
import { miss, type Blow } from "./hp.ts";
import { bodiesWithin } from "./queries.ts";
import type { MeleeAttack } from "./rules.ts";
import { strike } from "./strike.ts";
import { livingTarget, type Swing } from "./swing.ts";
import type { World } from "./world.ts";

/** Resolves one hit frame: an outcome for each unit struck, or one `miss`. */
export function dealMeleeHit(
  world: World,
  swing: Swing,
  hit: number,
  impactAt: number,
  flushed: boolean,
): void {
  const attack = swing.attack as MeleeAttack;
  const { source, aim } = swing;
  const blow: Blow = {
    cause: { source: source.id, attack: attack.name, swing: swing.id, hit },
    source,
    attack,
    amount: swing.stats.amount,
    heals: attack.heals,
    damageType: attack.damageType,
    impactAt,
    flushed,
  };

  if (attack.arcDegrees === undefined) {
    const reason = whyMissed(world, swing, attack);
    if (reason) miss(world, blow.cause, aim.target, reason, impactAt);
    else strike(world, aim.target!, blow);
    return;
  }
  const targets = inArc(world, swing, attack.arcDegrees);
  if (targets.length === 0) miss(world, blow.cause, aim.target, "no-target", impactAt);
  // An earlier target's death may flush a hit that kills a later one.
  for (const target of targets) if (target.alive) strike(world, target, blow);
}

function whyMissed(world: World, swing: Swing, attack: MeleeAttack): string | undefined {
  const target = livingTarget(swing.aim);
  if (!target) return "target-lost";
  if (!isStruck(world, swing, target)) return "invalid-target";
  const { origin, source, stats } = swing;
  const position = world.positionOf(target);
  const reach = stats.range + (attack.leeway ?? stats.range / 2);
  if (distance(origin, position) - source.body.radius - target.radius > reach + EPSILON)
    return "out-of-range";
  return world.hooks.isBlocked(origin, position) ? "blocked" : undefined;
}

function inArc(world: World, swing: Swing, arcDegrees: number): Body[] {
  const { origin } = swing;
  const isAhead = (position: Point) =>
    distance(origin, position) < EPSILON ||
    Math.acos(Math.cos(angleTo(origin, position) - swing.angle)) <= (arcDegrees * Math.PI) / 360 + EPSILON;
  return bodiesWithin(world, origin, swing.source.body.radius + swing.stats.range)
    .filter(
      ({ body, position }) =>
        isAhead(position) && isStruck(world, swing, body) && !world.hooks.isBlocked(origin, position),
    )
    .map(({ body }) => body);
}

function isStruck(world: World, { attack, source }: Swing, target: Body): boolean {
  return world.hooks.canStrike(attack.targets, source.body, source.body.unit.team, target);
}
