import type { Flight } from "../shared/flight/flight.ts";
import { FLIGHT, FLIGHT_EXTRAS, HEALTH, POINT, TRAITS, ZONE, ZONE_EXTRAS } from "./event-shapes.ts";
import type { AttackKindName, ZoneArea } from "./events.ts";
import { ANGLE, BOOLEAN, copyAs, ID, NUMBER, struct, TEXT, TIME } from "./shape.ts";

// Plain copies of state: what a view resets from, and what a replay stores as a keyframe.

/** The fields of a unit that the game may write without raising an event. */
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
  /**
   * When the status was last applied. The state leaves this out if it is the definition's `durationMs` before `until`.
   */
  readonly since?: number;
  /** The direction that it faces, if it is a guard. */
  readonly angle?: number;
}

export interface SwingSnapshot<Times = readonly number[]> {
  readonly id: number;
  readonly attack: string;
  readonly kind: AttackKindName;
  readonly at: number;
  readonly hitMs: Times;
  readonly durationMs: number;
  readonly angle: number;
  readonly target: string;
  /** For a charge: the ms after `at` between which it grows. */
  readonly chargeFromMs?: number;
  readonly chargeFullMs?: number;
  readonly channel?: boolean;
  /** Its charge or channel has been released. */
  readonly released?: boolean;
  readonly beam?: number;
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
  /** The unit's latest swing, which may be over. */
  readonly swing?: SwingSnapshot;
  readonly statuses?: readonly (readonly [string, StatusSnapshot])[];
}

export interface Snapshot {
  readonly now: number;
  readonly seq: number;
  readonly units: readonly UnitSnapshot[];
  readonly projectiles: readonly Flight[];
  readonly zones?: readonly ZoneArea[];
}

interface Entries<Value> extends Iterable<[string, Value]> {
  readonly size: number;
  values(): Iterable<Value>;
  get(key: string): Value | undefined;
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
  readonly zones?: Entries<ZoneArea>;
}

const SWING = struct(
  {
    id: ID,
    attack: TEXT,
    kind: TEXT,
    angle: ANGLE,
    at: TIME,
    hitMs: [NUMBER],
    durationMs: NUMBER,
    target: TEXT,
  },
  { chargeFromMs: NUMBER, chargeFullMs: NUMBER, channel: BOOLEAN, released: BOOLEAN, beam: NUMBER },
);
const STATUS = struct({ stacks: NUMBER, until: TIME, shield: NUMBER }, { since: TIME, angle: ANGLE });
const UNIT = struct(
  { id: TEXT, ...TRAITS, ...POINT, ...HEALTH, alive: BOOLEAN },
  { swing: SWING, statuses: [[TEXT, STATUS]] },
);
export const SNAPSHOT = struct(
  {
    now: TIME,
    seq: NUMBER,
    units: [UNIT],
    projectiles: [struct({ ...FLIGHT, at: TIME }, FLIGHT_EXTRAS)],
  },
  { zones: [struct({ ...ZONE, at: TIME }, ZONE_EXTRAS)] },
);

export function snapshotOf({ now, seq, units, projectiles, zones }: StateShape): Snapshot {
  return copyAs(SNAPSHOT, {
    now,
    seq,
    units: units.values(),
    projectiles: projectiles.values(),
    zones: zones?.values(),
  });
}

export function snapshotOfUnit(unit: UnitShape): UnitSnapshot {
  return copyAs(UNIT, unit);
}

export function traitsOf(unit: Traits): Traits {
  return copyAs(struct(TRAITS), unit);
}

export function sameTraits(a: Traits, b: Traits): boolean {
  return a.kind === b.kind && a.team === b.team && a.owner === b.owner && a.radius === b.radius;
}
