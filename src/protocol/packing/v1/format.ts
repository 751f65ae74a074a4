import { ANGLE, BOOLEAN, FLAG, ID, LENGTH, NUMBER, TEXT, TIME, struct, type Struct } from "../../shape.ts";

// Packing 1, which views of release 0.1 ask for. It is frozen: nothing in this file may change. Each batch stands
// alone. `../bytes.ts` describes counts, numbers and chars.
//
//   batch   version, number of events, events
//   event   [SEQ_JUMP, seq] when events were omitted; head; [`at`, from the `at` before it] if it differs;
//           the fields, in the order below
//   head    4 bits of type code, the NEW_TIME bit, and a bit for each optional field that is present
//   text    2 × index + 1 of a text seen earlier in the batch; or 2 × length and its chars

export const PACKING_VERSION = 1;
export const SEQ_JUMP = 15;
export const NEW_TIME = 16;
export const PRESENT_SHIFT = 5;
export const LENGTH_SCALE = 1e4;
export const ANGLE_SCALE = 1e7;

const POINT = { x: LENGTH, y: LENGTH };
const TRAITS = { kind: TEXT, team: TEXT, owner: TEXT, radius: LENGTH };
const HEALTH = { hp: NUMBER, maxHp: NUMBER };
const CAUSE = { source: TEXT, attack: TEXT, swing: ID, hit: NUMBER, projectile: ID, status: TEXT };
const FLIGHT = {
  id: ID,
  source: TEXT,
  attack: TEXT,
  motion: TEXT,
  ...POINT,
  angle: ANGLE,
  speed: NUMBER,
  distance: LENGTH,
};
const FLIGHT_EXTRAS = { target: TEXT, radius: LENGTH, pierce: NUMBER, targets: TEXT, claimant: TEXT };
const HP_CHANGE = { target: TEXT, amount: NUMBER, hp: NUMBER, impactAt: TIME };

/** A type's code is its index. */
export const EVENT_SHAPES: readonly (readonly [type: string, shape: Struct])[] = Object.entries({
  spawn: struct({ unit: TEXT, ...TRAITS, ...POINT, ...HEALTH }),
  remove: struct({ unit: TEXT }),
  revive: struct({ unit: TEXT, ...POINT, hp: NUMBER }),
  teleport: struct({ unit: TEXT, ...POINT }),
  maxHp: struct({ unit: TEXT, ...HEALTH }),
  swing: struct(
    { unit: TEXT, id: ID, attack: TEXT, kind: TEXT, angle: ANGLE, hitAt: [TIME], endAt: TIME },
    { target: TEXT, point: struct(POINT) },
  ),
  cancel: struct({ unit: TEXT, swing: ID, reason: TEXT }),
  launch: struct({ ...FLIGHT, swing: ID }, FLIGHT_EXTRAS),
  land: struct({ projectile: ID, ...POINT, reason: TEXT }, { impactAt: TIME }),
  damage: struct(
    { ...HP_CHANGE, absorbed: NUMBER, overkill: NUMBER, crit: BOOLEAN, flushed: BOOLEAN },
    { ...CAUSE, splash: FLAG, damageType: TEXT },
  ),
  heal: struct(HP_CHANGE, { ...CAUSE, splash: FLAG, crit: FLAG, flushed: FLAG, lifesteal: FLAG }),
  miss: struct({ reason: TEXT }, { ...CAUSE, target: TEXT, impactAt: TIME }),
  death: struct({ unit: TEXT, assists: [TEXT] }, { killer: TEXT, killerOwner: TEXT, killerTeam: TEXT }),
  status: struct({ unit: TEXT, status: TEXT, stacks: NUMBER, until: TIME }, { shield: NUMBER, source: TEXT }),
});
