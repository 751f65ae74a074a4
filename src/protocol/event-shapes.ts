import type { CombatEvents } from "./events.ts";
import {
  ANGLE,
  BOOLEAN,
  DATA,
  FLAG,
  ID,
  LENGTH,
  NUMBER,
  SEQ,
  struct,
  TEXT,
  TIME,
  type Struct,
} from "./shape.ts";

// The fields of each event besides `type`, `seq` and `at`. Replays store them by name, so a released field keeps its
// name and its shape. The packed stream refers to them by position, so any change here needs a new `WIRE_FORMAT`.

export const POINT = { x: LENGTH, y: LENGTH };
export const TRAITS = { kind: TEXT, team: TEXT, owner: TEXT, radius: LENGTH };
export const HEALTH = { hp: NUMBER, maxHp: NUMBER };
export const CAUSE = {
  source: TEXT,
  attack: TEXT,
  swing: ID,
  hit: NUMBER,
  projectile: ID,
  status: TEXT,
  zone: ID,
};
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
  jump: NUMBER,
  targets: TEXT,
  claimant: TEXT,
  team: TEXT,
  continues: ID,
};
export const ZONE = {
  id: ID,
  source: TEXT,
  attack: TEXT,
  ...POINT,
  radius: LENGTH,
  until: TIME,
  everyMs: NUMBER,
};
export const ZONE_EXTRAS = { follows: TEXT, blocksProjectiles: FLAG, hidden: FLAG };

const AIMED = { target: TEXT, point: struct(POINT) };
const COMMANDED = { startAt: TIME, key: NUMBER };
const CONSEQUENCE = { causedBy: SEQ };
const SETTLEMENT = { ...CONSEQUENCE, settles: SEQ };
const HP_CHANGE = { target: TEXT, amount: NUMBER, hp: NUMBER, impactAt: TIME };

export const EVENT_SHAPES: readonly (readonly [type: string, shape: Struct])[] = Object.entries({
  spawn: struct({ unit: TEXT, ...TRAITS, ...POINT, ...HEALTH }),
  remove: struct({ unit: TEXT }),
  revive: struct({ unit: TEXT, ...POINT, hp: NUMBER }),
  teleport: struct({ unit: TEXT, ...POINT }),
  maxHp: struct({ unit: TEXT, ...HEALTH }),
  swing: struct(
    { unit: TEXT, id: ID, attack: TEXT, kind: TEXT, angle: ANGLE, hitAt: [TIME], endAt: TIME },
    {
      ...AIMED,
      ...COMMANDED,
      charge: struct({ fromAt: TIME, fullAt: TIME }),
      channel: FLAG,
      beam: NUMBER,
      lateMs: NUMBER,
    },
  ),
  cancel: struct({ unit: TEXT, swing: ID, reason: TEXT }, { endAt: TIME, ...COMMANDED, ...CONSEQUENCE }),
  launch: struct({ ...FLIGHT, swing: ID }, { ...FLIGHT_EXTRAS, startAt: TIME, ...CONSEQUENCE }),
  land: struct(
    { projectile: ID, ...POINT, reason: TEXT },
    { attack: TEXT, source: TEXT, impactAt: TIME, splash: FLAG },
  ),
  damage: struct(
    { ...HP_CHANGE, absorbed: NUMBER, overkill: NUMBER, crit: BOOLEAN, flushed: BOOLEAN },
    { ...CAUSE, splash: FLAG, damageType: TEXT, guarded: FLAG, point: struct(POINT), ...SETTLEMENT },
  ),
  heal: struct(HP_CHANGE, {
    ...CAUSE,
    splash: FLAG,
    crit: FLAG,
    flushed: FLAG,
    lifesteal: FLAG,
    point: struct(POINT),
    ...CONSEQUENCE,
  }),
  hit: struct({ impactAt: TIME }, { ...CAUSE, ...AIMED, splash: FLAG, flushed: FLAG, ...SETTLEMENT }),
  miss: struct({ reason: TEXT }, { ...CAUSE, ...AIMED, impactAt: TIME, ...SETTLEMENT }),
  death: struct(
    { unit: TEXT, assists: [TEXT] },
    { killer: TEXT, killerOwner: TEXT, killerTeam: TEXT, attack: TEXT, ...CONSEQUENCE },
  ),
  status: struct(
    { unit: TEXT, status: TEXT, stacks: NUMBER, until: TIME },
    { startAt: TIME, shield: NUMBER, angle: ANGLE, source: TEXT, ...CONSEQUENCE },
  ),
  aim: struct({ unit: TEXT, angle: ANGLE }, { swing: ID, ...AIMED, key: NUMBER }),
  release: struct({ unit: TEXT, swing: ID, hitAt: [TIME], endAt: TIME, charge: NUMBER }, COMMANDED),
  reload: struct({ unit: TEXT, attack: TEXT, endAt: TIME }, COMMANDED),
  push: struct(
    { unit: TEXT, ...POINT, angle: ANGLE, distance: LENGTH, durationMs: NUMBER },
    { ...CAUSE, ...CONSEQUENCE },
  ),
  zone: struct(ZONE, { ...ZONE_EXTRAS, swing: ID, startAt: TIME, ...CONSEQUENCE }),
  zoneEnd: struct({ zone: ID, reason: TEXT }, CONSEQUENCE),
  custom: struct({ name: TEXT }, { data: DATA, unit: TEXT }),
  pending: struct(
    { target: TEXT, amount: NUMBER, impactAt: TIME },
    { ...CAUSE, splash: FLAG, point: struct(POINT), ...CONSEQUENCE },
  ),
} satisfies Record<keyof CombatEvents, Struct>);

export const SHAPE_BY_TYPE: ReadonlyMap<string, Struct> = new Map(EVENT_SHAPES);
