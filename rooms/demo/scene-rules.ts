import type { AttackDefinition, AttackOrder, MeleePolicy, SpawnOptions } from "colyseus-combat";

export const GROUND = { x: 0, y: 0, width: 12, height: 4 };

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

/** The same slash under each policy, and three shots. */
export const attacks = {
  immediate: { ...slash, policy: "immediate" },
  delayed: { ...slash, policy: "delayed" },
  cancel: { ...slash, policy: "cancel" },
  flush: { ...slash, policy: "flush" },
  arrow: { ...shot, projectile: { motion: "straight", speed: 14 } },
  bolt: { ...shot, projectile: { motion: "homing", speed: 14 } },
  claimed: { ...shot, authority: "client", projectile: { motion: "straight", speed: 14 } },
} as const satisfies Record<string, AttackDefinition<never>>;

/** What the server does in a scene. Times are combat ms from its start. */
export interface Script {
  /** The viewer owns the blue team. `walk` is along y, in world units a second. */
  readonly units: readonly (SpawnOptions<never> & { readonly id: string; readonly walk?: number })[];
  readonly orders: readonly (AttackOrder<keyof typeof attacks> & { readonly atMs: number })[];
}

const body = { y: 2.4, hp: 100, maxHp: 100 };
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
    units: [archer, { ...knight, y: 1.6, walk: 0.8 }],
    orders: [{ atMs: 150, unit: archer.id, attack: "claimed", point: { x: knight.x, y: knight.y } }],
  },
} satisfies Record<string, Script>;

export type ScriptName = keyof typeof scripts;
