import type { Cause, CombatEvent, CombatEvents } from "../../protocol/events.ts";
import type { UnitSnapshot } from "../../protocol/snapshot.ts";
import type { Point } from "../../shared/geometry.ts";

// What is taken out of an event that a client is told of. Whether it is told at all is for `Sight` to say.

/** What a client may be told of. */
export interface Knowledge {
  knowsUnit(id: string): boolean;
  knowsEvent(seq: number): boolean;
  /** Whether a position is in sight, or so nearly that it may be sent. */
  knowsPoint(point: Point): boolean;
  /** Whether the unit is that of a player on the client's side. The points that such a player aims at are no secret. */
  isAimedByPlayer(id: string | undefined): boolean;
}

type Values = Record<string, unknown>;

/** Gives the value that a client may get for a field that is present. Undefined leaves the field out. */
type Mask = (value: never, event: Values, known: Knowledge) => unknown;

/** It tells only of what the client can see, given that the event is told. */
const OPEN = "open";

const unitId: Mask = (id: string, _, known) => (known.knowsUnit(id) ? id : undefined);
/** For a required field, in which "" means none. */
const unitIdOrBlank: Mask = (id: string, _, known) => (known.knowsUnit(id) ? id : "");
const unitIds: Mask = (ids: readonly string[], _, known) =>
  ids.every((id) => known.knowsUnit(id)) ? ids : ids.filter((id) => known.knowsUnit(id));
const eventSeq: Mask = (seq: number, _, known) => (known.knowsEvent(seq) ? seq : undefined);

/** A point in the fog may be where a hidden unit stands, unless a player on the client's side chose it. */
function pointOf(field: "unit" | "source"): Mask {
  return (point: Point, event, known) => {
    const isChosen = event.target === undefined && known.isAimedByPlayer(event[field] as string | undefined);
    return isChosen || known.knowsPoint(point) ? point : undefined;
  };
}

/** It describes the unit that another field names, and becomes `blank` if that is hidden. */
function describes(field: string, blank?: unknown): Mask {
  return (value, event, known) => {
    const id = event[field] as string | undefined;
    return !id || known.knowsUnit(id) ? value : blank;
  };
}

/** No swing has the id 0. A view still knows from it that there was a blow. */
const swingOfSource = describes("source", 0);

const CAUSE = {
  source: unitId,
  attack: OPEN,
  swing: swingOfSource,
  hit: describes("source"),
  projectile: OPEN,
  status: OPEN,
  zone: OPEN,
} satisfies Record<keyof Cause, unknown> as Record<keyof Cause, Mask | typeof OPEN>;
const POINT = { x: OPEN, y: OPEN } as const;
const OUTCOME = {
  ...CAUSE,
  target: unitId,
  point: pointOf("source"),
  impactAt: OPEN,
  causedBy: eventSeq,
} as const;
const HP_CHANGE = { ...OUTCOME, amount: OPEN, hp: OPEN, splash: OPEN, crit: OPEN, flushed: OPEN } as const;
const COMMAND = { unit: OPEN, key: OPEN } as const;
const AIMED = { target: unitId, point: pointOf("unit"), angle: OPEN } as const;

/** Every field of every event is here, so that a new one does not compile until someone has decided about it. */
const MASKS: {
  [T in keyof CombatEvents]: Record<
    Exclude<keyof CombatEvents[T], "type" | "seq" | "at">,
    Mask | typeof OPEN
  >;
} = {
  spawn: { ...POINT, unit: OPEN, kind: OPEN, owner: OPEN, team: OPEN, radius: OPEN, hp: OPEN, maxHp: OPEN },
  remove: { unit: OPEN },
  revive: { ...POINT, unit: OPEN, hp: OPEN },
  teleport: { ...POINT, unit: OPEN },
  maxHp: { unit: OPEN, hp: OPEN, maxHp: OPEN },
  swing: {
    ...COMMAND,
    ...AIMED,
    id: OPEN,
    attack: OPEN,
    kind: OPEN,
    startAt: OPEN,
    hitAt: OPEN,
    endAt: OPEN,
    charge: OPEN,
    channel: OPEN,
    beam: OPEN,
    lateMs: OPEN,
  },
  aim: { ...COMMAND, ...AIMED, swing: OPEN },
  release: { ...COMMAND, swing: OPEN, hitAt: OPEN, endAt: OPEN, charge: OPEN, startAt: OPEN },
  reload: { ...COMMAND, attack: OPEN, endAt: OPEN, startAt: OPEN },
  cancel: { ...COMMAND, swing: OPEN, reason: OPEN, startAt: OPEN, endAt: OPEN, causedBy: eventSeq },
  launch: {
    ...POINT,
    id: OPEN,
    source: unitIdOrBlank,
    swing: swingOfSource,
    target: unitId,
    claimant: describes("source"),
    team: describes("source"),
    offset: describes("source"),
    attack: OPEN,
    motion: OPEN,
    startAt: OPEN,
    angle: OPEN,
    speed: OPEN,
    distance: OPEN,
    radius: OPEN,
    pierce: OPEN,
    jump: OPEN,
    targets: OPEN,
    causedBy: eventSeq,
  },
  land: {
    ...POINT,
    projectile: OPEN,
    source: unitId,
    attack: OPEN,
    reason: OPEN,
    impactAt: OPEN,
    splash: OPEN,
  },
  damage: { ...HP_CHANGE, absorbed: OPEN, overkill: OPEN, guarded: OPEN, damageType: OPEN },
  heal: { ...HP_CHANGE, lifesteal: OPEN },
  hit: { ...OUTCOME, splash: OPEN, flushed: OPEN },
  miss: { ...OUTCOME, reason: OPEN },
  death: {
    unit: OPEN,
    killer: unitId,
    killerOwner: describes("killer"),
    killerTeam: describes("killer"),
    assists: unitIds,
    attack: OPEN,
    causedBy: eventSeq,
  },
  status: {
    unit: OPEN,
    source: unitId,
    status: OPEN,
    stacks: OPEN,
    until: OPEN,
    startAt: OPEN,
    angle: OPEN,
    shield: OPEN,
    causedBy: eventSeq,
  },
  push: { ...CAUSE, ...POINT, unit: OPEN, angle: OPEN, distance: OPEN, durationMs: OPEN, causedBy: eventSeq },
  zone: {
    ...POINT,
    id: OPEN,
    source: unitIdOrBlank,
    swing: describes("source"),
    follows: unitId,
    attack: OPEN,
    radius: OPEN,
    until: OPEN,
    everyMs: OPEN,
    startAt: OPEN,
    causedBy: eventSeq,
  },
  zoneEnd: { zone: OPEN, reason: OPEN, causedBy: eventSeq },
  custom: { name: OPEN, data: OPEN, unit: OPEN },
};

const MASKED_FIELDS = new Map(
  Object.entries(MASKS).map(([type, masks]) => [
    type,
    Object.entries<Mask | typeof OPEN>(masks).filter((entry): entry is [string, Mask] => entry[1] !== OPEN),
  ]),
);

/** The event itself if it has nothing to hide, and otherwise a copy. */
export function masked<Event extends CombatEvent>(event: Event, known: Knowledge): Event {
  const values = event as unknown as Values;
  let changes: Values | undefined;
  for (const [field, mask] of MASKED_FIELDS.get(event.type)!) {
    const value = values[field];
    if (value === undefined) continue;
    const allowed = mask(value as never, values, known);
    if (allowed !== value) (changes ??= {})[field] = allowed;
  }
  if (!changes) return event;
  const copy: Values = {};
  for (const field in values) {
    const value = field in changes ? changes[field] : values[field];
    if (value !== undefined) copy[field] = value;
  }
  return copy as unknown as Event;
}

export function maskedUnit(unit: UnitSnapshot, known: Knowledge): UnitSnapshot {
  const { swing } = unit;
  return swing?.target && !known.knowsUnit(swing.target)
    ? { ...unit, swing: { ...swing, target: "" } }
    : unit;
}
