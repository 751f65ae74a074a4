import { EPSILON, distance } from "../shared/geometry.ts";
import type { AttackOrder, AttackResult, Refusal } from "../protocol/messages.ts";
import { Phase, Timer } from "./agenda.ts";
import type { Body } from "./body.ts";
import { hasRoomFor } from "./launch.ts";
import type { Attack } from "./rules.ts";
import { cancelSwing, livingTarget, startSwing, type Aim } from "./swing.ts";
import type { World } from "./world.ts";

/** How often a repeat tries again when nothing tells when it can: out of range, say, or out of mana. */
const POLL_MS = 50;

/** An order that waits for the unit: a repeat, or a client's that came early. */
export interface StandingOrder extends Aim {
  readonly attack: Attack;
  /** It is dropped if the unit will not be ready by then. */
  readonly until: number;
}

const QUEUED = { ok: true, queued: true } as const;

export function refuse(reason: string): Refusal {
  return { ok: false, reason };
}

/** An order that is at most `bufferMs` early is held. */
export function giveOrder(world: World, given: AttackOrder, bufferMs: number): AttackResult {
  const body = world.bodies.get(given.unit);
  if (!body) return refuse("unknown-unit");
  const attack = world.rules.attacks.get(given.attack);
  if (!attack || !canUse(body, attack)) return refuse("unknown-attack");
  if (!body.alive) return refuse("dead");

  const target = given.target === undefined ? undefined : world.bodies.get(given.target);
  const point = given.target === undefined ? given.point : undefined;
  const until = given.repeat ? Infinity : world.now + bufferMs;
  const order: StandingOrder = { attack, target, targetLife: target?.life ?? 0, point, until };

  const interrupts = given.interrupt === true && body.swing?.hasLaterHits === true;
  const busyUntil = interrupts ? 0 : body.busyUntil;
  const wait = readyAt(body, attack, busyUntil);
  if (wait > until) return refuse(whyNotReady(world, body, busyUntil));
  if ((given.target !== undefined && !target) || !isValidAim(world, body, order))
    return refuse("invalid-target");

  if (given.repeat) body.repeat = order;
  const mustWait = wait > world.now || (given.repeat && body.held);
  const result = mustWait ? { ...QUEUED } : trySwing(world, body, order);
  if (!given.repeat && result.ok) body.held = mustWait ? order : undefined;
  if (given.repeat || result.ok) planRetry(world, body, result.ok ? 0 : POLL_MS);
  return given.repeat && !result.ok ? { ...QUEUED } : result;
}

export function stop(world: World, body: Body): void {
  clearOrders(world, body);
  cancelSwing(world, body, "stopped");
}

export function clearOrders(world: World, body: Body): void {
  body.held = body.repeat = undefined;
  if (body.retry) world.agenda.cancel(body.retry);
}

/** Schedules the held order, or else the repeat, for the moment that the unit is ready. */
export function planRetry(world: World, body: Body, minWaitMs = 0): void {
  const order = body.held ?? body.repeat;
  if (!order) return;
  body.retry ??= new Timer(Phase.newSwing, body.serial, () => retry(world, body));
  const ready = Math.min(readyAt(body, order.attack), order.until);
  world.agenda.schedule(body.retry, Math.max(ready, world.now + minWaitMs));
}

function retry(world: World, body: Body): void {
  if (body.repeat?.target && !livingTarget(body.repeat)) body.repeat = undefined;
  const { held } = body;
  const order = held ?? body.repeat;
  if (!order) return;
  if (readyAt(body, order.attack) > world.now) {
    if (world.now >= order.until) body.held = undefined;
    return planRetry(world, body);
  }
  body.held = undefined;
  const swung =
    canUse(body, order.attack) && isValidAim(world, body, order) && trySwing(world, body, order).ok;
  planRetry(world, body, swung || held ? 0 : POLL_MS);
}

/** The checks that are left once the unit is ready and the aim is valid; then the swing. */
function trySwing(world: World, body: Body, order: StandingOrder): AttackResult {
  const { attack, target, point } = order;
  const stats = world.hooks.stats(body, attack);
  if (target) {
    const from = world.positionOf(body);
    const to = world.positionOf(target);
    if (distance(from, to) - body.radius - target.radius > stats.range + EPSILON)
      return refuse("out-of-range");
    const isLob = attack.kind === "ranged" && attack.projectile.motion === "lob";
    if (!isLob && world.hooks.isBlocked(from, to)) return refuse("blocked");
  }
  if (attack.kind === "ranged" && !hasRoomFor(world, attack)) return refuse("limit");
  const reason = world.hooks.refusal(body, attack, target, point);
  if (reason !== undefined) return refuse(reason);

  cancelSwing(world, body, "interrupted");
  return { ok: true, id: startSwing(world, body, attack, stats, order).id };
}

function canUse(body: Body, attack: Attack): boolean {
  return body.unit.attacks?.includes(attack.name) ?? true;
}

function readyAt(body: Body, attack: Attack, busyUntil = body.busyUntil): number {
  return Math.max(body.stunnedUntil, busyUntil, Math.ceil(body.unit.readyAt?.get(attack.name) || 0));
}

function whyNotReady(world: World, body: Body, busyUntil: number): string {
  if (body.stunnedUntil > world.now) return "stunned";
  return busyUntil > world.now ? "busy" : "cooldown";
}

function isValidAim(world: World, body: Body, order: StandingOrder): boolean {
  const { attack, target, point } = order;
  const motion = attack.kind === "ranged" ? attack.projectile.motion : undefined;
  if (target) {
    if (!livingTarget(order) || (target === body && motion === "straight")) return false;
    return world.hooks.canStrike(attack.targets, body, body.unit.team, target);
  }
  if (attack.kind === "ranged") return point !== undefined && motion !== "homing";
  return attack.arcDegrees === 360 || (point !== undefined && attack.arcDegrees !== undefined);
}
