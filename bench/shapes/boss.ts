import { CombatEngine } from "colyseus-combat";
import { DAMAGE, TICK_MS, TICKS_A_SECOND } from "../tick/workload.ts";

const RING_RADIUS = 15;

/** Archers in a ring each shoot one boss once a second, and every arrow knocks it back. The work is one second. */
export function archersAtBoss(count: number, motion: "homing" | "straight"): () => void {
  const combat = new CombatEngine({
    attacks: {
      arrow: {
        kind: "ranged",
        damage: DAMAGE,
        range: 2 * RING_RADIUS,
        windupMs: 0,
        cooldownMs: 1000,
        knockback: { distance: 0.01, durationMs: 300 },
        projectile: { motion, speed: 20 },
      },
    },
  });
  const boss = combat.spawn({ id: "boss", hp: 2 ** 30, x: 0, y: 0, radius: 3 });
  for (let i = 0; i < count; i++) {
    const [x, y] = [RING_RADIUS * Math.cos(i), RING_RADIUS * Math.sin(i)];
    const { id } = combat.spawn({ hp: 1, x, y, team: "archers" });
    // Their first shots are spread over a second, so that arrows arrive in every ms.
    combat.setCooldown(id, "arrow", (1000 * i) / count);
    combat.attack({ unit: id, attack: "arrow", target: boss.id, repeat: true });
  }
  return () => {
    for (let tick = 0; tick < TICKS_A_SECOND; tick++) combat.step(TICK_MS);
    boss.hp = boss.maxHp;
  };
}
