import type { CombatEvent, CombatEvents } from "../../protocol/events.ts";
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

/** Marks a field that needs no mask: if the event may be told at all, the field reveals nothing hidden. */
const OPEN = "open";
const open = <Field extends string>(...fields: Field[]) =>
  Object.fromEntries(fields.map((field) => [field, OPEN])) as Record<Field, typeof OPEN>;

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

/**
 * The mask for a field that describes the unit which `field` names. The value becomes `blank` if that unit is hidden.
 */
function describes(field: string, blank?: unknown): Mask {
  return (value, event, known) => {
    const id = event[field] as string | undefined;
    return !id || known.knowsUnit(id) ? value : blank;
  };
}

/**
 * A hidden unit's swing gets the id 0, which no real swing has. A view can still tell from it that there was a blow.
 */
const swingOfSource = describes("source", 0);

const CAUSE = {
  ...open("attack", "projectile", "status", "zone"),
  source: unitId,
  swing: swingOfSource,
  hit: describes("source"),
};
const CONSEQUENCE = { causedBy: eventSeq };
const OUTCOME = { ...CAUSE, ...CONSEQUENCE, ...open("impactAt"), target: unitId, point: pointOf("source") };
const HP_CHANGE = { ...OUTCOME, ...open("amount", "hp", "splash", "crit", "flushed") };
const COMMAND = open("unit", "key", "startAt");
const AIMED = { ...open("angle"), target: unitId, point: pointOf("unit") };

/** Every field of every event is here, so that a new one does not compile until someone has decided about it. */
const MASKS: {
  [T in keyof CombatEvents]: Record<
    Exclude<keyof CombatEvents[T], "type" | "seq" | "at">,
    Mask | typeof OPEN
  >;
} = {
  spawn: open("x", "y", "unit", "kind", "owner", "team", "radius", "hp", "maxHp"),
  remove: open("unit"),
  revive: open("x", "y", "unit", "hp"),
  teleport: open("x", "y", "unit"),
  maxHp: open("unit", "hp", "maxHp"),
  swing: {
    ...COMMAND,
    ...AIMED,
    ...open("id", "attack", "kind", "hitAt", "endAt", "charge", "channel", "beam", "lateMs"),
  },
  aim: { ...COMMAND, ...AIMED, ...open("swing") },
  release: { ...COMMAND, ...open("swing", "hitAt", "endAt", "charge") },
  reload: { ...COMMAND, ...open("attack", "endAt") },
  cancel: { ...COMMAND, ...CONSEQUENCE, ...open("swing", "reason", "endAt") },
  launch: {
    ...open("x", "y", "id", "attack", "motion", "startAt", "angle", "speed", "distance"),
    ...open("radius", "pierce", "jump", "continues", "targets"),
    ...CONSEQUENCE,
    source: unitIdOrBlank,
    swing: swingOfSource,
    target: unitId,
    claimant: describes("source"),
    team: describes("source"),
    offset: describes("source"),
  },
  land: { ...open("x", "y", "projectile", "attack", "reason", "impactAt", "splash"), source: unitId },
  damage: { ...HP_CHANGE, ...open("absorbed", "overkill", "guarded", "damageType", "settles") },
  pending: { ...OUTCOME, ...open("amount", "splash") },
  heal: { ...HP_CHANGE, ...open("lifesteal") },
  hit: { ...OUTCOME, ...open("splash", "flushed", "settles") },
  miss: { ...OUTCOME, ...open("reason", "settles") },
  death: {
    ...open("unit", "attack"),
    ...CONSEQUENCE,
    killer: unitId,
    killerOwner: describes("killer"),
    killerTeam: describes("killer"),
    assists: unitIds,
  },
  status: {
    ...open("unit", "status", "stacks", "until", "startAt", "angle", "shield"),
    ...CONSEQUENCE,
    source: unitId,
  },
  push: { ...CAUSE, ...CONSEQUENCE, ...open("x", "y", "unit", "angle", "distance", "durationMs") },
  zone: {
    ...open("x", "y", "id", "attack", "radius", "until", "everyMs", "startAt", "blocksProjectiles", "hidden"),
    ...CONSEQUENCE,
    source: unitIdOrBlank,
    swing: describes("source"),
    follows: unitId,
  },
  zoneEnd: { ...open("zone", "reason"), ...CONSEQUENCE },
  custom: open("name", "data", "unit"),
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
