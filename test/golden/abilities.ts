import { attacks, statuses } from "./ability-rules.ts";
import { apply, duel, hurt, kill, order } from "./duel.ts";

const fight = (title, units, script, options) =>
  duel(title, { attacks, statuses, ...options }, units, script);
const atB = (attack, more) => order(attack, { target: "b", ...more });
const byB = (attack, more) => order(attack, { unit: "b", target: "a", ...more });
const ally = (x) => ({ x, team: "red", hp: 50 });

/** A wall across the whole plane at x = 5. */
const walled = {
  raycast: (from, to) => ((from.x - 5) * (to.x - 5) < 0 ? (5 - from.x) / (to.x - from.x) : undefined),
};

export const blows = () => [
  ...fight("An amount for each hit frame", { b: 2 }, [[0, atB("flurry")]]),
  ...fight("Arcs at the flank of a boss, and at nobody", { b: { x: 3, y: 3, radius: 2.5 } }, [
    [0, order("slam")],
    [600, order("thrust")],
    [1000, order("thrust", { angle: 3 })],
  ]),
  ...fight("A windup is turned", { b: -2 }, [
    [0, order("slam")],
    [400, (combat) => combat.aim("a", { target: "b", key: 1 })],
  ]),
  ...fight("The target comes too close in a burst", { b: 8 }, [
    [0, atB("volley")],
    [100, (combat) => void (combat.unit("b").x = 2)],
  ]),
  ...fight("A charge that is never released", { b: 2 }, [[0, atB("heave")]]),
  ...fight("A channel steals fractions of life, and loses its target", { a: { hp: 50 }, b: 2 }, [
    [0, atB("drain")],
    [500, atB("drain")],
    [650, (combat) => combat.remove("b")],
  ]),
  ...fight("A mark and a heal are flushed", { b: 2, c: { x: 3, hp: 50 }, d: 4 }, [
    [0, atB("tag")],
    [0, order("bandage", { unit: "d", target: "c" })],
    [200, kill("a")],
    [200, (combat) => combat.remove("d")],
  ]),
  ...fight("The target changes sides in the windup", { b: 2 }, [
    [0, atB("tag")],
    [200, (combat) => void (combat.unit("b").team = "red")],
  ]),
];

export const shots = () => [
  ...fight("Inaccuracy", { b: 5 }, [[0, order("spray")]]),
  ...fight("A muzzle, a radius and a pierce", { b: 3, c: { x: 5, y: 0.6 }, d: 7 }, [[0, order("spear")]]),
  ...fight("A lifetime", { b: 8 }, [[0, order("ember")]]),
  ...fight("A minimum range, and a lob at nobody", { b: 2 }, [
    [0, atB("mortar")],
    [0, order("mortar", { point: { x: 8, y: 0 } })],
  ]),
  ...fight("Splash that heals, and splash that marks", { friend: ally(3), other: ally(4), b: -3, c: -4 }, [
    [0, order("balm")],
    [500, atB("paint")],
  ]),
  ...fight(
    "Splash with lifesteal and knockback, on an invulnerable unit",
    { a: { hp: 50 }, b: 3, c: 4, d: 5 },
    [
      [0, apply("c", "blessed")],
      [0, order("shell")],
    ],
  ),
  ...fight("Splash on a wall", { b: { x: 4, y: 1.5 } }, [[0, order("shell")]], walled),
  ...fight("A homing chain", { b: 3, c: 6, d: 9 }, [[0, atB("boomerang")]]),
  ...fight("A chain past an invulnerable unit", { b: 3, c: 5, d: 7 }, [
    [0, apply("c", "blessed")],
    [0, atB("spark")],
  ]),
  ...fight(
    "Beams that heal, mark and are resisted",
    { friend: ally(-3), b: { x: 3, resist: { default: 0.6 } } },
    [
      [0, order("salve", { target: "friend" })],
      [400, atB("scan")],
      [800, atB("ray")],
    ],
  ),
  ...fight("A missile's target turns intangible, and changes sides", { b: 6 }, [
    [0, atB("missile")],
    [200, apply("b", "ghostly")],
    [2000, atB("missile")],
    [2200, (combat) => void (combat.unit("b").team = "red")],
  ]),
  ...fight(
    "A channel's target walks behind a wall",
    { b: 4 },
    [
      [0, atB("barrage")],
      [190, (combat) => void (combat.unit("b").x = 7)],
    ],
    walled,
  ),
  ...fight("A repeat at an angle is turned", { b: { y: 3 } }, [
    [0, order("pistol", { repeat: true })],
    [250, (combat) => combat.aim("a", { angle: Math.PI / 2 })],
    [550, (combat) => combat.stop("a")],
  ]),
];

export const effects = () => [
  ...fight("Damage dealt, weakness and resistance", { b: 2 }, [
    [0, apply("a", "enraged")],
    [0, apply("b", "cursed", { source: "a" })],
    [0, apply("b", "fireproof")],
    [0, atB("jab")],
    [200, hurt("b", 10, { damageType: "fire" })],
    [300, (combat) => combat.clearStatus({ target: "b", status: "cursed" })],
  ]),
  ...fight("Ticks meet a shield and invulnerability", { b: 2 }, [
    [0, apply("b", "bubble")],
    [0, apply("b", "burning", { source: "a" })],
    [250, hurt("b", 20)],
    [300, apply("b", "blessed")],
  ]),
  ...fight("Regeneration reaches full HP", { a: { hp: 97 } }, [[0, apply("a", "mending")]]),
  ...fight("A short stun over a long one, on a unit that walks", { b: { x: 2, walksUp: 1 } }, [
    [0, apply("b", "dazed")],
    [100, apply("b", "dazed", { durationMs: 100 })],
  ]),
  ...fight("A guard blocks a shove wholly", { b: 2 }, [
    [0, apply("b", "walled")],
    [0, atB("shove")],
  ]),
  ...fight("A stunned unit's guard", { b: 2 }, [
    [0, apply("b", "walled")],
    [0, apply("b", "dazed")],
    [0, atB("jab")],
  ]),
  ...fight("A held guard is struck early and late", { b: 2 }, [
    [0, byB("jab")],
    [50, order("fence")],
    [300, byB("jab")],
  ]),
];

export const pushes = () => [
  ...fight("Knockback, and pellets that knock back", { b: 2, c: -2 }, [
    [0, atB("shove")],
    [200, order("pellets", { target: "c" })],
  ]),
  ...fight("A dash stops at its target", { b: 2.5 }, [[0, atB("rush")]]),
  ...fight("A dash is stunned", {}, [
    [0, order("dodge")],
    [200, apply("a", "dazed")],
  ]),
  ...fight("A rooted unit is ordered to dash", {}, [
    [0, apply("a", "rooted")],
    [0, order("dodge")],
  ]),
  ...fight(
    "Dashes at a wall, straight and slanting",
    { b: 4.5 },
    [
      [0, order("dodge")],
      [0, order("dodge", { unit: "b", angle: 1.4 })],
    ],
    walled,
  ),
  ...fight("The game moves what is pushed", { b: 2 }, [[0, atB("shove")]], { pushes: "game" }),
];

export const zones = () => [
  ...fight("A cast on the ground", { b: 5, c: 6 }, [
    [0, apply("c", "blessed")],
    [0, order("pyre", { point: { x: 5, y: 0 } })],
  ]),
  ...fight("A zone that marks everyone", { b: 2 }, [[0, order("stomp")]]),
  ...fight("An aura is cast twice, and its bearer dies", { b: 5 }, [
    [0, atB("plague")],
    [250, atB("plague")],
    [600, kill("b")],
  ]),
  ...fight(
    "Past the limits on zones and projectiles",
    { b: 8 },
    [
      [0, atB("pyre")],
      [200, atB("pyre")],
      [400, atB("barrage")],
    ],
    { attacks: { pyre: attacks.pyre, barrage: attacks.barrage }, limits: { zones: 1, projectiles: 1 } },
  ),
];

export const calls = () => [
  ...fight("fire, with and without a source", { b: 5 }, [
    [0, (combat) => combat.fire({ attack: "spear", from: { x: 5, y: 5 }, target: "b" })],
    [500, (combat) => combat.fire({ attack: "jab", source: "a", from: { x: 4, y: 0 }, target: "b" })],
    [600, (combat) => combat.fire({ attack: "pyre", source: "a", from: { x: 4, y: 0 }, target: "b" })],
  ]),
  ...fight("push, announce and removeProjectile", { b: 9 }, [
    [0, (combat) => combat.push({ unit: "a", angle: 1, distance: -2, durationMs: 200 })],
    [0, (combat) => combat.announce({ name: "round" })],
    [0, (combat) => combat.announce({ name: "taunt", unit: "a", data: { text: "boo", times: [1, 2] } })],
    [0, atB("missile")],
    [200, (combat) => combat.removeProjectile(2)],
  ]),
  ...fight("damage lends an attack, and a kill has an assist", { a: { owner: "ann" }, b: 2, c: 4 }, [
    [0, hurt("b", 10, { source: "c" })],
    [0, (combat) => combat.heal({ target: "b", amount: 5, source: "c" })],
    [100, hurt("b", 60, { source: "a", attack: "smite" })],
    [200, (combat) => combat.revive("b", { hp: 40, x: 1, y: 1 })],
  ]),
  ...fight(
    "Rounding to the nearest",
    { b: 2 },
    [0, 1, 2].map((time) => [time, hurt("b", 0.4)]),
    { rounding: "nearest" },
  ),
];

const late = (title, units, script) => fight(title, units, script, { maxBackdateMs: 300 });
const runner = { x: 5, y: -2, walksUp: 5 };

export const backdating = () => [
  ...fight("By default, the first late shot finds no history of its runner", { b: runner }, [
    [500, order("pistol", { at: 300 })],
  ]),
  ...late("A late shot at a runner", { b: runner }, [[500, order("pistol", { at: 300, key: 1 })]]),
  ...late("Limits of the room and of the attack", { b: 2 }, [
    [500, atB("jab", { at: 0 })],
    [1000, atB("smite", { at: 0 })],
  ]),
  ...late("A late shell, and a late miss", { b: 2 }, [
    [500, order("shell", { at: 200 })],
    [1500, order("thrust", { at: 1300, angle: 3 })],
  ]),
  ...late("A late dash, by a player who is ahead", { a: { walksUp: 1 }, b: 2.5 }, [
    [500, atB("rush", { at: 350, ahead: true })],
  ]),
  ...fight(
    "A late parry, and a late combo that it cuts short",
    { b: 2 },
    [
      [500, byB("riposte", { at: 400 })],
      [600, atB("combo", { at: 420 })],
    ],
    {
      maxBackdateMs: 300,
      attacks: {
        riposte: { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 900, applies: ["riposte"] },
        combo: { kind: "melee", damage: 30, range: 2, windupMs: [20, 80, 140], cooldownMs: 900 },
      },
      statuses: {
        riposte: { durationMs: 200, guard: { parryMs: 200, punishes: ["stun"] } },
        stun: { durationMs: 300, stun: true },
      },
    },
  ),
  ...late("A late turn, release and reload", { b: { y: 5 } }, [
    [0, order("longbow")],
    [300, (combat) => combat.aim("a", { point: { x: 0, y: 9 }, at: 200, key: 1 })],
    [500, (combat) => combat.release("a", { at: 400, key: 2 })],
    [1000, atB("ray")],
    [1150, (combat) => combat.release("a", { key: 3 })],
    [1500, atB("pistol")],
    [2000, (combat) => combat.reload("a", "pistol", { at: 1900, key: 4 })],
  ]),
];
