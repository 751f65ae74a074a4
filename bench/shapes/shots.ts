import { CombatEngine, type Unit } from "colyseus-combat";
import { DAMAGE, HP, RANGE, TICK_MS, TICKS_A_SECOND } from "../tick/workload.ts";
import { spawnCrowd, walk, type Layout, type Shape } from "./crowd.ts";

/**
 * Each unit walks, and fires a straight shot a second. `scale` multiplies speeds and ranges. With `isBackdated` it
 * fires hitscan instead, by orders that are 100 to 300 ms old.
 */
function firefight(
  count: number,
  layout: Layout,
  { speed = 40, scale = 1, stride = 0.15, isBackdated = false } = {},
) {
  const projectile = isBackdated
    ? ({ motion: "instant" } as const)
    : ({ motion: "straight", speed: speed * scale } as const);
  const combat = new CombatEngine({
    attacks: {
      shot: {
        kind: "ranged",
        damage: DAMAGE,
        range: RANGE * scale,
        windupMs: 10,
        cooldownMs: 500,
        projectile,
      },
    },
    maxBackdateMs: isBackdated ? 300 : 0,
    limits: { units: 100_000, handlerEvents: 100_000 },
  });
  const units = spawnCrowd(combat, count, layout);
  let ticks = 0;
  const tick = () => {
    ticks++;
    units.forEach((unit, i) => {
      walk(unit, i, ticks, stride * scale);
      if ((i + ticks) % TICKS_A_SECOND !== 0) return;
      const point = { x: unit.x + Math.cos(i + ticks), y: unit.y + Math.sin(i + ticks) };
      const order = { unit: unit.id, attack: "shot", point } as const;
      combat.attack(isBackdated ? { ...order, at: combat.now - 100 - ((i * ticks) % 201) } : order);
    });
    combat.step(TICK_MS);
  };
  // From here on, shots land as fast as they are fired.
  for (let i = 0; i < TICKS_A_SECOND; i++) tick();
  return { combat, units, tick };
}

function shooting(layout: Layout, options?: Parameters<typeof firefight>[2]): Shape {
  return (count) => firefight(count, layout, options).tick;
}

export const straightShots = shooting(() => ({}));
export const backdatedHitscan = shooting(() => ({}), { isBackdated: true });

const PIXELS = 32;

export const SHOOTING: Record<string, Shape> = {
  "units of one size": straightShots,
  "60% of radius 0.2, 40% of radius 1": shooting(({ i }) => ({ radius: i % 5 < 3 ? 0.2 : 1 })),
  "radius 0, standing, in pixels": shooting(({ x, y }) => ({ x: x * PIXELS, y: y * PIXELS, radius: 0 }), {
    scale: PIXELS,
    stride: 0,
  }),
  "one in 100 of radius 20": shooting(({ i }) => ({ radius: i % 100 ? 0.5 : 20 })),
  "four clusters far apart": shooting(({ i, x, y }) => ({ x: x / 2 + (i % 4) * 2 ** 20, y: y / 2 })),
  "a line of units": shooting(({ i }) => ({ x: 3 * i, y: 0 })),
  "speed 10,000": shooting(() => ({}), { speed: 10_000 }),
};

/** A tick of a firefight in which `change` is done to every other unit: by a handler in mid-step, or before it. */
function changing(change: (combat: CombatEngine<"shot">, unit: Unit) => void, isInHandler: boolean): Shape {
  return (count) => {
    const { combat, units, tick } = firefight(count, () => ({}));
    const changed = units.filter((_, i) => i % 2);
    let isDue = false;
    const changeAll = () => {
      if (isDue) for (const unit of changed) change(combat, unit);
      isDue = false;
    };
    combat.on("launch", changeAll);
    return () => {
      isDue = true;
      if (!isInHandler) changeAll();
      tick();
      if (isDue) throw new Error("No handler ran.");
    };
  };
}

/** The newcomer takes the place of the last one, so that the crowd does not grow. */
function spawnBeside(combat: CombatEngine<"shot">, { id, x, y }: Unit): void {
  combat.remove(`${id}'s`);
  combat.spawn({ id: `${id}'s`, hp: HP, x: x + 3, y });
}

export const spawnsInHandler = changing(spawnBeside, true);
export const spawnsBeforeStep = changing(spawnBeside, false);

export const HANDLERS: Record<string, Shape> = {
  spawns: spawnsInHandler,
  teleports: changing((combat, { id, x, y }) => combat.teleport(id, { x: y, y: x }), true),
  "changes of radius": changing((_, unit) => (unit.radius = 1.1 - unit.radius), true),
};
