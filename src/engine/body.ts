import type { Point } from "../shared/geometry.ts";
import type { PositionHistory } from "../shared/position-history.ts";
import type { Unit } from "../schema/index.ts";

import { POSITION, TRAITS, type Watcher } from "../schema/watch.ts";
import type { Task } from "./agenda.ts";
import type { StandingOrder } from "./orders.ts";
import type { Shot } from "./shot.ts";
import type { ActiveStatus } from "./statuses.ts";
import type { Swing } from "./swing.ts";

/** The bodies whose units the game has written to, by what it wrote. */
export interface Written {
  readonly position: Body[];
  readonly traits: Body[];
  readonly health: Body[];
}

/** The engine's side of a unit: its last accepted values, and all that is not synced. */
export class Body implements Watcher {
  readonly unit: Unit;
  readonly id: string;
  /** Its place in the order of spawning, which breaks ties. */
  readonly serial: number;

  // A field that starts as a number is updated in place. One that starts undefined allocates on every write.
  x = 0;
  y = 0;
  radius = 0;
  owner: string;
  attackSpeed: number;
  hp: number;
  maxHp: number;
  /** False once it is removed, too. */
  alive: boolean;
  removed = false;
  /** Counts its revivals. */
  life = 0;

  /** Its stride: in the latest step that moved it, it went evenly from one point and time to the other. */
  fromX = 0;
  fromY = 0;
  fromAt = 0;
  toX = 0;
  toY = 0;
  toAt = 0;
  /** It is in `world.moving`. */
  isMoving = false;
  /** When it was spawned, revived or teleported, and how often. No hit reaches back across that. */
  placedAt: number;
  placements = 0;
  /** Its past positions, kept only if claims can ask for them. */
  track: PositionHistory | undefined;

  swing: Swing | undefined;
  busyUntil = 0;
  /** What `unit.swing.hitMs` holds, which is slow to read back. */
  syncedHitMs = "";
  repeat: StandingOrder | undefined;
  held: StandingOrder | undefined;
  /** Tries the held order and the repeat. */
  retry: Task | undefined;
  /** The homing shots that follow it. */
  chasers: Set<Shot> | undefined;

  statuses: Map<string, ActiveStatus> | undefined;

  stunnedUntil = 0;
  invulnerable = false;
  haste = 1;
  /** By id, when each unit last took HP from this life. Oldest first. */
  hurtBy: Map<string, number> | undefined;

  /** Its place in the spatial index. */
  slot = -1;
  /** Which of POSITION, TRAITS and HEALTH are waiting in `Written`. */
  unread = 0;
  readonly #written: Written;

  constructor(unit: Unit, serial: number, now: number, written: Written) {
    this.unit = unit;
    this.id = unit.id;
    this.serial = serial;
    this.x = this.fromX = this.toX = unit.x;
    this.y = this.fromY = this.toY = unit.y;
    this.placedAt = this.fromAt = this.toAt = now;
    this.radius = unit.radius;
    this.owner = unit.owner;
    this.attackSpeed = 1;
    this.hp = unit.hp;
    this.maxHp = unit.maxHp;
    this.alive = unit.alive;
    this.#written = written;
  }

  wrote(group: number): void {
    if (this.unread & group) return;
    this.unread |= group;
    const written = this.#written;
    (group === POSITION ? written.position : group === TRAITS ? written.traits : written.health).push(this);
  }

  /** Sets out for the position that the game wrote. */
  stride(fromAt: number, toAt: number): void {
    this.fromX = this.toX;
    this.fromY = this.toY;
    this.fromAt = fromAt;
    this.toX = this.x;
    this.toY = this.y;
    this.toAt = toAt;
    this.isMoving = false;
  }

  /** Is at `point` from `now` on, without having crossed the ground. */
  place({ x, y }: Point, now: number): void {
    this.unit.x = this.x = this.fromX = this.toX = x;
    this.unit.y = this.y = this.fromY = this.toY = y;
    this.placedAt = this.fromAt = this.toAt = now;
    this.placements++;
  }

  positionAt(time: number): Point {
    const left = time >= this.toAt ? 0 : Math.min(1, (this.toAt - time) / (this.toAt - this.fromAt || 1));
    return { x: this.toX + (this.fromX - this.toX) * left, y: this.toY + (this.fromY - this.toY) * left };
  }
}

/** Who dealt a hit, as they were when they attacked. */
export interface Source {
  readonly id: string;
  /** Absent when the game names a source that is not a unit. */
  readonly body: Body | undefined;
  readonly life: number;
  readonly owner: string;
  readonly team: string;
}

export type Attacker = Source & { readonly body: Body };

export function attackerOf(body: Body): Attacker {
  return { id: body.id, body, life: body.life, owner: body.owner, team: body.unit.team };
}
