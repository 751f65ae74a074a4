import type { CombatView } from "colyseus-combat/client";
import { distance } from "./drills.ts";
import { ATTACKS, type AttackName } from "./yard.ts";

/** One swing of "me" as a screen showed it. Frames are counted, and clocks are in ms. */
export interface SeenSwing {
  readonly startFrame: number;
  readonly startClock: number;
  hitClock?: number;
}

/** Watches the attacks of "me" on one screen, frame by frame. It hears no events. */
export class Screen {
  frame = 0;
  /** By id, in the order of their appearance. */
  readonly swings = new Map<number, SeenSwing>();
  /** The drops of the target's HP that fell in the frame of a blow. */
  dropsWithBlow = 0;
  /** The swing that reached its hit frame in the latest frame. */
  struck: SeenSwing | undefined;
  readonly #landedShots = new Set<number>();
  #hp: number | undefined;

  look({ units, projectiles }: CombatView, clock: number): void {
    this.frame++;
    this.struck = undefined;
    const [swing, target] = [units.get("me")?.swing, units.get("target")];
    if (!target) return;

    let blows = 0;
    if (swing) {
      const seen = this.swings.get(swing.id) ?? { startFrame: this.frame, startClock: clock };
      this.swings.set(swing.id, seen);
      if (seen.hitClock === undefined && swing.elapsedMs >= swing.hitMs[0]!) {
        seen.hitClock = clock;
        this.struck = seen;
        if (ATTACKS[swing.attack as AttackName].kind === "melee") blows++;
      }
    }
    for (const shot of projectiles.values()) {
      if (this.#landedShots.has(shot.id) || distance(shot, target) > target.radius + 1e-9) continue;
      this.#landedShots.add(shot.id);
      blows++;
    }
    // Every hit takes 1 HP.
    this.dropsWithBlow += Math.min(blows, (this.#hp ?? target.hp) - target.hp);
    this.#hp = target.hp;
  }
}
