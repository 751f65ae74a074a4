import type { SwingEvent } from "../../protocol/events.ts";
import { roundAngle, roundPoint } from "../../protocol/precision.ts";
import type { Point } from "../../shared/geometry.ts";
import { swingTimes, type SwingTimes } from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Attack } from "../config/attack.ts";
import type { Stats } from "../config/stats.ts";
import { IDLE, Phase, rankOf, type Scheduled } from "../core/agenda.ts";
import type { World } from "../core/world.ts";
import type { AttackUse } from "../damage/hit.ts";
import type { Body, Placement } from "../units/body.ts";
import type { Attacker } from "../units/source.ts";
import { directionOf, type Aim } from "./aim.ts";
import { originAt } from "./backdating.ts";
import { cooldownUntil, moveCooldown, startCooldown } from "./cooldowns.ts";
import type { StandingOrder } from "./standing-orders.ts";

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
  /** How far ahead of everything else its player sees the attacker. */
  readonly aheadMs: number;
  readonly startAt: number;
  readonly hitAt: readonly number[];
  readonly endAt: number;
  /** Where the attacker died or was removed. */
  fellAt: Point | undefined;
  /** Its hit frames land whatever becomes of the attacker. */
  isCommitted = false;
  /** The hit frames from `nextHit` up to, but not including, `endHit` are still to be dealt on schedule. */
  nextHit = 0;
  endHit = 0;

  constructor(
    world: World,
    use: AttackUse,
    { aim, aheadMs }: StandingOrder,
    startAt: number,
    times: SwingTimes,
  ) {
    this.id = ++world.lastId;
    this.rank = rankOf(Phase.hit, this.id);
    this.attack = use.attack;
    this.stats = use.stats;
    this.source = use.source;
    this.aim = aim;
    this.targetPlacement = aim.target?.placement;
    this.angle = directionOf(world, aim, originAt(world, use.source.body, startAt, aheadMs), startAt);
    this.aheadMs = aheadMs;
    this.startAt = startAt;
    this.hitAt = times.hitAt;
    this.endAt = times.endAt;
  }

  /** Whether a hit frame has been dealt by `time`, or is certain to be. */
  hasHitBy(time: number): boolean {
    return this.isCommitted || this.hitAt[0]! <= time;
  }

  hasHitsAfter(time: number): boolean {
    return this.nextHit < this.endHit && this.hitAt[this.endHit - 1]! > time;
  }
}

/** Starts a swing that has passed every check. Hit frames that are already past fall due at once. */
export function startSwing(world: World, use: AttackUse, order: StandingOrder, startAt: number): ActiveSwing {
  const {
    attack,
    stats,
    source: { body },
  } = use;
  const times = swingTimes(stats, startAt, body.attackSpeed * body.haste);
  const swing = (body.swing = new ActiveSwing(world, use, order, startAt, times));
  body.busyUntil = swing.endAt;
  world.writer.swing(body, emitSwing(world, swing, order.key));
  startCooldown(world, swing, times.readyAt);

  if (attack.behaviour.policy(attack, world.rules) === "immediate") {
    swing.hitAt.forEach((impactAt, index) => resolveHitFrame(world, swing, index, startAt, impactAt));
  } else {
    swing.endHit = swing.hitAt.length;
    scheduleNextHit(world, swing);
  }
  return swing;
}

/** Deals the hit frame that has fallen due, and schedules the next. */
export function runHitFrame(world: World, swing: ActiveSwing): void {
  const index = swing.nextHit++;
  const time = swing.hitAt[index]!;
  if (swing.nextHit < swing.endHit) scheduleNextHit(world, swing);
  resolveHitFrame(world, swing, index, time, time);
}

function scheduleNextHit(world: World, swing: ActiveSwing): void {
  world.agenda.schedule(swing, Math.max(swing.hitAt[swing.nextHit]!, world.now));
}

/** `flushedBy` is the `seq` of the death or removal that makes it land early. */
export function resolveHitFrame(
  world: World,
  swing: ActiveSwing,
  index: number,
  time: number,
  impactAt: number,
  flushedBy?: number,
): void {
  const { attack, source, aim, targetPlacement, angle } = swing;
  attack.behaviour.resolve(world, {
    use: swing,
    cause: { source: source.id, attack: attack.name, swing: swing.id, hit: index },
    time,
    impactAt,
    causedBy: flushedBy,
    origin: swing.fellAt ?? originAt(world, source.body, time, swing.aheadMs),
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
  world.emit({ type: "cancel", seq: 0, at: 0, swing: swing.id, unit: body.id, reason }, causedBy);
  endSwing(world, body);
}

/** The unit stops swinging, whatever becomes of the hits. */
export function endSwing(world: World, body: Body): void {
  const { swing } = body;
  // Ending a swing that has struck must not let its attack come round sooner than finishing it would.
  if (swing?.hasHitBy(world.now) && swing.endAt > Math.max(world.now, cooldownUntil(body, swing.attack))) {
    moveCooldown(world, body, swing.attack.name, swing.endAt);
    world.writer.cooldown(body, swing.attack.name, swing.endAt);
  }
  world.writer.endSwing(body, world.now);
  body.swing = undefined;
  body.busyUntil = Math.min(body.busyUntil, world.now);
}

function emitSwing(world: World, swing: ActiveSwing, key: number | undefined): SwingEvent {
  const { id, source, attack, aim, angle, startAt, hitAt, endAt } = swing;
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
  if (startAt < world.now) event.startAt = startAt;
  if (key !== undefined) event.key = key;
  return world.emit(event);
}
