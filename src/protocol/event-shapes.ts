import type { CombatEvents } from "./events.ts";
import { ANGLE, BOOLEAN, FLAG, ID, LENGTH, NUMBER, SEQ, TEXT, TIME, struct, type Struct } from "./shape.ts";

// The fields of each event besides `type`, `seq` and `at`. Packing 2 sends their names and shapes, so
// types and optional fields may be added anywhere. A released field keeps its name and its shape.

export const POINT = { x: LENGTH, y: LENGTH };
export const TRAITS = { kind: TEXT, team: TEXT, owner: TEXT, radius: LENGTH };
export const HEALTH = { hp: NUMBER, maxHp: NUMBER };
export const CAUSE = { source: TEXT, attack: TEXT, swing: ID, hit: NUMBER, projectile: ID, status: TEXT };
export const FLIGHT = {
  id: ID,
  source: TEXT,
  attack: TEXT,
  motion: TEXT,
  ...POINT,
  angle: ANGLE,
  speed: NUMBER,
  distance: LENGTH,
};
export const FLIGHT_EXTRAS = {
  target: TEXT,
  radius: LENGTH,
  pierce: NUMBER,
  offset: LENGTH,
  targets: TEXT,
  claimant: TEXT,
  team: TEXT,
};
const CONSEQUENCE = { causedBy: SEQ };
const HP_CHANGE = { target: TEXT, amount: NUMBER, hp: NUMBER, impactAt: TIME };

export const EVENT_SHAPES: readonly (readonly [type: string, shape: Struct])[] = Object.entries({
  spawn: struct({ unit: TEXT, ...TRAITS, ...POINT, ...HEALTH }),
  remove: struct({ unit: TEXT }),
  revive: struct({ unit: TEXT, ...POINT, hp: NUMBER }),
  teleport: struct({ unit: TEXT, ...POINT }),
  maxHp: struct({ unit: TEXT, ...HEALTH }),
  swing: struct(
    { unit: TEXT, id: ID, attack: TEXT, kind: TEXT, angle: ANGLE, hitAt: [TIME], endAt: TIME },
    { target: TEXT, point: struct(POINT), startAt: TIME, key: NUMBER },
  ),
  cancel: struct({ unit: TEXT, swing: ID, reason: TEXT }, CONSEQUENCE),
  launch: struct({ ...FLIGHT, swing: ID }, { ...FLIGHT_EXTRAS, startAt: TIME }),
  land: struct({ projectile: ID, ...POINT, reason: TEXT }, { impactAt: TIME, splash: FLAG }),
  damage: struct(
    { ...HP_CHANGE, absorbed: NUMBER, overkill: NUMBER, crit: BOOLEAN, flushed: BOOLEAN },
    { ...CAUSE, splash: FLAG, damageType: TEXT, ...CONSEQUENCE },
  ),
  heal: struct(HP_CHANGE, {
    ...CAUSE,
    splash: FLAG,
    crit: FLAG,
    flushed: FLAG,
    lifesteal: FLAG,
    ...CONSEQUENCE,
  }),
  miss: struct({ reason: TEXT }, { ...CAUSE, target: TEXT, impactAt: TIME, ...CONSEQUENCE }),
  death: struct(
    { unit: TEXT, assists: [TEXT] },
    { killer: TEXT, killerOwner: TEXT, killerTeam: TEXT, ...CONSEQUENCE },
  ),
  status: struct(
    { unit: TEXT, status: TEXT, stacks: NUMBER, until: TIME },
    { shield: NUMBER, source: TEXT, ...CONSEQUENCE },
  ),
} satisfies Record<keyof CombatEvents, Struct>);

export const SHAPE_BY_TYPE: ReadonlyMap<string, Struct> = new Map(EVENT_SHAPES);
