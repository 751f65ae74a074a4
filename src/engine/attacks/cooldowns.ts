import type { CooldownNotice } from "../../protocol/notices.ts";
import { canFireAt, fullMagazine, type Magazine } from "../../shared/ammo.ts";
import type { CooldownState } from "../../shared/cooldown.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import type { ActiveSwing } from "./swing.ts";

export function cooldownUntil(body: Body, attack: Attack): number {
  return body.cooldowns?.get(attack.name)?.readyAt ?? 0;
}

/** Undefined for an attack with no `ammo`. */
export function magazineOf(body: Body, { name, ammo }: Attack): Magazine | undefined {
  return ammo && (body.cooldowns?.get(name)?.magazine ?? fullMagazine(ammo));
}

export function setMagazine(body: Body, attack: Attack, magazine: Magazine): void {
  update(body, attack.name, { magazine });
}

/** The cooldown that a swing begins with. Its owner is told once the swing's parts have had their say. */
export function startCooldown(
  world: World,
  { source: { body }, attack, startAt }: ActiveSwing,
  readyAt: number,
): void {
  update(body, attack.name, { readyAt, durationMs: readyAt - startAt });
  world.writer.cooldown(body, attack.name, readyAt);
}

/** Moves the end of a cooldown. One that is cut short is over from now on, so no order is backdated into it. */
export function moveCooldown(world: World, body: Body, attack: string, readyAt: number): void {
  const old = body.cooldowns?.get(attack) ?? UNUSED;
  const end = Math.max(readyAt, Math.min(old.readyAt, world.now));
  const startAt = old.readyAt > world.now ? old.readyAt - old.durationMs : world.now;
  update(body, attack, { readyAt: end, durationMs: Math.max(end - startAt, 0) });
  tellCooldown(world, body, attack);
}

/** The game's own say: the attack is ready in `ms`, even if it was waiting for a reload. */
export function setCooldown(world: World, body: Body, attack: Attack, ms: number): void {
  const readyAt = world.now + ms;
  const magazine = magazineOf(body, attack);
  update(body, attack.name, { readyAt, durationMs: ms });
  if (magazine && canFireAt(attack.ammo!, magazine) > readyAt)
    setMagazine(body, attack, { ...magazine, reloadedAt: readyAt });
  world.writer.cooldown(body, attack.name, readyAt);
  tellCooldown(world, body, attack.name);
}

export function tellCooldown(world: World, body: Body, attack: string, more?: Partial<CooldownNotice>): void {
  if (world.hasOwnerToTell(body))
    world.host!.notify(body.owner, { ...cooldownNotice(world, body, attack), ...more });
}

/** All that a new owner, or a new subscription, must be told of a unit. */
export function cooldownNotices(world: World, body: Body): CooldownNotice[] {
  return [...(body.cooldowns?.keys() ?? [])].map((attack) => cooldownNotice(world, body, attack));
}

const UNUSED: CooldownState = { readyAt: 0, durationMs: 0 };

function update(body: Body, attack: string, change: Partial<CooldownState>): void {
  const cooldowns = (body.cooldowns ??= new Map<string, CooldownState>());
  const old = cooldowns.get(attack) ?? UNUSED;
  const { readyAt = old.readyAt, durationMs = old.durationMs, magazine = old.magazine } = change;
  cooldowns.set(attack, magazine ? { readyAt, durationMs, magazine } : { readyAt, durationMs });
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
