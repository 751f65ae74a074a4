import {
  canFireAt,
  fullMagazine,
  magazineAt,
  spendRound,
  startReload,
  type AmmoRule,
  type Magazine,
} from "./ammo.ts";
import type { Moment, Surroundings } from "./moment.ts";
import type { AttackRules } from "./rules.ts";
import type { CooldownState, Fighter, Swing } from "./state.ts";

/** When a unit can next use an attack. */
export interface Cooldown {
  /** The combat time at which the cooldown ends, or the reload that it waits for. */
  readonly readyAt: number;
  /** The whole length of that wait, for drawing a ring. */
  readonly durationMs: number;
  /** The rounds or charges that are left, if the attack has `ammo`. */
  readonly ammo?: number;
}

/** `state` is undefined for an attack that the unit has not used. */
export function cooldownAt(
  attack: { readonly cooldownMs: number; readonly ammo?: AmmoRule },
  state: CooldownState | undefined,
  time: number,
): Cooldown {
  const { readyAt, durationMs } = state ?? { readyAt: 0, durationMs: attack.cooldownMs };
  const rule = attack.ammo;
  if (!rule) return { readyAt, durationMs };
  const magazine = magazineAt(rule, state?.magazine ?? fullMagazine(rule), time);
  const loadedAt = canFireAt(rule, magazine);
  const ammo = magazine.rounds;
  if (loadedAt <= Math.max(readyAt, time)) return { readyAt, durationMs, ammo };
  return { readyAt: loadedAt, durationMs: rule.reloadMs, ammo };
}

const UNUSED: CooldownState = { readyAt: 0, durationMs: 0 };

export function cooldownOf({ cooldowns }: Fighter, attack: string): CooldownState {
  return cooldowns?.get(attack) ?? UNUSED;
}

/** The cooldown of an attack that the unit has no record for: that of its group, if the group has been used. */
export function groupCooldownOf(
  { sharedReadyAt }: Pick<Fighter, "sharedReadyAt">,
  { sharedCooldown }: Pick<AttackRules, "sharedCooldown">,
): CooldownState | undefined {
  const held = sharedCooldown && sharedReadyAt.find(([group]) => group === sharedCooldown.group);
  return held && { readyAt: held[1], durationMs: sharedCooldown.ms };
}

/** The cooldown that holds for an attack: its own record, or else its group's. */
export function currentCooldownOf(fighter: Fighter, attack: AttackRules): CooldownState | undefined {
  return fighter.cooldowns?.get(attack.name) ?? groupCooldownOf(fighter, attack);
}

export function readyAtOf(fighter: Fighter, attack: AttackRules): number {
  return currentCooldownOf(fighter, attack)?.readyAt ?? 0;
}

/** Only for an attack with `ammo`. */
export function magazineOf(fighter: Fighter, { name, ammo }: AttackRules): Magazine {
  return cooldownOf(fighter, name).magazine ?? fullMagazine(ammo!);
}

/** Starts the cooldown of a new swing and that of its group, and spends its round. */
export function startCooldown(moment: Moment, swing: Swing, ownReadyAt: number, around: Surroundings): void {
  const { attack, startAt: at } = swing;
  const { name, ammo, sharedCooldown } = attack;
  const readyAt = Math.max(ownReadyAt, at + (sharedCooldown?.ms ?? 0));
  const magazine = ammo && spendRound(ammo, magazineOf(moment.fighter, attack), at);
  if (ammo?.reload === "all" && magazine!.rounds === 0)
    moment.outputs.push({ type: "reloading", attack, at, key: undefined });
  const state = update(moment.fighter, name, { readyAt, durationMs: readyAt - at, magazine });
  moment.outputs.push({ type: "cooldown", attack: name, state, at, swing });
  if (sharedCooldown) holdGroup(moment, swing, around);
}

function holdGroup({ fighter, outputs }: Moment, swing: Swing, around: Surroundings): void {
  const { attack, startAt: at } = swing;
  const { group, ms } = attack.sharedCooldown!;
  fighter.sharedReadyAt = [...fighter.sharedReadyAt.filter(([other]) => other !== group), [group, at + ms]];
  for (const { name, sharedCooldown } of around.attacks()) {
    if (sharedCooldown?.group !== group || cooldownOf(fighter, name).readyAt >= at + ms) continue;
    const state = update(fighter, name, { readyAt: at + ms, durationMs: ms });
    outputs.push({ type: "cooldown", attack: name, state, at, swing });
  }
}

/** Moves the end of a cooldown. A running cooldown never ends before now, so that no order can be backdated into it. */
export function moveCooldown({ fighter, now, outputs }: Moment, attack: string, readyAt: number): void {
  const old = cooldownOf(fighter, attack);
  const end = Math.max(readyAt, Math.min(old.readyAt, now));
  const startAt = old.readyAt > now ? old.readyAt - old.durationMs : now;
  const state = update(fighter, attack, { readyAt: end, durationMs: Math.max(end - startAt, 0) });
  outputs.push({ type: "cooldown", attack, state, at: now });
}

/** The attack is ready in `ms`, even if it was waiting for a reload. */
export function setCooldown({ fighter, now, outputs }: Moment, attack: AttackRules, ms: number): void {
  const readyAt = now + ms;
  let magazine: Magazine | undefined;
  if (attack.ammo && canFireAt(attack.ammo, magazineOf(fighter, attack)) > readyAt)
    magazine = { ...magazineOf(fighter, attack), reloadedAt: readyAt };
  const state = update(fighter, attack.name, { readyAt, durationMs: ms, magazine });
  outputs.push({ type: "cooldown", attack: attack.name, state, at: now });
}

/** Starts a reload at `time`, or when its last round was fired if that is later. False if there is nothing to reload. */
export function reload(moment: Moment, attack: AttackRules, time: number, key: number | undefined): boolean {
  const { fighter, now, outputs } = moment;
  if (!attack.ammo) return false;
  const before = magazineOf(fighter, attack);
  const at = Math.min(Math.max(time, canFireAt(attack.ammo, before)), now);
  const magazine = startReload(attack.ammo, before, at);
  if (!magazine) return false;
  const state = update(fighter, attack.name, { magazine });
  outputs.push(
    { type: "reloading", attack, at, key },
    { type: "cooldown", attack: attack.name, state, at, key },
  );
  return true;
}

function update(fighter: Fighter, attack: string, change: Partial<CooldownState>): CooldownState {
  const old = cooldownOf(fighter, attack);
  const { readyAt = old.readyAt, durationMs = old.durationMs, magazine = old.magazine } = change;
  const state = magazine ? { readyAt, durationMs, magazine } : { readyAt, durationMs };
  (fighter.cooldowns ??= new Map<string, CooldownState>()).set(attack, state);
  return state;
}
