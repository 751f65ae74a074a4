import type { Combat, Point, Unit } from "colyseus-combat";
import { attacks, type AttackName, type statuses } from "./arena-rules.ts";

export const BOTS = [
  { name: "Anvil", team: "blue", kind: "knight", attack: "slash" },
  { name: "Heron", team: "blue", kind: "archer", attack: "arrow" },
  { name: "Frost", team: "blue", kind: "mage", attack: "bolt" },
  { name: "Cinder", team: "red", kind: "bomber", attack: "bomb" },
  { name: "Cleaver", team: "red", kind: "knight", attack: "slash" },
  { name: "Thorn", team: "red", kind: "archer", attack: "arrow" },
  { name: "Sleet", team: "red", kind: "mage", attack: "bolt" },
] as const;

/** Attacks the nearest enemy whenever it can. Returns where to walk to bring that enemy within range. */
export function playBot(combat: Combat<AttackName, keyof typeof statuses>, bot: Unit): Point | undefined {
  const enemy = bot.alive ? combat.nearestEnemy(bot.id, Infinity) : undefined;
  if (!enemy) return undefined;
  const attack = bot.attacks![0] as AttackName;
  combat.attack({ unit: bot.id, attack, target: enemy.id });

  const crowding = combat.unitsWithin(bot, 1.2).find((unit) => unit !== bot && unit.team === bot.team);
  if (crowding) {
    const away = between(crowding, bot);
    return { x: away.x * 0.5, y: away.y * 0.5 };
  }

  const { x, y, distance } = between(bot, enemy);
  if (distance > attacks[attack].range * 0.6 + bot.radius + enemy.radius) return { x: x * 0.7, y: y * 0.7 };
  // Close enough: circle, and turn about now and then.
  const pace = 0.35 * Math.sin(combat.now / 900 + bot.id.length);
  return { x: -y * pace, y: x * pace };
}

/** The direction from one point to another, of length 1, and how far it is. */
function between(from: Point, to: Point): Point & { distance: number } {
  const distance = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / distance, y: (to.y - from.y) / distance, distance };
}
