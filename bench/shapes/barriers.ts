import { CombatEngine } from "colyseus-combat";
import { spawnCrowd, walk } from "./crowd.ts";

const TICK_MS = 50;
const FLIGHT_TICKS = 20;

/**
 * Keeps about `count` straight shots in flight among as many walking units, a tenth as many barriers and a tenth as many
 * traps. More of them mean more ground, as in the other shapes.
 */
export function shotsAmongZones(count: number): () => void {
  const placed = { kind: "cast", range: 5, windupMs: 0, cooldownMs: 0 } as const;
  const lasting = { radius: 2, durationMs: 1e9 };
  const combat = new CombatEngine({
    attacks: {
      shot: {
        kind: "ranged",
        damage: 0,
        range: 20,
        windupMs: 0,
        cooldownMs: 0,
        projectile: { motion: "straight", speed: 20 },
      },
      barrier: { ...placed, zone: { ...lasting, blocksProjectiles: true } },
      trap: { ...placed, zone: { ...lasting, trigger: "enter", damage: 0 } },
    },
  });
  const units = spawnCrowd(combat, count, () => ({}));
  units.forEach(({ id }, i) => {
    if (i % 10 < 2) combat.attack({ unit: id, attack: i % 10 === 0 ? "barrier" : "trap", angle: i });
  });

  let [ticks, shots] = [0, 0];
  const tick = () => {
    ticks++;
    units.forEach((unit, i) => walk(unit, i, ticks));
    const wanted = Math.min(count - combat.state.projectiles.size, (2 * count) / FLIGHT_TICKS);
    for (let i = 0; i < wanted; i++)
      combat.attack({ unit: units[shots % count]!.id, attack: "shot", angle: shots++ });
    combat.step(TICK_MS);
  };
  for (let i = 0; i < 2 * FLIGHT_TICKS; i++) tick();
  return tick;
}
