import assert from "node:assert/strict";
import { expect, it } from "@jest/globals";
import { Decoder, Encoder } from "@colyseus/schema";
import fc from "fast-check";
import { CombatEngine, CombatState, Unit } from "colyseus-combat";
import { ABILITY_STATUSES, anyAttack } from "../support/any-abilities.ts";
import { EventModel } from "../support/event-model.ts";
import { check } from "../support/property.ts";
import { asSynced } from "../support/as-synced.ts";
import { shot } from "../support/fight.ts";
import { RULES as WILD } from "../support/wild-fight.ts";

Encoder.BUFFER_SIZE = 256 * 1024;

const RULES = {
  ...WILD,
  limits: { zones: 30 },
  statuses: { ...WILD.statuses, ...ABILITY_STATUSES },
  attacks: {
    ...WILD.attacks,
    rifle: shot("instant", { speed: undefined, pierce: 1, offset: 0.7 }, { range: 9, cooldownMs: 210 }),
    scatter: shot(
      "instant",
      { speed: undefined, count: 3, spreadDegrees: 30, radius: 0.2, splash: { radius: 1 } },
      { damage: 6, windupMs: [0, 90, 260], cooldownMs: 480, lifesteal: 0.5, applies: ["stun"] },
    ),
  },
};

const id = fc.constantFrom("a", "b", "c", "d", "constructor");
const coordinate = fc.integer({ min: -20, max: 50 }).map((tenths) => tenths / 5);
const point = fc.record({ x: coordinate, y: coordinate }, { noNullPrototype: true });
const team = fc.constantFrom("", "red", "blue");
/** The names of the attacks that each run draws for itself. */
const DRAWN = ["p", "q", "r", "s"];
const drawn = fc.constantFrom(...DRAWN);
const attack = fc.oneof(fc.constantFrom(...Object.keys(RULES.attacks)), drawn);
const status = fc.constantFrom(...Object.keys(RULES.statuses));
const amount = fc.integer({ min: 0, max: 70 });
const aim = fc.oneof(fc.record({ target: id }), fc.record({ point }), fc.record({ angle: coordinate }));
const lagMs = fc.integer({ min: -50, max: 400 });

const nth = (map, n) => [...(map?.values() ?? [])][n]?.id ?? 0;
const spawn = (combat, id, at, team) =>
  combat.unit(id) ?? combat.spawn({ id, ...at, team, hp: 40, maxHp: 60, resist: { fire: 0.5 } }, new Unit());

/** By name: how often, the arguments, and what it does. */
const ACTIONS = {
  spawn: [3, [id, point, team], spawn],
  respawn: [
    1,
    [id, point],
    (combat, id, at) => {
      const unit = combat.unit(id);
      if (combat.remove(id) && !combat.unit(id)) combat.spawn({ id, ...at, hp: 40 }, unit);
    },
  ],
  remove: [1, [id], (combat, id) => combat.remove(id)],
  revive: [3, [id, point], (combat, id, at) => combat.revive(id, at)],
  teleport: [1, [id, point], (combat, id, to) => combat.teleport(id, to)],
  move: [3, [id, point], (combat, id, to) => combat.unit(id)?.assign(to)],
  write: [
    2,
    [
      id,
      fc.record(
        {
          team,
          hp: amount,
          maxHp: amount.map((n) => n + 1),
          radius: fc.nat(3),
          attackSpeed: fc.constantFrom(0.5, 3, 1e4),
        },
        { requiredKeys: [] },
      ),
    ],
    (combat, id, fields) => combat.unit(id)?.assign(fields),
  ],
  attack: [
    8,
    [id, attack, id, fc.boolean(), fc.boolean()],
    (combat, unit, attack, target, repeat, interrupt) =>
      combat.attack({ unit, attack, target, repeat, interrupt }),
  ],
  attackPoint: [
    2,
    [id, attack, point, fc.boolean()],
    (combat, unit, attack, point, repeat) => combat.attack({ unit, attack, point, repeat }),
  ],
  attackLate: [
    8,
    [
      id,
      attack,
      aim,
      lagMs,
      fc.record({
        repeat: fc.boolean(),
        interrupt: fc.boolean(),
        ahead: fc.boolean(),
        bufferMs: fc.nat(200),
      }),
    ],
    (combat, unit, attack, aim, lagMs, flags) =>
      combat.attack({ unit, attack, ...aim, ...flags, at: combat.now - lagMs }),
  ],
  dieSwinging: [
    2,
    [id, point],
    (combat, unit, point) =>
      combat.attack({ unit, attack: "sweep", point }).ok && combat.damage({ target: unit, amount: 1e6 }),
  ],
  aim: [2, [id, aim, lagMs], (combat, id, aim, lagMs) => combat.aim(id, { ...aim, at: combat.now - lagMs })],
  release: [
    3,
    [id, fc.option(aim, { freq: 2 }), lagMs],
    (combat, id, aim, lagMs) => combat.release(id, { ...aim, at: combat.now - lagMs }),
  ],
  tap: [
    2,
    [id, drawn, id],
    (combat, unit, attack, target) =>
      combat.attack({ unit, attack, target, interrupt: true }).ok && combat.release(unit),
  ],
  reload: [
    1,
    [id, drawn, lagMs],
    (combat, id, attack, lagMs) => combat.reload(id, attack, { at: combat.now - lagMs }),
  ],
  redirect: [
    2,
    [fc.nat(3), aim, fc.option(id, { nil: undefined, freq: 2 })],
    (combat, n, aim, source) => combat.redirect(nth(combat.state.projectiles, n), { ...aim, source }),
  ],
  ownNumbers: [
    1,
    [id, status, amount, fc.constantFrom(0, 0.5)],
    (combat, target, status, shield, moveSpeed) =>
      combat.applyStatus({ target, status, shield, moveSpeed, durationMs: 100 }),
  ],
  setCooldown: [1, [id, attack, fc.constantFrom(0, 250)], (combat, ...args) => combat.setCooldown(...args)],
  fire: [
    2,
    [attack, fc.option(id, { nil: undefined }), point, aim],
    (combat, attack, source, from, aim) => combat.fire({ attack, source, from, ...aim }),
  ],
  push: [
    1,
    [id, coordinate, coordinate, fc.constantFrom(0, 120, 600)],
    (combat, unit, angle, distance, durationMs) => combat.push({ unit, angle, distance, durationMs }),
  ],
  removeProjectile: [
    1,
    [fc.nat(1)],
    (combat, n) => combat.removeProjectile(nth(combat.state.projectiles, n)),
  ],
  removeZone: [1, [fc.nat(1)], (combat, n) => combat.removeZone(nth(combat.state.zones, n))],
  announce: [1, [id], (combat, unit) => combat.announce({ name: "cheer", data: { unit }, unit })],
  stop: [1, [id], (combat, id) => combat.stop(id)],
  damage: [
    2,
    [id, amount, id, fc.option(attack, { nil: undefined })],
    (combat, target, amount, source, attack) => combat.damage({ target, amount, source, attack }),
  ],
  heal: [1, [id, amount], (combat, target, amount) => combat.heal({ target, amount })],
  applyStatus: [
    2,
    [id, status, id],
    (combat, target, status, source) => combat.applyStatus({ target, status, source }),
  ],
  parry: [
    1,
    [id, id],
    (combat, target, foe) =>
      combat.aim(target, { target: foe }) && combat.applyStatus({ target, status: "parry" }),
  ],
  clearStatus: [1, [id, status], (combat, target, status) => combat.clearStatus({ target, status })],
};

const action = fc.oneof(
  ...Object.entries(ACTIONS).map(([name, [weight, args]]) => ({
    weight,
    arbitrary: fc.tuple(fc.constant(name), ...args),
  })),
);
const operation = fc.oneof(
  { weight: 14, arbitrary: action },
  { weight: 1, arbitrary: fc.tuple(fc.constant("define"), drawn, fc.nat(5)) },
  { weight: 5, arbitrary: fc.tuple(fc.constant("step"), fc.constantFrom(0, 0.4, 1000 / 60, 50, 130, 400)) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("patch")) },
  { weight: 1, arbitrary: fc.tuple(fc.constant("query"), point, fc.nat(8), id) },
  // The next event of a type sets off an action from within its handler.
  {
    weight: 3,
    arbitrary: fc.tuple(
      fc.constant("handler"),
      fc.constantFrom("*", "damage", "death", "swing", "land", "status", "zone", "push", "miss"),
      action,
    ),
  },
);

function checkQueries(combat, centre, radius, id) {
  const living = [...combat.state.units.values()].filter(({ alive }) => alive);
  const gap = (from, unit) => Math.hypot(unit.x - from.x, unit.y - from.y) - unit.radius;
  const ids = (units) => units.map((unit) => unit.id).sort();
  assert.deepEqual(
    ids(combat.unitsWithin(centre, radius)),
    ids(living.filter((unit) => gap(centre, unit) <= radius + 1e-6)),
  );

  const self = combat.unit(id);
  if (!self) return;
  const enemies = living.filter((unit) => unit !== self && (unit.team !== self.team || unit.team === ""));
  const least = Math.min(...enemies.map((unit) => gap(self, unit)));
  const found = combat.nearestEnemy(id, radius);
  if (least - self.radius > radius + 1e-6) assert.equal(found, undefined);
  else assert.ok(enemies.includes(found) && gap(self, found) <= least + 1e-9, "the nearest enemy");
}

function play(options, definitions, bystanders, operations, counts) {
  const attacks = { ...RULES.attacks, ...Object.fromEntries(DRAWN.map((name, i) => [name, definitions[i]])) };
  const state = new CombatState();
  const encoder = new Encoder(state);
  const decoder = new Decoder(new CombatState());
  const combat = new CombatEngine({ ...RULES, ...options, attacks, state });
  const model = new EventModel(attacks, counts, options.maxBackdateMs);
  combat.on("*", (event) => model.hear(event, combat.now));

  const run = ([name, ...args]) => (ACTIONS[name]?.[2] ?? others[name])(combat, ...args);
  const others = {
    step(_, ms) {
      combat.step(ms);
      model.checkState(state);
    },
    patch() {
      decoder.decode(encoder.encode());
      encoder.discardChanges();
      assert.deepEqual(asSynced(decoder.state), asSynced(state));
    },
    define(_, name, index) {
      // The model comes first, because a handler may use the new attack before the call returns.
      model.define(name, definitions[index], state.seq);
      combat.define(name, definitions[index]);
    },
    query: checkQueries,
    handler(_, type, action) {
      const off = combat.on(type, () => (off(), run(action)));
    },
  };

  // Enough of them that the spatial index is more than a list.
  bystanders.forEach((at, i) => spawn(combat, `idle${i}`, { x: at.x * 4, y: at.y * 4 }, "red"));
  ["a", "b", "c"].forEach((id, i) => spawn(combat, id, { x: i, y: 0 }, ""));
  operations.forEach(run);
  // A handler that is still waiting may order another repeat.
  for (let seq; seq !== state.seq || state.projectiles.size > 0;) {
    seq = state.seq;
    for (const id of [...state.units.keys()]) combat.stop(id);
    run(["step", 10_000]);
  }
  run(["patch"]);
  model.checkAllEnded();
  counts.operations += operations.length;
}

it("keeps HP, events, synced state and queries consistent under random operations", () => {
  const counts = { operations: 0 };
  check(
    fc.property(
      fc.record({
        meleePolicy: fc.constantFrom("flush", "cancel", "delayed", "immediate"),
        maxBackdateMs: fc.constantFrom(0, 300, 300),
        rounding: fc.constantFrom("nearest", "carry"),
      }),
      fc
        .array(anyAttack, { minLength: 6, maxLength: 6 })
        .map(([first, ...rest]) => [{ ...first, followUp: { attack: "rifle", withinMs: 400 } }, ...rest]),
      fc.array(point, { maxLength: 40, size: "max" }),
      fc.array(operation, { minLength: 1, maxLength: 300, size: "max" }),
      (...drawn) => play(...drawn, counts),
    ),
    150,
  );
  if (process.env.SOAK) console.log(counts);
  for (const kind of [
    "death",
    "continuation",
    "spent zone",
    "flushed",
    "cancel",
    "land",
    "miss",
    "heal",
    "maxHp",
    "revive",
    "backdated swing",
    "backdated launch",
    "instant launch",
    "hit",
    "aim",
    "release",
    "reload",
    "push",
    "zoneEnd",
    "jump",
    "fired",
    "parried",
    "custom",
    "refused zone",
  ])
    expect([kind, counts[kind] > 10]).toEqual([kind, true]);
});
