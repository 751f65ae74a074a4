// All of this is read from the view, so it includes the orders that the server has not answered yet.
import type { UnitView } from "colyseus-combat/client";
import { attacks, type AttackName } from "../../../rooms/skirmish/attacks.ts";

/** The longest that a press waits for its cooldown, and for another swing to end. Any later, it would be a surprise. */
const COOLDOWN_PATIENCE_MS = 300;
const SWING_PATIENCE_MS = 1000;

export function coolingMs({ cooldowns }: UnitView, attack: AttackName, time: number): number {
  return Math.max(0, (cooldowns.get(attack)?.readyAt ?? 0) - time);
}

/** How long the present swing still keeps this attack from starting. */
export function busyMs({ swing }: UnitView, attack: AttackName): number {
  if (!swing || attack === "roll") return 0;
  const freeAtMs = attacks[attack].cancelsRecovery ? (swing.hitMs.at(-1) ?? 0) : swing.durationMs;
  return freeAtMs - swing.elapsedMs;
}

/** Why a press of this attack is not worth waiting for, in words for the player. */
export function whyNot(me: UnitView, attack: AttackName, time: number): string | undefined {
  if (!me.alive) return "You fell";
  if (me.statuses.has("staggered")) return "Staggered";
  if (coolingMs(me, attack, time) > COOLDOWN_PATIENCE_MS)
    return attacks[attack].ammo ? "Reloading" : `Your ${attack} is not ready`;
  return busyMs(me, attack) > SWING_PATIENCE_MS ? `Let go of the ${me.swing!.attack} first` : undefined;
}
