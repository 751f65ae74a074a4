import type {
  AttackDefinition,
  AttackOrder,
  MeleePolicy,
  Point,
  SpawnOptions,
  StatusDefinition,
} from "colyseus-combat";

export const GROUND = { x: 0, y: 0, width: 12, height: 5 };

const slash = {
  kind: "melee",
  damage: 40,
  range: 1.6,
  windupMs: 700,
  recoveryMs: 250,
  cooldownMs: 0,
} as const;
const shot = {
  kind: "ranged",
  damage: 30,
  range: 11,
  windupMs: 250,
  recoveryMs: 150,
  cooldownMs: 0,
} as const;

const rifle = { ...shot, range: 9.8, windupMs: 0, projectile: { motion: "instant" } } as const;
/** More than a game would grant, so that a page with slow frames still shows what its caption says. */
const maxBackdateMs = 600;

const parry = {
  kind: "cast",
  targets: "self",
  windupMs: 0,
  recoveryMs: 500,
  cooldownMs: 0,
  applies: ["parrying"],
} as const;

export const statuses = {
  parrying: { durationMs: 400, guard: { arcDegrees: 160, parryMs: 400, punishes: ["staggered"] } },
  staggered: { durationMs: 900, stun: true },
} as const satisfies Record<string, StatusDefinition>;

/** The same slash under each policy, three shots, and what the players order themselves. */
export const attacks = {
  immediate: { ...slash, policy: "immediate" },
  delayed: { ...slash, policy: "delayed" },
  cancel: { ...slash, policy: "cancel" },
  flush: { ...slash, policy: "flush" },
  arrow: { ...shot, projectile: { motion: "straight", speed: 14 } },
  bolt: { ...shot, projectile: { motion: "homing", speed: 14 } },
  claimed: { ...shot, authority: "client", projectile: { motion: "straight", speed: 14 } },
  ownSlash: { ...slash, windupMs: 500, maxBackdateMs },
  rifle,
  backdatedRifle: { ...rifle, maxBackdateMs },
  parry,
  backdatedParry: { ...parry, maxBackdateMs },
} as const satisfies Record<string, AttackDefinition<keyof typeof statuses>>;

export type AttackName = keyof typeof attacks;

export interface ScriptedUnit extends SpawnOptions<AttackName> {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  /** Along y, in world units a second. */
  readonly walk?: { readonly speed: number; readonly fromMs: number; readonly toMs: number };
}

/** Where a unit is, `ms` into its script. */
export function placeAt({ x, y, walk }: ScriptedUnit, ms: number): Point {
  if (!walk) return { x, y };
  const walkedMs = Math.min(Math.max(ms, walk.fromMs), walk.toMs) - walk.fromMs;
  return { x, y: y + (walk.speed * walkedMs) / 1000 };
}

/** What the server does in a scene. Times are combat ms from its start. */
export interface Script {
  /** The page joins twice, and its second connection owns the red team. The first always owns the blue team. */
  readonly hasTwoPlayers?: boolean;
  readonly units: readonly ScriptedUnit[];
  readonly orders: readonly (AttackOrder<AttackName> & { readonly atMs: number })[];
}

/** A hit on a unit that has a parry ready would wait for its player, so only the parry's own scenes hand one out. */
const NO_DEFENCES = (Object.keys(attacks) as AttackName[]).filter((name) => !("applies" in attacks[name]));
const body = { y: 2.9, hp: 100, maxHp: 100, attacks: NO_DEFENCES };
const archer = { ...body, id: "Heron", kind: "archer", team: "blue", x: 1.5 };
const mage = { ...body, id: "Frost", kind: "mage", team: "blue", x: 1.5 };
const knight = { ...body, id: "Cleaver", kind: "knight", team: "red", x: 10.5 };

function killedInWindup(policy: MeleePolicy): Script {
  return {
    units: [archer, { ...knight, x: 7, hp: 25 }, { ...mage, x: 9 }],
    orders: [
      { atMs: 100, unit: archer.id, attack: "arrow", target: knight.id },
      { atMs: 350, unit: knight.id, attack: policy, target: mage.id },
    ],
  };
}

/** It is launched at about 400 ms and lands at about 1,000. */
function longShot(shooter: typeof archer, attack: "arrow" | "bolt"): Script {
  return { units: [shooter, knight], orders: [{ atMs: 150, unit: shooter.id, attack, target: knight.id }] };
}

function lastMomentParry(defence: "parry" | "backdatedParry"): Script {
  const defender = { ...knight, id: "Anvil", team: "blue", x: 5, attacks: [defence] };
  return { hasTwoPlayers: true, units: [defender, { ...knight, x: 7 }], orders: [] };
}

export const scripts = {
  "raised-sword": {
    units: [
      { ...knight, x: 5 },
      { ...mage, x: 7, hp: 35 },
    ],
    orders: [{ atMs: 250, unit: knight.id, attack: "immediate", target: mage.id }],
  },
  "windup-immediate": killedInWindup("immediate"),
  "windup-delayed": killedInWindup("delayed"),
  "windup-cancel": killedInWindup("cancel"),
  "windup-flush": killedInWindup("flush"),
  arrow: longShot(archer, "arrow"),
  bolt: longShot(mage, "bolt"),
  claim: {
    units: [archer, { ...knight, y: 2.1, walk: { speed: 0.8, fromMs: 0, toMs: 2000 } }],
    orders: [{ atMs: 150, unit: archer.id, attack: "claimed", point: { x: knight.x, y: knight.y } }],
  },
  // In the rest, the players give the orders.
  "own-swing": {
    units: [
      { ...knight, id: "Anvil", team: "blue", x: 5 },
      { ...knight, x: 7 },
    ],
    orders: [],
  },
  runner: {
    hasTwoPlayers: true,
    units: [
      { ...archer, kind: "ranger" },
      { ...knight, y: 4.5, walk: { speed: -4.5, fromMs: 400, toMs: 1050 } },
    ],
    orders: [],
  },
  "plain-parry": lastMomentParry("parry"),
  "backdated-parry": lastMomentParry("backdatedParry"),
} satisfies Record<string, Script>;

export type ScriptName = keyof typeof scripts;
