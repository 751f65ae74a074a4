import type { AttackOrder } from "../../protocol/messages.ts";
import type { Unit } from "../../schema/index.ts";
import type { Watcher, WriteLog } from "../../schema/watch.ts";
import { newFighter } from "../../shared/fighter/state.ts";
import type { Point } from "../../shared/geometry.ts";
import type { FractionCarry } from "../structures/fractions.ts";
import type { HurtLog } from "../structures/hurt-log.ts";
import { Stride } from "../structures/stride.ts";
import type { TeamTree } from "../structures/team-tree.ts";
import type { Track } from "../structures/track.ts";
import type { Driver } from "./driver.ts";
import type { PendingHit } from "./hit.ts";
import type { ActiveProjectile } from "./projectile.ts";
import type { Dash, Pushes } from "./push.ts";
import { NO_DEFENCE, type ActiveStatus, type LateDefence, type PastDefence, type Turn } from "./status.ts";
import type { ActiveSwing } from "./swing.ts";
import type { Timer } from "./tasks.ts";
import type { ActiveZone } from "./zone.ts";

/**
 * The period from one spawn, revive or teleport of a body to the next. A hit that was aimed in one placement cannot
 * land in another.
 */
export interface Placement {
  readonly since: number;
  /** Where the body was when its death, removal or teleport ended this placement. */
  leftAt: Point | undefined;
}

/** The engine's record of a unit. The body holds the truth, and `unit` is the synced copy that the game sees. */
export class Body implements Watcher {
  // Every step reads the first fields of each unit that moves. Keeping them together saves cache misses.
  readonly unit: Unit;
  readonly writes: WriteLog;
  /** The groups of its fields that are waiting in `UnreadWrites`, as bits. */
  unreadGroups = 0;
  removed = false;
  /** Scratch space for vision: the number of the latest search that has visited this body. */
  mark = 0;
  /** Where the game last put the unit. Only `Space` writes these fields. */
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
  leaf: TeamTree<Body> | undefined;
  leafIndex = 0;
  pastSlot = -1;
  /** The body has moved within the time that its history covers, so its box in `PastIndex` may yet shrink. */
  hasMovedLately = false;
  placement: Placement = { since: 0, leftAt: undefined };
  pushes: Pushes | undefined;
  /** Only while a client's input frames move it. */
  driver: Driver | undefined;

  readonly id: string;
  /** Its place in the order of spawning, which breaks ties. */
  readonly serial: number;

  owner: string;
  team: string;

  /** A write to `unit.moveSpeed` that was no speed, until it has been reported. */
  badMoveSpeed: number | undefined;
  hp: number;
  maxHp: number;
  /** What rounding has left over of the game's writes to `hp` and `maxHp`. */
  fractions: { hp?: FractionCarry; maxHp?: FractionCarry } | undefined;
  /** With `rounding: "carry"`, the fractions of damage and healing that it has been dealt. */
  damageCarry = 0;
  healCarry = 0;
  /** False if the unit is dead or has been removed. */
  alive: boolean;
  /** Identifies the unit's present life. No other life, of any body, has the same number. */
  life: number;
  /** By damage type, the fraction removed. */
  resist: ReadonlyMap<string, number> | undefined;
  /** Who has taken HP from this life. */
  hurts: HurtLog | undefined;

  /** What the unit is doing. The functions in `shared/fighter/` change it. */
  readonly fighter = newFighter();
  /** The engine's side of `fighter.swing`. */
  swing: ActiveSwing | undefined;
  /** The order behind `fighter.held`, as it was given. */
  heldOrder: AttackOrder | undefined;
  /** Runs at `fighter.retryAt`. */
  retry: Timer<"retry"> | undefined;
  /** The homing projectiles that follow it. */
  chasers: Set<ActiveProjectile> | undefined;
  /** Its latest dashes, some of which may be over. */
  dashes: Dash[] | undefined;
  /** The zones that stay on it. */
  auras: Set<ActiveZone> | undefined;

  statuses: Map<string, ActiveStatus> | undefined;
  /** What its statuses multiply its damage by. */
  damageDealt = 1;
  defence = NO_DEFENCE;
  /** The defences that it has had, oldest first, for judging backdated hits. */
  pastDefences: PastDefence[] | undefined;
  /** The defences that its backdated swings have raised, newest first. */
  lateDefences: LateDefence[] | undefined;
  /** The ways that it has faced, oldest first. Only a unit that has had a guard keeps them. */
  turns: Turn[] | undefined;
  /** The hits that wait to hear whether its player defended, oldest first. Undefined if there are none. */
  pendingHits: PendingHit[] | undefined;
  /** Runs when one of the pending hits may be ready to settle. */
  pendingCheck: Timer<"pendingCheck"> | undefined;
  /** Its player has drawn up to this combat time, and all of their commands from before it have arrived. */
  drawnTo = 0;

  /** What `unit.swing.hitMs` holds, which is slow to read back. */
  syncedHitMs: readonly number[] = [];

  constructor(unit: Unit, serial: number, writes: WriteLog) {
    this.unit = unit;
    this.id = unit.id;
    this.serial = this.life = serial;
    this.radius = unit.radius;
    this.owner = unit.owner;
    this.team = unit.team;
    this.hp = unit.hp;
    this.maxHp = unit.maxHp;
    this.alive = unit.alive;
    this.writes = writes;
  }
}
