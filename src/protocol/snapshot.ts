import type { Flight } from "./flight.ts";
import { roundFlight } from "./precision.ts";

// Plain copies of state: what a view resets from, and what a replay stores as a keyframe.

/** What the game writes to a unit with no event. */
export interface Traits {
  readonly kind: string;
  readonly team: string;
  readonly owner: string;
  readonly radius: number;
}

export interface StatusSnapshot {
  readonly stacks: number;
  readonly until: number;
  readonly shield: number;
}

export interface SwingSnapshot<Times = readonly number[]> {
  readonly id: number;
  readonly attack: string;
  readonly kind: "melee" | "ranged";
  readonly at: number;
  readonly hitMs: Times;
  readonly durationMs: number;
  readonly angle: number;
  readonly target: string;
}

interface UnitBasics extends Traits {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  readonly hp: number;
  readonly maxHp: number;
  readonly alive: boolean;
}

export interface UnitSnapshot extends UnitBasics {
  readonly swing?: SwingSnapshot;
  readonly statuses?: readonly (readonly [string, StatusSnapshot])[];
}

export interface Snapshot {
  readonly now: number;
  readonly seq: number;
  readonly units: readonly UnitSnapshot[];
  readonly projectiles: readonly Flight[];
}

interface Entries<Value> extends Iterable<[string, Value]> {
  readonly size: number;
  values(): Iterable<Value>;
  has(key: string): boolean;
}

/** A `Unit`, on the server or as a client decoded it. */
export interface UnitShape extends UnitBasics {
  readonly swing?: SwingSnapshot<Iterable<number>>;
  readonly statuses?: Entries<StatusSnapshot>;
}

/** A `CombatState`, on the server or as a client decoded it. */
export interface StateShape {
  readonly now: number;
  readonly seq: number;
  readonly units: Entries<UnitShape>;
  readonly projectiles: Entries<Flight>;
}

export function snapshotOf({ now, seq, units, projectiles }: StateShape): Snapshot {
  return {
    now,
    seq,
    units: Array.from(units.values(), (unit) => snapshotOfUnit(unit, now)),
    projectiles: Array.from(projectiles.values(), roundFlight),
  };
}

export function snapshotOfUnit(unit: UnitShape, now: number): UnitSnapshot {
  const { id, x, y, hp, maxHp, alive, swing, statuses } = unit;
  const swinging = swing !== undefined && now < swing.at + swing.durationMs;
  return {
    id,
    ...traitsOf(unit),
    x,
    y,
    hp,
    maxHp,
    alive,
    swing: swinging ? snapshotOfSwing(swing) : undefined,
    statuses: statuses?.size
      ? Array.from(statuses, ([name, { stacks, until, shield }]) => [name, { stacks, until, shield }])
      : undefined,
  };
}

function snapshotOfSwing(swing: SwingSnapshot<Iterable<number>>): SwingSnapshot {
  const { id, attack, kind, at, hitMs, durationMs, angle, target } = swing;
  return { id, attack, kind, at, hitMs: [...hitMs], durationMs, angle, target };
}

export function traitsOf({ kind, team, owner, radius }: Traits): Traits {
  return { kind, team, owner, radius };
}

export function sameTraits(a: Traits, b: Traits): boolean {
  return a.kind === b.kind && a.team === b.team && a.owner === b.owner && a.radius === b.radius;
}
