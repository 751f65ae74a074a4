import { MapSchema } from "@colyseus/schema";
import type { SwingEvent } from "../protocol/events.ts";
import type { Writable } from "../shared/writable.ts";
import { angleTo, type Point } from "../shared/geometry.ts";
import { roundAngle, roundPoint } from "../protocol/precision.ts";
import { setEntry } from "../schema/maps.ts";
import { Swing as SyncedSwing } from "../schema/swing.ts";
import { Phase, Task } from "./agenda.ts";
import { attackerOf, type Attacker, type Body } from "./body.ts";
import { launch } from "./launch.ts";
import { dealMeleeHit } from "./melee.ts";
import { policyOf } from "./policies.ts";
import type { Attack, Stats } from "./rules.ts";
import { MAX_SIZE } from "./validate.ts";
import type { World } from "./world.ts";

/** What a swing is aimed at: one life of a unit, or a point, or nothing for a full circle. */
export interface Aim {
  readonly target: Body | undefined;
  readonly targetLife: number;
  readonly point: Point | undefined;
}

/** The target, if it is still the life that was aimed at. */
export function livingTarget({ target, targetLife }: Aim): Body | undefined {
  return target?.alive && target.life === targetLife ? target : undefined;
}

/** One use of an attack. It is on the agenda for its next hit frame. */
export class Swing extends Task {
  readonly id: number;
  readonly attack: Attack;
  readonly stats: Stats;
  readonly source: Attacker;
  readonly aim: Aim;
  /** Where its aim was when it started. */
  readonly aimedAt: Point;
  readonly angle: number;
  readonly hitAt: readonly number[];
  /** Where the attacker died or was removed. */
  fellAt: Point | undefined;
  readonly #world: World;
  /** The hit frames from `#next` up to `#end` are still to be dealt on schedule. */
  #next = 0;
  #end = 0;

  constructor(world: World, body: Body, attack: Attack, stats: Stats, aim: Aim) {
    super(Phase.hit, ++world.lastId);
    this.#world = world;
    this.id = world.lastId;
    this.attack = attack;
    this.stats = stats;
    this.source = attackerOf(body);
    this.aim = aim;
    const origin = world.positionOf(body);
    this.aimedAt = aim.target ? world.positionOf(aim.target) : (aim.point ?? origin);
    this.angle = angleTo(origin, this.aimedAt);
    this.hitAt = stats.windupMs.map((windupMs) => world.now + hastened(body, windupMs));
  }

  /** Where its hits come from. */
  get origin(): Point {
    return this.fellAt ?? this.#world.positionOf(this.source.body);
  }

  scheduleHits(): void {
    this.#end = this.hitAt.length;
    this.#world.agenda.schedule(this, this.hitAt[0]!);
  }

  run(): void {
    const hit = this.#next++;
    if (this.#next < this.#end) this.#world.agenda.schedule(this, this.hitAt[this.#next]!);
    if (this.attack.kind === "melee") dealMeleeHit(this.#world, this, hit, this.#world.now, false);
    else launch(this.#world, this, this.attack, hit);
  }

  get hasLaterHits(): boolean {
    return this.#next < this.#end && this.hitAt[this.#end - 1]! > this.#world.now;
  }

  /** Takes the hit frames after this ms off the schedule. One that is due in this ms survives anything. */
  withdrawLaterHits(): number[] {
    const withdrawn = [];
    while (this.hasLaterHits) withdrawn.unshift(--this.#end);
    if (this.#next === this.#end) this.#world.agenda.cancel(this);
    return withdrawn;
  }
}

/** Starts a swing that has passed every check. */
export function startSwing(world: World, body: Body, attack: Attack, stats: Stats, aim: Aim): Swing {
  const { now } = world;
  const swing = (body.swing = new Swing(world, body, attack, stats, aim));
  body.busyUntil = Math.max(swing.hitAt.at(-1)! + hastened(body, attack.recoveryMs), now + 1);
  setEntry((body.unit.readyAt ??= new MapSchema()), attack.name, now + hastened(body, stats.cooldownMs));
  announce(world, body, swing);

  if (policyOf(world, attack) === "immediate") {
    swing.hitAt.forEach((impactAt, hit) => dealMeleeHit(world, swing, hit, impactAt, false));
  } else {
    swing.scheduleHits();
  }
  return swing;
}

/** Cancels the hits not yet dealt, which frees the unit. A swing that has none runs out its recovery. */
export function cancelSwing(world: World, body: Body, reason: string): void {
  const { swing } = body;
  if (!swing || swing.withdrawLaterHits().length === 0) return;
  endSwing(world, body);
  world.emit({ type: "cancel", seq: 0, at: 0, swing: swing.id, unit: body.id, reason });
}

/** The unit stops swinging, whatever becomes of the hits. */
export function endSwing(world: World, body: Body): void {
  const synced = body.unit.swing;
  if (synced) synced.durationMs = Math.min(synced.durationMs, world.now - synced.at);
  body.swing = undefined;
  body.busyUntil = 0;
}

function hastened(body: Body, durationMs: number): number {
  return Math.min(Math.round(durationMs / (body.attackSpeed * body.haste)), MAX_SIZE);
}

function announce(world: World, body: Body, { id, attack, aim, angle, hitAt }: Swing): void {
  const event: Writable<SwingEvent> = {
    type: "swing",
    seq: 0,
    at: 0,
    id,
    unit: body.id,
    attack: attack.name,
    kind: attack.kind,
    angle: roundAngle(angle),
    hitAt: [...hitAt],
    endAt: body.busyUntil,
  };
  if (aim.target) event.target = aim.target.id;
  else if (aim.point) event.point = roundPoint(aim.point);
  world.emit(event);

  const synced = (body.unit.swing ??= new SyncedSwing());
  synced.id = id;
  synced.attack = attack.name;
  synced.kind = attack.kind;
  synced.at = event.at;
  synced.durationMs = event.endAt - event.at;
  synced.angle = event.angle;
  synced.target = event.target ?? "";
  const hitMs = hitAt.map((time) => time - event.at);
  if (hitMs.join() !== body.syncedHitMs) {
    body.syncedHitMs = hitMs.join();
    synced.hitMs.clear();
    synced.hitMs.push(...hitMs);
  }
}
