import type { Unit } from "../../schema/index.ts";
import { MOVE_SPEED, type FieldGroup, type Watcher } from "../../schema/watch.ts";
import type { CooldownState } from "../../shared/cooldown.ts";
import type { Point } from "../../shared/geometry.ts";
import type { Track } from "../space/track.ts";
import { MAX_SIZE } from "../../shared/swing-timing.ts";
import type { StandingOrder } from "../attacks/standing-orders.ts";
import type { ActiveSwing } from "../attacks/swing.ts";
import type { Timer } from "../core/timer.ts";
import type { HurtLog } from "../damage/assists.ts";
import type { Dash } from "../parts/dash.ts";
import type { ActiveProjectile } from "../projectiles/projectile.ts";
import type { Pushes } from "../space/pushes.ts";
import { Stride } from "../space/stride.ts";
import type { TeamTree } from "../space/team-tree.ts";
import { NO_DEFENCE, type PastDefence } from "../statuses/defence.ts";
import type { ActiveStatus } from "../statuses/statuses.ts";
import type { FractionCarry } from "../sync/fractions.ts";
import type { UnreadWrites } from "../sync/unread-writes.ts";
import type { ActiveZone } from "../zones/zone.ts";

/** A body's stay in the world from one spawn, revive or teleport to the next. No hit reaches across two. */
export interface Placement {
  readonly since: number;
  /** Where the body was when it ended: by a death, a removal or a teleport. */
  leftAt: Point | undefined;
}

/** The engine's side of a unit. It holds the truth, and `unit` is the synced copy that the game sees. */
export class Body implements Watcher {
  // Every step reads these fields of every unit that moves. Side by side, they take fewer trips to memory.
  readonly unit: Unit;
  readonly #unread: UnreadWrites;
  /** The groups of its fields that are waiting in `UnreadWrites`, as bits. */
  unreadGroups = 0;
  removed = false;
  /** For an observer's own use: the latest of its searches to have dealt with this body. */
  mark = 0;
  /** Where the game last put it. `Space` keeps these fields. */
  x = 0;
  y = 0;
  radius = 0;
  /** Its movement in the latest step that moved it. */
  readonly stride = new Stride();
  /** The next step will move it. */
  isMoving = false;
  /** Its past positions, kept only if a hit can ask for them. */
  history: Track | undefined;
  /** Its places in the spatial indexes. */
  slot = -1;
  isBoxStale = false;
  leaf: TeamTree | undefined;
  leafIndex = 0;
  pastSlot = -1;
  /** Its history may still have movement in it. */
  hasMovedLately = false;
  placement: Placement = { since: 0, leftAt: undefined };
  pushes: Pushes | undefined;

  readonly id: string;
  /** Its place in the order of spawning, which breaks ties. */
  readonly serial: number;

  owner: string;
  team: string;
  attackSpeed = 1;
  /** What the game last wrote to `unit.moveSpeed`. That field holds this times `moveFactor`. */
  baseMoveSpeed = 1;
  /** A write to `unit.moveSpeed` that was no speed, until it has been reported. */
  badMoveSpeed: number | undefined;
  hp: number;
  maxHp: number;
  /** What rounding has left over of the game's writes to `hp` and `maxHp`. */
  fractions: { hp?: FractionCarry; maxHp?: FractionCarry } | undefined;
  /** With `rounding: "carry"`, the fractions of damage and healing that it has been dealt. */
  damageCarry = 0;
  healCarry = 0;
  /** False once it is removed, too. */
  alive: boolean;
  /** Counts its revivals. */
  life = 0;
  /** By damage type, the fraction removed. */
  resist: ReadonlyMap<string, number> | undefined;
  /** Who has taken HP from this life. */
  hurts: HurtLog | undefined;

  swing: ActiveSwing | undefined;
  /** The direction of its latest aim. */
  facing = 0;
  busyUntil = 0;
  /** When its latest stun ended. */
  freeSince = 0;
  /** By attack. */
  cooldowns: Map<string, CooldownState> | undefined;
  repeat: StandingOrder | undefined;
  held: StandingOrder | undefined;
  /** Tries the held order and the repeat. */
  retry: Timer<"retry"> | undefined;
  /** The homing projectiles that follow it. */
  chasers: Set<ActiveProjectile> | undefined;
  /** Its latest dashes, some of which may be over. */
  dashes: Dash[] | undefined;
  /** The zones that stay on it. */
  auras: Set<ActiveZone> | undefined;

  statuses: Map<string, ActiveStatus> | undefined;
  /** What its statuses come to. */
  stunnedUntil = 0;
  /** Until when its `moveSpeed` is 0. Once that has passed, it is the time at which it could move again. */
  rootedUntil = 0;
  moveFactor = 1;
  haste = 1;
  damageDealt = 1;
  defence = NO_DEFENCE;
  /** Oldest first. */
  pastDefences: PastDefence[] | undefined;

  /** What `unit.swing.hitMs` holds, which is slow to read back. */
  syncedHitMs: readonly number[] = [];

  constructor(unit: Unit, serial: number, unread: UnreadWrites) {
    this.unit = unit;
    this.id = unit.id;
    this.serial = serial;
    this.radius = unit.radius;
    this.owner = unit.owner;
    this.team = unit.team;
    this.hp = unit.hp;
    this.maxHp = unit.maxHp;
    this.alive = unit.alive;
    this.#unread = unread;
  }

  wrote(group: FieldGroup): void {
    this.#unread.add(this, group);
  }

  wroteMoveSpeed(base: number): number {
    if (base !== this.baseMoveSpeed) {
      if (base >= 0 && base <= MAX_SIZE) this.baseMoveSpeed = base;
      else this.badMoveSpeed = base;
      this.wrote(MOVE_SPEED);
    }
    return this.baseMoveSpeed * this.moveFactor;
  }
}
