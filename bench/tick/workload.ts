import type { Room } from "@colyseus/core";
import { seededRandom } from "../../test/support/random.ts";

export const TICK_MS = 50;
export const TICKS_A_SECOND = 1000 / TICK_MS;
export const WINDUP_MS = 200;
export const RANGE = 30;
export const REACH = 2;
export const RADIUS = 0.5;
export const DAMAGE = 10;
/** Nobody dies, so that the load stays even. */
export const HP = 1_000_000;
const WALK_SPEED = 3;

export interface Workload {
  readonly attack: "straight" | "homing" | "melee";
  readonly units: number;
  /** Of a shot, in world units a second. */
  readonly speed: number;
  readonly standing?: boolean;
}

export interface Placed {
  x: number;
  y: number;
}

/** A room that is stepped by hand. */
export interface Contender<U extends Placed = Placed> extends Room {
  /** The hits so far, which show that the contenders fight the same fight. */
  readonly hits: number;
  spawn(id: string, team: string, x: number, y: number): U;
  /** A straight shot goes along `angle`. The other attacks are for the nearest enemy in range. */
  order(unit: U, angle: number): void;
  step(): void;
}

/** Spawns two teams, and returns one tick of their fight. The same workload always gives the same orders. */
export function stage(room: Contender, { attack, units, standing }: Workload): () => void {
  const random = seededRandom(1);
  const side = Math.sqrt(units * (attack === "melee" ? 4 : 100));
  const stride = WALK_SPEED / TICKS_A_SECOND;
  const walkers = Array.from({ length: units }, (_, i) => {
    const [x, y, heading] = [random() * side, random() * side, random() * 2 * Math.PI];
    const unit = room.spawn(`u${i}`, i % 2 ? "red" : "blue", x, y);
    return { unit, x, y, dx: Math.cos(heading) * stride, dy: Math.sin(heading) * stride };
  });
  let turn = 0;

  return () => {
    for (const walker of standing ? [] : walkers) {
      if (walker.x < 0 || walker.x > side) walker.dx *= -1;
      if (walker.y < 0 || walker.y > side) walker.dy *= -1;
      walker.unit.x = walker.x += walker.dx;
      walker.unit.y = walker.y += walker.dy;
    }
    for (let i = turn; i < units; i += TICKS_A_SECOND) room.order(walkers[i]!.unit, random() * 2 * Math.PI);
    turn = (turn + 1) % TICKS_A_SECOND;
    room.step();
    room.broadcastPatch();
  };
}
