import { Writable } from "node:stream";
import { ABILITIES, ABILITY_STATUSES, BLOCKS, Hero } from "./abilities.ts";
import { shot, slash, wallAt } from "./fight.ts";
import { seededRandom } from "./random.ts";
import { watchedFight } from "./watched-fight.ts";

/** Every kind of attack and status. */
export const RULES = {
  raycast: wallAt(9),
  statuses: {
    poison: { durationMs: 900, everyMs: 170, damage: 2, stacking: "stack", maxStacks: 3 },
    regen: { durationMs: 600, everyMs: 200, heal: 4, moveSpeed: 1.5 },
    stun: { durationMs: 210, stun: true },
    ward: { durationMs: 1500, shield: 15, attackSpeed: 1.3 },
    immune: { durationMs: 150, invulnerable: true, stacking: "ignore" },
  },
  attacks: {
    combo: { ...slash, damage: 14, windupMs: [150, 280], cooldownMs: 533, critChance: 0.3, lifesteal: 0.5 },
    sweep: {
      ...slash,
      arcDegrees: 200,
      range: 3,
      windupMs: 317,
      recoveryMs: 80,
      cooldownMs: 910,
      applies: ["stun"],
    },
    bolt: shot(
      "homing",
      { speed: 17, splash: { radius: 1 } },
      { windupMs: 41, cooldownMs: 730, applies: ["poison"] },
    ),
    fan: shot(
      "straight",
      { speed: 33, count: 3, spreadDegrees: 40, pierce: 1, radius: 0.1 },
      { damage: 9, range: 12, windupMs: 77, cooldownMs: 690 },
    ),
    bomb: shot(
      "lob",
      { splash: { radius: 3, falloff: 0.6 } },
      { windupMs: 150, cooldownMs: 1100, damageType: "fire" },
    ),
    mend: shot("homing", {}, { damage: undefined, heal: 25, targets: "allies", applies: ["regen", "ward"] }),
    arrow: shot(
      "straight",
      { speed: 25, pierce: 1 },
      { authority: "client", range: 14, windupMs: 120, cooldownMs: 600, lifesteal: 0.2 },
    ),
    seeker: shot("homing", { speed: 20 }, { authority: "client", cooldownMs: 800 }),
  },
};

/** The same with backdating, and with attacks whose hits then fall in the past. */
export const BACKDATING = {
  maxBackdateMs: 300,
  attacks: {
    ...RULES.attacks,
    rifle: shot("instant", { speed: undefined, pierce: 1, offset: 0.4 }, { damage: 7, cooldownMs: 180 }),
    jab: { ...slash, damage: 8, arcDegrees: 90, range: 3, windupMs: 30, recoveryMs: 60, cooldownMs: 250 },
  },
};

/** Every ability, with backdating and with fields of the game's own. */
export const EVERY_ABILITY = {
  maxBackdateMs: 300,
  unit: Hero,
  statuses: { ...RULES.statuses, ...ABILITY_STATUSES, ...BLOCKS.statuses },
  attacks: { ...ABILITIES, ...BLOCKS.attacks, combo: RULES.attacks.combo, arrow: RULES.attacks.arrow },
};

/**
 * A watched fight in which units of "me" and of nobody wander, attack, die, return, teleport and leave. If the rules
 * allow it, their orders are backdated.
 */
export async function wildFight(seed, rules = {}, setup = {}) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const place = () => ({ x: random() * 10, y: random() * 6 });
  const ids = ["u0", "u1", "u2", "u3", "u4", "u5"];
  const attacks = Object.keys(rules.attacks ?? RULES.attacks);
  const unitOf = (id) => ({
    ...place(),
    attacks,
    team: `t${ids.indexOf(id) % 2}`,
    owner: id < "u2" ? "me" : "",
  });
  const f = await watchedFight(
    { ...RULES, seed, ...rules },
    Object.fromEntries(ids.map((id) => [id, unitOf(id)])),
    { ...setup, seed },
  );
  const { combat } = f;
  const orderOf = (unit) => ({ unit, attack: pick(attacks), target: pick(ids) });
  const timing = () => (rules.maxBackdateMs ? { at: combat.now - random() * 350 } : {});

  /** What a game with abilities does besides giving orders. */
  const command = (unit) =>
    pick([
      () => combat.aim(unit.id, { angle: random() * 6, ...timing() }),
      () => combat.release(unit.id, timing()),
      () => combat.release(unit.id, timing()),
      () => combat.reload(unit.id, "pistol", timing()),
      () => combat.fire({ attack: pick(["shove", "pistol", "flames"]), from: place(), target: unit.id }),
      () => combat.announce({ name: "mana", data: --unit.mana, unit: unit.id }),
    ])();

  f.hooks.beforeStep = (dtMs) => {
    for (const [i, id] of ids.entries()) {
      const unit = combat.unit(id);
      const roll = random();
      if (!unit) {
        if (roll < 0.2) f.spawn(id, unitOf(id));
      } else if (roll < 0.003) combat.remove(id);
      else if (!unit.alive) {
        if (roll < 0.1) combat.revive(id, place());
      } else if (roll < 0.006) combat.teleport(id, place());
      else if (roll < 0.009)
        unit.assign(pick([{ hp: unit.hp - 9 }, { maxHp: 60 + i * 20 }, { radius: 0.3 + random() }]));
      else if (roll < 0.012) combat.applyStatus({ target: id, status: pick(["immune", "ward"]) });
      else if (roll < 0.2) {
        // A client that predicts gives most of its units' orders itself.
        if (!(setup.view?.predict && unit.owner) || roll < 0.02)
          combat.attack({ ...orderOf(id), ...timing() });
      } else if (rules.unit && roll < 0.26) command(unit);
      else if (Math.sin(combat.now / 700 + i) > -0.5) {
        unit.x += (Math.cos(combat.now / 500 + i) * dtMs) / 300;
        unit.y += (Math.sin(combat.now / 410 + 2 * i) * dtMs) / 300;
      }
    }
  };
  /** Stops the fight, and waits for the last shot, claim and status. */
  const rest = () => {
    f.hooks.beforeStep = () => {};
    return f.run(12_000);
  };
  return { ...f, random, pick, orderOf, rest };
}

/** A sink that keeps what it is given. */
export function memorySink() {
  const chunks = [];
  const sink = new Writable({ write: (chunk, _encoding, done) => (chunks.push(chunk), done()) });
  return Object.assign(sink, { text: () => Buffer.concat(chunks).toString() });
}
