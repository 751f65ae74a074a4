import { RELEASED_TYPES } from "./released-events.ts";

const cause = { source: "a", attack: "slash", swing: 7, hit: 1, projectile: 9, status: "poison" };
const flight = { id: 9, source: "a", attack: "bolt", motion: "homing", x: 1.25, y: -3, angle: -1.5708 };
const change = { target: "b", amount: 20, hp: 80, impactAt: 940 };

/** For each type, its required fields and its optional ones. */
const EXAMPLES = {
  spawn: [
    { unit: "a", kind: "orc", team: "red", owner: "", radius: 0.5, x: 1, y: -2.125, hp: 9, maxHp: 300 },
  ],
  remove: [{ unit: "Åsa 剣 🗡" }],
  revive: [{ unit: "a", x: 1 / 3, y: 1e15, hp: 2 ** 31 }],
  teleport: [{ unit: "a".repeat(70), x: -0.001, y: 1e-9 }],
  maxHp: [{ unit: "a", hp: 1, maxHp: 128 }],
  swing: [
    { unit: "a", id: 7, attack: "slash", kind: "melee", angle: Math.PI, hitAt: [1150, 1380], endAt: 1500 },
    { target: "b", point: { x: 3, y: 0.25 } },
  ],
  cancel: [{ unit: "a", swing: 2 ** 40, reason: "stunned" }],
  launch: [
    { ...flight, speed: 12.5, distance: 30, swing: 7 },
    { target: "b", radius: 0.1, pierce: 2, targets: "all", claimant: "me" },
  ],
  land: [{ projectile: 9, x: 5, y: 6, reason: "hit" }, { impactAt: 870 }],
  damage: [
    { ...change, absorbed: 5, overkill: 0, crit: true, flushed: false },
    { ...cause, splash: true, damageType: "fire" },
  ],
  heal: [change, { ...cause, splash: true, crit: true, flushed: true, lifesteal: true }],
  miss: [{ reason: "dodged" }, { ...cause, target: "b", impactAt: 1400 }],
  death: [
    { unit: "b", assists: ["c", "a"] },
    { killer: "a", killerOwner: "me", killerTeam: "red" },
  ],
  status: [
    { unit: "b", status: "ward", stacks: 1, until: 2500 },
    { shield: 15, source: "a" },
  ],
};

const batch = (from, now, events) => ({ from, now, events });

/** Every type with no optional field, each one alone, and all; and then gaps in `seq`, and an empty batch. */
export function sampleBatches() {
  const byType = RELEASED_TYPES.map((type) => {
    const [required, optional = {}] = EXAMPLES[type];
    const extras = [{}, ...Object.entries(optional).map((entry) => Object.fromEntries([entry])), optional];
    const stamp = (i) => ({ type, seq: 40 + i, at: 950 + 25 * Math.floor(i / 2) });
    return batch(
      40,
      1000,
      extras.map((extra, i) => ({ ...stamp(i), ...required, ...extra })),
    );
  });
  const withGaps = byType.map(({ events }, i) => ({ ...events.at(-1), seq: 3 + i * i, at: 1000 + i / 2 }));
  return [...byType, batch(1, 1007, withGaps), batch(1, 0, [])];
}
