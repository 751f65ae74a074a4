import type { AttackDefinition, Movement, Point } from "colyseus-combat";
import { attacks as skirmishAttacks, type StatusName } from "../skirmish/attacks.ts";
import { clamp } from "../skirmish/geometry.ts";
import { strideOf } from "../skirmish/movement.ts";

export const GROUND = { x: 0, y: 0, width: 14, height: 9 };

/** In the order of the buttons. The windups are long, so that each blow can be seen coming and answered. */
export const attacks = {
  cleave: {
    kind: "melee",
    damage: 20,
    range: 1.8,
    arcDegrees: 110,
    windupMs: 800,
    recoveryMs: 400,
    cooldownMs: 1400,
  },
  parry: { ...skirmishAttacks.parry, cooldownMs: 1000 },
  dart: {
    kind: "ranged",
    damage: 15,
    range: 14,
    windupMs: 600,
    recoveryMs: 200,
    cooldownMs: 2000,
    projectile: { motion: "straight", speed: 9, radius: 0.1 },
  },
  roll: { ...skirmishAttacks.roll, cooldownMs: 1000 },
} as const satisfies Record<string, AttackDefinition<StatusName>>;

export type AttackName = keyof typeof attacks;

export const ATTACK_NAMES = Object.keys(attacks) as AttackName[];

export const movement: Movement<Point> = {
  step(unit, heading, { dt, moveSpeed, push }) {
    const stride = strideOf(heading, moveSpeed * dt);
    unit.x = clamp(unit.x + heading.x * stride + push.x, unit.radius, GROUND.width - unit.radius);
    unit.y = clamp(unit.y + heading.y * stride + push.y, unit.radius, GROUND.height - unit.radius);
  },
};

export function homeOf(team: string): Point {
  return { x: team === "blue" ? 4 : GROUND.width - 4, y: GROUND.height / 2 };
}
