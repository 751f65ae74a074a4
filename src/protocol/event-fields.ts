import type { CombatEvent, CombatEvents } from "./events.ts";

// The shape of each event as data. The packing and the replay reader are both driven by it.

/** "id" is a swing or projectile id. "flag" is `true` or absent. */
export type FieldKind =
  "text" | "texts" | "number" | "id" | "time" | "times" | "length" | "angle" | "point" | "boolean" | "flag";

type FieldsOf<Event> = Event extends unknown ? Exclude<keyof Event, "type" | "seq" | "at"> : never;
type FieldName = FieldsOf<CombatEvent>;

const KINDS: Record<FieldName, FieldKind> = {
  absorbed: "number",
  amount: "number",
  angle: "angle",
  assists: "texts",
  attack: "text",
  claimant: "text",
  crit: "boolean",
  damageType: "text",
  distance: "length",
  endAt: "time",
  flushed: "boolean",
  hit: "number",
  hitAt: "times",
  hp: "number",
  id: "id",
  impactAt: "time",
  killer: "text",
  killerOwner: "text",
  killerTeam: "text",
  kind: "text",
  lifesteal: "flag",
  maxHp: "number",
  motion: "text",
  overkill: "number",
  owner: "text",
  pierce: "number",
  point: "point",
  projectile: "id",
  radius: "length",
  reason: "text",
  shield: "number",
  source: "text",
  speed: "length",
  splash: "flag",
  stacks: "number",
  status: "text",
  swing: "id",
  target: "text",
  targets: "text",
  team: "text",
  unit: "text",
  until: "time",
  x: "length",
  y: "length",
};

const CAUSE = ["source", "attack", "swing", "hit", "projectile", "status"] as const;

type Names<Type extends keyof CombatEvents> = readonly FieldsOf<CombatEvents[Type]>[];

/** The order of the types and of their fields is part of packing version 1. */
const NAMES: { [Type in keyof CombatEvents]: [required: Names<Type>, optional?: Names<Type>] } = {
  spawn: [["unit", "kind", "owner", "team", "x", "y", "radius", "hp", "maxHp"]],
  remove: [["unit"]],
  revive: [["unit", "hp", "x", "y"]],
  teleport: [["unit", "x", "y"]],
  maxHp: [["unit", "maxHp", "hp"]],
  swing: [
    ["id", "unit", "attack", "kind", "angle", "hitAt", "endAt"],
    ["target", "point"],
  ],
  cancel: [["swing", "unit", "reason"]],
  launch: [
    ["id", "swing", "source", "attack", "motion", "x", "y", "angle", "speed", "distance"],
    ["target", "radius", "pierce", "targets", "claimant"],
  ],
  land: [["projectile", "x", "y", "reason"], ["impactAt"]],
  damage: [
    ["target", "amount", "absorbed", "overkill", "crit", "flushed", "hp", "impactAt"],
    [...CAUSE, "damageType", "splash"],
  ],
  heal: [
    ["target", "amount", "hp", "impactAt"],
    [...CAUSE, "crit", "flushed", "lifesteal", "splash"],
  ],
  miss: [["reason"], [...CAUSE, "target", "impactAt"]],
  death: [
    ["unit", "assists"],
    ["killer", "killerOwner", "killerTeam"],
  ],
  status: [
    ["unit", "status", "stacks", "until"],
    ["shield", "source"],
  ],
};

export interface Field {
  readonly name: string;
  readonly kind: FieldKind;
  /** 0 for a required field. Each optional field of an event has a bit of its own. */
  readonly bit: number;
}

export interface EventShape {
  readonly type: string;
  readonly code: number;
  readonly fields: readonly Field[];
}

export const EVENT_SHAPES: readonly EventShape[] = Object.entries(NAMES).map(
  ([type, [required, optional = []]], code) => ({
    type,
    code,
    fields: [
      ...required.map((name) => ({ name, kind: KINDS[name], bit: 0 })),
      ...optional.map((name, index) => ({ name, kind: KINDS[name], bit: 1 << index })),
    ],
  }),
);

export const SHAPE_BY_TYPE: ReadonlyMap<string, EventShape> = new Map(
  EVENT_SHAPES.map((shape) => [shape.type, shape]),
);
