import { CombatEngine } from "colyseus-combat";
import { startLog } from "./log-line.ts";
import { attacks, statuses } from "./rules.ts";

/** Park and Miller's generator. The engine's own may change; the script of a fight may not. */
const randomFrom = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

const STEPS_MS = [1000 / 30, 50, 1000 / 30, 16];

/**
 * Units wander in a field of 8 by 6, attack with the attacks named in `using`, die, return, teleport and leave.
 * Each draws the same dice in every step, so a corrected result does not shift the script that follows it.
 */
export function brawl({ seed, ms, units, using, options = {} }) {
  const random = randomFrom(seed * 7919);
  const onError = (error) => {
    throw error;
  };
  const combat = new CombatEngine({ attacks, statuses, seed, onError, ...options });
  const finish = startLog(combat);
  const ids = Array.from({ length: units }, (_, i) => `u${i}`);

  function act(id, i, dtMs) {
    const [roll, a, b, c] = [random(), random(), random(), random()];
    const pick = (items, die) => items[Math.floor(die * items.length)];
    const place = { x: Math.round(b * 80) / 10, y: Math.round(c * 60) / 10 };
    const order = { unit: id, attack: pick(using, a) };
    const target = pick(ids, b);
    const unit = combat.unit(id);
    if (!unit) {
      const kind = ["knight", "knight", "rogue", "giant"][i % 4];
      const body = kind === "giant" ? { radius: 0.9, resist: { fire: 0.5, venom: 1 } } : {};
      if (roll < 0.3)
        combat.spawn({ id, kind, team: `t${i % 2}`, owner: `p${i}`, hp: 60, ...place, ...body });
    } else if (roll < 0.002) combat.remove(id);
    else if (!unit.alive) {
      if (roll < 0.1) combat.revive(id, a < 0.5 ? place : { hp: 30 });
    } else if (roll < 0.006) combat.teleport(id, place);
    else if (roll < 0.01) unit.assign(pick([{ hp: unit.hp - 9 }, { maxHp: 40 + i * 10 }, { hp: 50 }], a));
    else if (roll < 0.018) combat.applyStatus({ target: id, status: pick(Object.keys(statuses), a) });
    else if (roll < 0.021) combat.clearStatus({ target: id, status: pick(Object.keys(statuses), a) });
    else if (roll < 0.025) combat.damage({ target: id, source: target, amount: 45 });
    else if (roll < 0.028) combat.heal({ target: id, amount: 10 });
    else if (roll < 0.036) combat.stop(id);
    else if (roll < 0.046) combat.attack({ ...order, target, repeat: true });
    else if (roll < 0.066) combat.attack({ ...order, target, interrupt: true });
    else if (roll < 0.076) combat.attack({ ...order, point: place });
    else if (roll < 0.12) combat.attack({ ...order, target: combat.nearestEnemy(id, 9)?.id ?? target });
    else {
      // Each walks a square, a side in 900 ms.
      const [dx, dy] = [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ][(Math.floor(combat.now / 900) + i) % 4];
      unit.x += (dx * unit.moveSpeed * dtMs) / 600;
      unit.y += (dy * unit.moveSpeed * dtMs) / 600;
    }
  }

  for (let step = 0; combat.now < ms; step++) {
    const dtMs = STEPS_MS[step % STEPS_MS.length];
    ids.forEach((id, i) => act(id, i, dtMs));
    combat.step(dtMs);
  }
  return finish();
}
