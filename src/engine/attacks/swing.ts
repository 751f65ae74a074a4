import type { SwingEvent } from "../../protocol/events.ts";
import { roundAngle, roundPoint } from "../../protocol/precision.ts";
import type { Point } from "../../shared/geometry.ts";
import { isBeamAttack } from "../../shared/launch.ts";
import { reachOf } from "../../shared/reach.ts";
import {
  chargeAt,
  swingTimes,
  type ChargeTimes,
  type HitTimes,
  type SwingTimes,
} from "../../shared/swing-timing.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Attack } from "../config/attack.ts";
import type { Stats } from "../config/stats.ts";
import { IDLE, Phase, rankOf, type Scheduled } from "../core/agenda.ts";
import { lateness } from "./backdating.ts";
import type { World } from "../core/world.ts";
import type { AttackUse } from "../damage/hit.ts";
import type { Push } from "../space/pushes.ts";
import type { Body, Placement } from "../units/body.ts";
import { sourceOf, type Attacker } from "../units/source.ts";
import { directionOf, face, livingTarget, type Aim } from "./aim.ts";
import { originAt, originOfSwing } from "./backdating.ts";
import { startCooldown, tellCooldown } from "./cooldowns.ts";
import { describeStats } from "./describe.ts";
import { cancelSwing } from "./ending.ts";
import { scheduleRetry, type StandingOrder } from "./standing-orders.ts";
import { stopFollowingHidden } from "./turning.ts";

/** One use of an attack by a unit. It is on the agenda for its next hit frame. */
export class ActiveSwing implements Scheduled, AttackUse {
  readonly type = "hitFrame";
  dueAt = IDLE;
  readonly rank: number;

  readonly id: number;
  /** That of its `swing` event. */
  readonly seq: number;
  readonly attack: Attack;
  readonly stats: Stats;
  readonly source: Attacker;
  /** How far ahead of everything else its player sees the attacker. */
  readonly aheadMs: number;

  aim: Aim;
  targetPlacement: Placement | undefined;
  angle: number;

  readonly startAt: number;
  hitAt: readonly number[];
  endAt: number;
  /** When its recovery begins. */
  recoversAt: number;
  readonly charge: ChargeTimes | undefined;
  isReleased = false;

  /** Its dash as it is, and as it would be had it begun at `startAt`. */
  dash: Push | undefined;
  dashOnTime: Push | undefined;
  /** Where the attacker died or was removed. */
  fellAt: Point | undefined;
  /** Its hit frames land whatever becomes of the attacker. */
  isCommitted = false;
  /** The hit frames from `nextHit` up to, but not including, `endHit` are still to be dealt on schedule. */
  nextHit = 0;
  endHit = 0;

  constructor(
    world: World,
    use: AttackUse & { readonly source: Attacker },
    order: StandingOrder,
    startAt: number,
    times: SwingTimes,
  ) {
    const { aim, aheadMs } = order;
    const { body } = use.source;
    this.id = ++world.lastId;
    this.seq = world.seq + 1;
    this.rank = rankOf(Phase.hit, this.id);
    this.attack = use.attack;
    this.stats = use.stats;
    this.source = use.source;
    this.aheadMs = aheadMs;
    this.aim = aim;
    this.targetPlacement = aim.target?.placement;
    const direction = directionOf(world, body, aim, originAt(world, body, startAt, aheadMs), startAt);
    // With no aim, a dash goes and a guard stays the way that the unit faces. A full circle has no direction.
    const keepsFacing = use.attack.targets === "self" || body.defence.guards.length > 0;
    this.angle = direction ?? (keepsFacing ? body.facing : 0);
    if (direction !== undefined) face(world, body, direction);
    this.startAt = startAt;
    this.hitAt = times.hitAt;
    this.endAt = times.endAt;
    this.recoversAt = times.hitAt.at(-1)!;
    this.charge = times.charge;
  }

  /** For a beam, how far it reaches from the attacker's centre. */
  get beam(): number | undefined {
    return isBeamAttack(this.stats) ? reachOf(this.source.body.radius, this.stats.range) : undefined;
  }

  /** How full its charge is when it strikes. */
  get chargeAtHit(): number {
    return this.charge ? chargeAt(this.charge, this.hitAt[0]!) : 0;
  }

  /** It has been released, which changes its times. */
  retime({ hitAt, endAt }: HitTimes, recoversAt = hitAt.at(-1)!): void {
    this.hitAt = hitAt;
    this.endAt = endAt;
    this.recoversAt = recoversAt;
    this.isReleased = true;
  }

  /** Whether a hit frame has been dealt by `time`, or is certain to be. */
  hasHitBy(time: number): boolean {
    return this.isCommitted || (this.hitAt[0] ?? Infinity) <= time;
  }

  hasHitsAfter(time: number): boolean {
    return this.nextHit < this.endHit && this.hitAt[this.endHit - 1]! > time;
  }
}

/** Starts a swing that has passed every check. Hit frames that are already past fall due at once. */
export function startSwing(
  world: World,
  body: Body,
  attack: Attack,
  stats: Stats,
  order: StandingOrder,
  startAt: number,
): ActiveSwing {
  const times = swingTimes(stats, startAt, body.attackSpeed * body.haste);
  const swing = (body.swing = new ActiveSwing(
    world,
    { attack, stats, source: sourceOf(body) },
    order,
    startAt,
    times,
  ));
  body.busyUntil = swing.endAt;
  emitSwing(world, swing, order);
  world.writer.swing(body, swing);
  startCooldown(world, swing, times.readyAt);
  for (const part of attack.parts) part.onStart?.(world, swing);
  if (world.hasOwnerToTell(body))
    tellCooldown(world, body, attack.name, {
      at: startAt,
      swing: swing.id,
      ...(stats !== attack && { stats: describeStats(stats) }),
    });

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
  if (swing.attack.channel && hasLostItsOnlyTarget(swing)) {
    cancelSwing(world, swing.source.body, "target-lost");
    scheduleRetry(world, swing.source.body);
  }
}

/** A beam or an arc goes on where it points, but a channel that can act only on a unit has nothing left to do. */
function hasLostItsOnlyTarget({ attack, aim }: ActiveSwing): boolean {
  return !attack.aim.point && aim.target !== undefined && !livingTarget(aim);
}

export function scheduleNextHit(world: World, swing: ActiveSwing): void {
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
  stopFollowingHidden(world, swing, time);
  const { attack, source, aim, targetPlacement, angle } = swing;
  attack.behaviour.resolve(world, {
    use: swing,
    index,
    cause: { source: source.id, attack: attack.name, swing: swing.id, hit: index },
    time,
    impactAt,
    causedBy: flushedBy,
    origin: swing.fellAt ?? originOfSwing(world, swing, time),
    radius: source.body.radius,
    attacker: source.body,
    aim,
    targetPlacement,
    angle,
    charge: swing.chargeAtHit,
  });
}

function emitSwing(world: World, swing: ActiveSwing, { key, asked }: StandingOrder): void {
  const { id, source, attack, aim, angle, startAt, hitAt, endAt, charge } = swing;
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
  const lateMs = asked && lateness(asked, startAt);
  if (lateMs) event.lateMs = lateMs;
  if (key !== undefined) event.key = key;
  if (charge) event.charge = charge;
  if (attack.channel) event.channel = true;
  if (swing.beam !== undefined) event.beam = swing.beam;
  world.emit(event);
}
