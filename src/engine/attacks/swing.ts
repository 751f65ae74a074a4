import type { SwingEvent } from "../../protocol/events.ts";
import { roundAngle, roundPoint } from "../../protocol/precision.ts";
import { angleTo, type Point } from "../../shared/geometry.ts";
import { swingTimes, type SwingTimes } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Attack } from "../config/attack.ts";
import type { Stats } from "../config/stats.ts";
import { IDLE, Phase, rankOf, type Scheduled } from "../core/agenda.ts";
import type { World } from "../core/world.ts";
import type { AttackUse } from "../damage/hit.ts";
import type { Body, Placement } from "../units/body.ts";
import { sourceOf, type Attacker } from "../units/source.ts";
import type { Aim } from "./aim.ts";
import { cooldownUntil, startCooldown } from "./cooldowns.ts";

/** One use of an attack by a unit. It is on the agenda for its next hit frame. */
export class ActiveSwing implements Scheduled, AttackUse {
  readonly type = "hitFrame";
  dueAt = IDLE;
  readonly rank: number;

  readonly id: number;
  readonly attack: Attack;
  readonly stats: Stats;
  readonly source: Attacker;
  readonly aim: Aim;
  readonly targetPlacement: Placement | undefined;
  readonly angle: number;
  readonly hitAt: readonly number[];
  readonly endAt: number;
  /** Where the attacker died or was removed. */
  fellAt: Point | undefined;
  /** Its hit frames land whatever becomes of the attacker. */
  isCommitted = false;
  /** The hit frames from `nextHit` up to, but not including, `endHit` are still to be dealt on schedule. */
  nextHit = 0;
  endHit = 0;

  constructor(world: World, use: AttackUse, aim: Aim, { hitAt, endAt }: SwingTimes) {
    this.id = ++world.lastId;
    this.rank = rankOf(Phase.hit, this.id);
    this.attack = use.attack;
    this.stats = use.stats;
    this.source = use.source;
    this.aim = aim;
    const origin = world.space.positionAt(use.source.body, world.now);
    this.targetPlacement = aim.target?.placement;
    const aimedAt = aim.target ? world.space.positionAt(aim.target, world.now) : (aim.point ?? origin);
    this.angle = angleTo(origin, aimedAt);
    this.hitAt = hitAt;
    this.endAt = endAt;
  }

  /** Whether a hit frame has been dealt by `time`, or is certain to be. */
  hasHitBy(time: number): boolean {
    return this.isCommitted || this.hitAt[0]! <= time;
  }

  hasHitsAfter(time: number): boolean {
    return this.nextHit < this.endHit && this.hitAt[this.endHit - 1]! > time;
  }
}

/** Starts a swing that has passed every check. */
export function startSwing(world: World, body: Body, attack: Attack, stats: Stats, aim: Aim): ActiveSwing {
  const times = swingTimes(stats, world.now, body.attackSpeed * body.haste);
  const { hitAt, endAt, readyAt } = times;
  const swing = (body.swing = new ActiveSwing(world, { attack, stats, source: sourceOf(body) }, aim, times));
  body.busyUntil = endAt;
  startCooldown(world, body, attack, readyAt);
  world.writer.swing(body, emitSwing(world, swing));

  if (attack.behaviour.policy(attack, world.rules) === "immediate") {
    hitAt.forEach((impactAt, index) => resolveHitFrame(world, swing, index, impactAt));
  } else {
    swing.endHit = hitAt.length;
    world.agenda.schedule(swing, hitAt[0]!);
  }
  return swing;
}

/** Deals the hit frame that has fallen due, and schedules the next. */
export function runHitFrame(world: World, swing: ActiveSwing): void {
  const index = swing.nextHit++;
  if (swing.nextHit < swing.endHit) world.agenda.schedule(swing, swing.hitAt[swing.nextHit]!);
  resolveHitFrame(world, swing, index, world.now);
}

/** `flushedBy` is the `seq` of the death or removal that makes it land early. */
export function resolveHitFrame(
  world: World,
  swing: ActiveSwing,
  index: number,
  impactAt: number,
  flushedBy?: number,
): void {
  const { attack, source, aim, targetPlacement, angle } = swing;
  const time = Math.min(impactAt, world.now);
  attack.behaviour.resolve(world, {
    use: swing,
    cause: { source: source.id, attack: attack.name, swing: swing.id, hit: index },
    time,
    impactAt,
    causedBy: flushedBy,
    origin: swing.fellAt ?? world.space.positionAt(source.body, time),
    aim,
    targetPlacement,
    angle,
  });
}

/** Takes the hit frames after this ms off the schedule. One that is due in this ms survives anything. */
export function withdrawLaterHits(world: World, swing: ActiveSwing): number[] {
  const withdrawn = [];
  while (swing.hasHitsAfter(world.now)) withdrawn.push(--swing.endHit);
  if (swing.nextHit === swing.endHit) world.agenda.cancel(swing);
  return withdrawn.reverse();
}

/** Cancels the hits not yet dealt, which frees the unit. A swing that has none runs out its recovery. */
export function cancelSwing(world: World, body: Body, reason: string, causedBy?: number): void {
  const { swing } = body;
  if (!swing || withdrawLaterHits(world, swing).length === 0) return;
  endSwing(world, body);
  world.emit({ type: "cancel", seq: 0, at: 0, swing: swing.id, unit: body.id, reason }, causedBy);
}

/** The unit stops swinging, whatever becomes of the hits. */
export function endSwing(world: World, body: Body): void {
  const { swing } = body;
  // Ending a swing that has struck must not let its attack come round sooner than finishing it would.
  if (swing?.hasHitBy(world.now) && swing.endAt > Math.max(world.now, cooldownUntil(body, swing.attack)))
    startCooldown(world, body, swing.attack, swing.endAt);
  world.writer.endSwing(body, world.now);
  body.swing = undefined;
  body.busyUntil = 0;
}

function emitSwing(world: World, { id, source, attack, aim, angle, hitAt, endAt }: ActiveSwing): SwingEvent {
  const event: Writable<SwingEvent> = {
    type: "swing",
    seq: 0,
    at: 0,
    id,
    unit: source.id,
    attack: attack.name,
    kind: attack.kind,
    angle: roundAngle(angle),
    hitAt: [...hitAt],
    endAt,
  };
  if (aim.target) event.target = aim.target.id;
  else if (aim.point) event.point = roundPoint(aim.point);
  return world.emit(event);
}
