import { z } from "zod";
import type { ReloadEvent } from "../../protocol/events.ts";
import { canFireAt, spendRound, startReload } from "../../shared/ammo.ts";
import type { Writable } from "../../shared/writable.ts";
import { magazineOf, setMagazine, tellCooldown } from "../attacks/cooldowns.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { wholeMs } from "../validate.ts";
import type { Part } from "./part.ts";

export const ammoFormat = z.strictObject({
  size: z.int().min(1),
  reloadMs: wholeMs,
  reload: z.enum(["all", "each"]).default("all"),
});

/** Each swing spends a round. `shared/ammo.ts` has the arithmetic. */
export const ammoPart: Part = {
  isIn: ({ ammo }) => ammo !== undefined,
  describe: ({ ammo }) => ({ ammo }),

  onStart(world, { attack, source: { body }, startAt }) {
    const rule = attack.ammo!;
    const magazine = spendRound(rule, magazineOf(body, attack)!, startAt);
    setMagazine(body, attack, magazine);
    if (rule.reload === "all" && magazine.rounds === 0) emitReload(world, body, attack, startAt, undefined);
  },
};

/** Starts a reload at `time`, or as soon after as its last round was fired. False if there is nothing to reload. */
export function reload(
  world: World,
  body: Body,
  attack: Attack,
  time: number,
  key: number | undefined,
): boolean {
  const before = magazineOf(body, attack);
  if (!before) return false;
  const startAt = Math.min(Math.max(time, canFireAt(attack.ammo!, before)), world.now);
  const magazine = startReload(attack.ammo!, before, startAt);
  if (!magazine) return false;
  setMagazine(body, attack, magazine);
  emitReload(world, body, attack, startAt, key);
  tellCooldown(world, body, attack.name, { at: startAt });
  return true;
}

function emitReload(
  world: World,
  body: Body,
  attack: Attack,
  startAt: number,
  key: number | undefined,
): void {
  const endAt = startAt + attack.ammo!.reloadMs;
  const event: Writable<ReloadEvent> = {
    type: "reload",
    seq: 0,
    at: 0,
    unit: body.id,
    attack: attack.name,
    endAt,
  };
  if (startAt < world.now) event.startAt = startAt;
  if (key !== undefined) event.key = key;
  world.emit(event);
}
