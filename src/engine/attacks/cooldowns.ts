import type { CooldownNotice } from "../../protocol/notices.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { describeStats } from "./describe.ts";
import type { ActiveSwing } from "./swing.ts";

export function cooldownUntil(body: Body, attack: Attack): number {
  return body.cooldowns?.get(attack.name)?.readyAt ?? 0;
}

/** The cooldown that a swing begins with. */
export function startCooldown(world: World, swing: ActiveSwing, readyAt: number): void {
  const {
    source: { body },
    attack,
    startAt,
    id,
    stats,
  } = swing;
  const cooldown = { readyAt, durationMs: readyAt - startAt };
  (body.cooldowns ??= new Map()).set(attack.name, cooldown);
  world.writer.cooldown(body, attack.name, readyAt);
  if (!world.hasOwnerToTell(body)) return;
  const notice = { ...cooldownNotice(world, body, attack.name), at: startAt, swing: id };
  world.host!.notify(body.owner, stats === attack ? notice : { ...notice, stats: describeStats(stats) });
}

/** Moves the end of a cooldown. One that is cut short is over from now on, so no order is backdated into it. */
export function moveCooldown(world: World, body: Body, attack: string, readyAt: number): void {
  const old = body.cooldowns?.get(attack) ?? { readyAt: 0, durationMs: 0 };
  const end = Math.max(readyAt, Math.min(old.readyAt, world.now));
  const isRunning = old.readyAt > world.now;
  const durationMs = isRunning ? end - (old.readyAt - old.durationMs) : Math.max(end - world.now, 0);
  (body.cooldowns ??= new Map()).set(attack, { readyAt: end, durationMs });
  if (world.hasOwnerToTell(body)) world.host!.notify(body.owner, cooldownNotice(world, body, attack));
}

/** All that a new owner, or a new subscription, must be told of a unit. */
export function cooldownNotices(world: World, body: Body): CooldownNotice[] {
  return [...(body.cooldowns?.keys() ?? [])].map((attack) => cooldownNotice(world, body, attack));
}

function cooldownNotice(world: World, body: Body, attack: string): CooldownNotice {
  return {
    type: "cooldown",
    unit: body.id,
    at: world.now,
    after: world.seq,
    attack,
    ...body.cooldowns!.get(attack)!,
  };
}
