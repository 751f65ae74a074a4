import { transformSync } from "@swc/core";
import { filesOf } from "../support/pages.ts";
import { duel, order } from "./duel.ts";
import { attacks as others } from "./rules.ts";
import { wallAt } from "../support/fight.ts";

/** All that the code of docs/guides/cookbook.md exports. */
export const cookbook = { attacks: {}, statuses: {}, functions: {} };
for (const source of Object.values(filesOf("docs/guides/cookbook.md"))) {
  const jsc = { parser: { syntax: "typescript" }, target: "es2022" };
  const exports = {};
  new Function("exports", transformSync(source, { jsc, module: { type: "commonjs" } }).code)(exports);
  const { attacks, statuses, ...functions } = exports;
  Object.assign(cookbook.attacks, attacks);
  Object.assign(cookbook.statuses, statuses);
  Object.assign(cookbook.functions, functions);
}

const { addClusterBomb, pickUpWand, resetOnKill } = cookbook.functions;
const { execute, addThorns, addWard, addSteering, addTaunt, obeyTaunt, addSummon } = cookbook.functions;
const rules = { attacks: { ...cookbook.attacks, arrow: others.arrow }, statuses: cookbook.statuses };
const recipe = (title, units, script, endAt) => duel(title, rules, units, script, endAt);
const byB = (attack, more) => order(attack, { unit: "b", target: "a", ...more });
const ally = (x) => ({ x, team: "red", hp: 50 });

export const blades = () => [
  ...recipe("A combo", { b: 2 }, [[0, order("combo")]]),
  ...recipe("A lunge at a unit that was out of reach", { b: 5 }, [[0, order("lunge")]]),
  ...recipe("A whirlwind", { b: 2, c: -2 }, [[0, order("whirlwind")]]),
  ...recipe(
    "A stun gives immunity to the next",
    { b: 2 },
    [[0, order("bash", { target: "b", repeat: true })]],
    3600,
  ),
];

export const defence = () => [
  ...recipe("A roll through an arrow and a blow", { b: 6, c: { x: 1, y: 1.5 } }, [
    [0, byB("bash", { unit: "c" })],
    [200, byB("arrow")],
    [400, order("roll")],
  ]),
  ...recipe("A parry cancels a recovery, and staggers", { b: 2 }, [
    [0, order("combo")],
    [700, byB("combo")],
    [1100, order("parry")],
  ]),
  ...recipe("A shield is held, turned away and lowered", { b: 2 }, [
    [0, order("shield")],
    [0, byB("combo")],
    [600, (combat) => combat.aim("a", { angle: 3 })],
    [800, (combat) => combat.release("a")],
  ]),
  ...recipe(
    "A blink has three charges",
    {},
    [0, 200, 400, 600, 4000].map((time) => [time, order("blink")]),
  ),
];

export const guns = () => [
  ...recipe(
    "A rifle empties its magazine and reloads",
    { b: 10 },
    [[0, order("rifle", { repeat: true })]],
    1950,
  ),
  ...recipe("A shotgun, near and far", { b: 2, c: -8 }, [
    [0, order("shotgun")],
    [900, order("shotgun", { target: "c" })],
  ]),
  ...recipe("A bow, half drawn and fully drawn", { b: 10 }, [
    [0, order("bow")],
    [600, (combat) => combat.release("a")],
    [1000, order("bow")],
    [2500, (combat) => combat.release("a", { target: "b" })],
  ]),
  ...recipe("A hook", { b: 8 }, [[0, order("hook")]]),
];

export const spells = () => [
  ...recipe("Chain lightning", { b: 5, c: 8, d: 11, e: 14, f: 17 }, [
    [0, order("lightning", { target: "b" })],
  ]),
  ...recipe("A beam is turned from one unit to the ground and to another", { b: 5, c: { y: 5 } }, [
    [0, order("beam")],
    [650, (combat) => combat.aim("a", { point: { x: 5, y: 5 } })],
    [750, (combat) => combat.aim("a", { target: "c" })],
    [950, (combat) => combat.release("a")],
  ]),
  ...recipe(
    "A grenade leaves fire",
    { b: 5, c: 7 },
    [[0, order("grenade", { point: { x: 5, y: 0 } })]],
    3000,
  ),
  ...recipe("A healing aura", { friend: ally(2), b: { x: -2, hp: 50 } }, [[0, order("aura")]], 3500),
  ...recipe("A heal spell", { friend: ally(5) }, [[0, order("mend", { target: "friend" })]]),
];

export const tricks = () => [
  ...recipe("A cluster bomb", { b: 10, c: 13 }, [
    [0, addClusterBomb],
    [0, order("cluster", { target: "b" })],
  ]),
  ...recipe("A wand", { a: { attacks: ["bash"] }, b: 5 }, [
    [0, (combat) => pickUpWand(combat, "a", 2)],
    [0, order("wand 2", { target: "b" })],
  ]),
  ...recipe("A kill resets a cooldown", { b: { x: 5, hp: 10 }, c: 8 }, [
    [0, (combat) => resetOnKill(combat, "lunge")],
    [0, order("lunge")],
    [300, order("lunge")],
  ]),
];

const at = (x) => ({ point: { x, y: 0 } });
const onB = (attack) => order(attack, { target: "b" });

export const control = () => [
  ...recipe("A silence cancels a spell, and is cleansed", { b: 2 }, [
    [0, byB("silence")],
    [200, onB("smite")],
    [600, order("cleanse")],
  ]),
  ...recipe("A disarm refuses a blow", { b: 2 }, [
    [0, byB("disarm")],
    [600, order("jab")],
  ]),
  ...recipe("Super armour", { b: 2 }, [
    [0, order("brace")],
    [0, byB("flurry")],
  ]),
  ...recipe("A global cooldown", { b: 2 }, [
    [0, onB("scorch")],
    [1000, onB("smite")],
    [1500, onB("smite")],
  ]),
  ...recipe("A held key goes through a combo", { b: 2 }, [[0, order("jab", { repeat: true })]], 2400),
  ...recipe("A flurry", { b: 2 }, [[0, order("flurry")]]),
  ...recipe("A rush", { b: 3, c: 6 }, [[0, order("rush")]]),
  ...recipe("A leap", { b: 5 }, [[0, order("leap", at(4))]]),
];

export const rebounds = () => [
  ...recipe("A boomerang follows its walking thrower", { a: { walksUp: 2 }, b: { x: 5, y: 0.5 } }, [
    [0, order("boomerang")],
  ]),
  ...duel("A ricochet", { ...rules, raycast: wallAt(5) }, { b: { y: 10 } }, [
    [0, order("ricochet", { angle: Math.PI / 4 })],
  ]),
  ...recipe("A reflecting parry", { b: 5 }, [
    [0, byB("ricochet")],
    [200, order("deflect")],
  ]),
  ...recipe("A wind wall", { b: 10 }, [
    [0, byB("ricochet")],
    [100, order("windWall", at(3))],
  ]),
  ...recipe("A wind wall is removed", {}, [
    [0, order("windWall", at(3))],
    [500, (combat) => combat.removeZone(2)],
  ]),
  ...recipe("A trap", { b: { x: 2, y: -3, walksUp: 2 } }, [[0, order("trap", at(2))]]),
];

export function hooks() {
  let steer;
  return [
    ...duel("An execute", { ...rules, formula: execute }, { b: { x: 2, hp: 20 } }, [[0, onB("execute")]]),
    ...recipe("Thorns", { b: 2 }, [
      [0, addThorns],
      [0, order("brambles")],
      [0, byB("jab")],
    ]),
    ...recipe("A ward", {}, [
      [0, (combat) => addWard(combat, () => 3)],
      [0, order("ward")],
    ]),
    ...recipe("A steered missile", { b: { x: 4, y: 4 } }, [
      [0, (combat) => (steer = addSteering(combat))],
      [0, order("missile")],
      [1000, () => steer("a", { x: 4, y: 9 })],
    ]),
    ...duel(
      "A taunt",
      { ...rules, canAttack: obeyTaunt },
      { b: 2 },
      [
        [0, (combat) => addTaunt(combat, "bite")],
        [0, onB("taunt")],
      ],
      3000,
    ),
    ...recipe(
      "A summon",
      { b: 6 },
      [
        [0, addSummon],
        [0, order("summon", at(5))],
      ],
      4000,
    ),
  ];
}
