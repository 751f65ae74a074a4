import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { step } from "../../src/engine/loop/call.ts";
import { REACTIONS } from "../../src/engine/loop/reactions.ts";
import { World } from "../../src/engine/world/world.ts";
import { SpatialIndex } from "../../src/shared/grid/spatial-index.ts";
import { remove, teleport } from "../../src/engine/units/lifecycle.ts";
import { spawn as spawnIn } from "../../src/engine/units/spawn.ts";
import { CombatState } from "../../src/schema/index.ts";
import { distance, nearestOnSegment } from "../../src/shared/geometry.ts";
import { fight, shot } from "../support/fight.ts";
import { check } from "../support/property.ts";
import { seededRandom } from "../support/random.ts";

it("finds what brute force finds, in a crowd of any scale, anywhere, with giants and leaps in it", () => {
  const world = fc.tuple(
    fc.nat(),
    fc.constantFrom(0.01, 1, 1000),
    fc.constantFrom(0, -77, 1e7),
    fc.integer({ min: 1, max: 300 }),
  );
  let found = 0;
  check(
    fc.property(fc.noShrink(world), ([seed, scale, offset, count]) => {
      const random = seededRandom(seed);
      const rarely = (rare, usual) => (random() < 0.05 ? rare : usual) * random() * scale;
      const place = () => ({ x: offset + 60 * scale * random(), y: 60 * scale * random() - offset });
      const { combat, spawn } = fight({ attacks: {} });

      for (let round = 0; round < 80; round++) {
        for (let i = 0; i < count; i++) {
          const unit = combat.unit(`u${i}`);
          if (!unit) spawn(`u${i}`, { ...place(), radius: rarely(20, 1) });
          else if (random() < 0.02) combat.remove(unit.id);
          else if (random() < 0.8) unit.x += rarely(-40, 1);
        }
        if (round % 2) combat.step(50);
        const [centre, radius] = [place(), rarely(500, 6)];
        const isNear = ({ x, y, radius: size }) =>
          Math.hypot(x - centre.x, y - centre.y) - size <= radius + 1e-6;
        const ids = (units) => units.map(({ id }) => id).sort();
        const expected = ids([...combat.state.units.values()].filter(isNear));
        expect(ids(combat.unitsWithin(centre, radius))).toEqual(expected);
        found += expected.length;
      }
    }),
    20,
  );
  expect(found).toBeGreaterThan(1000);
});

it("lets a shot hit a unit of a crowd that leaps across its path within a step", () => {
  const crowd = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`idle${i}`, { x: i, y: 100 }]));
  const { combat, lines } = fight(
    { attacks: { bullet: shot("straight") } },
    { ...crowd, a: 0, b: { x: 5, y: -50 } },
  );
  combat.attack({ unit: "a", attack: "bullet", point: { x: 1, y: 0 } });
  combat.step(450);
  combat.unit("b").y = 50;
  combat.step(100);
  expect(lines("damage")).toEqual(["500 damage b 20"]);
});

it("finds every disc near a segment, once, while the cells adapt to long and short searches", () => {
  let found = 0;
  check(
    fc.property(fc.noShrink(fc.tuple(fc.nat(), fc.constantFrom(0.01, 1, 1000))), ([seed, scale]) => {
      const random = seededRandom(seed);
      const place = () => ({ x: (random() - 0.5) * 80 * scale, y: (random() - 0.5) * 80 * scale });
      const index = new SpatialIndex(() => true);
      const discs = Array.from({ length: 150 }, () => ({ slot: -1 }));
      const move = (disc) => {
        const { x, y, r } = Object.assign(disc, place(), { r: random() ** 12 * 15 * scale });
        disc.slot = index.put(disc, disc.slot, { minX: x - r, minY: y - r, maxX: x + r, maxY: y + r });
      };
      discs.forEach(move);

      for (let round = 0; round < 1200; round++) {
        move(discs[round % discs.length]);
        const [a, far, pad] = [place(), place(), random() ** 4 * 3 * scale];
        const b = round % 1000 > 300 ? a : [far, { ...far, x: a.x }, { ...far, y: a.y }, far][round % 4];
        const result = index.searchAlong({ fromX: a.x, fromY: a.y, toX: b.x, toY: b.y, pad });
        const gapTo = (disc) => distance(disc, nearestOnSegment(a, b, disc)) - disc.r;
        const near = discs.filter((disc) => gapTo(disc) <= pad);
        if (!near.every((disc) => result.includes(disc)) || new Set(result).size < result.length)
          return false;
        // The corners of a box reach further than its disc, but not by much.
        if (result.some((disc) => gapTo(disc) > 2 * (pad + disc.r))) return false;
        found += near.length;
      }
      return true;
    }),
    4,
  );
  expect(found).toBeGreaterThan(1000);
});

it("finds a unit wherever it has been within its history, and not where it was long before", () => {
  check(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const random = seededRandom(seed);
      const place = () => ({ x: 200 * random(), y: 200 * random() });
      const world = new World(
        { attacks: { bolt: shot("straight", {}, { authority: "client" }) } },
        new CombatState(),
        REACTIONS,
      );
      world.host = {
        maxRewindMs: 300,
        isConnected: () => true,
        hasView: () => false,
        isClient: () => true,
        sightOf() {},
        receive() {},
      };
      /** By body, where it was at the end of each recent step. */
      const trails = new Map();
      const isFound = (body, { x, y }) =>
        world.space
          .indexFrom(world.now - 300)
          .search(x, y, x, y)
          .includes(body);

      for (let round = 0; round < 60; round++) {
        trails.set(world.bodies.get(spawnIn(world, { hp: 1, ...place() }).id), []);
        for (const body of trails.keys()) {
          const choice = random();
          if (choice < 0.01) remove(world, body);
          else if (choice < 0.03) teleport(world, body, place());
          else if (choice < 0.06) body.unit.radius = 3 * random();
          else if (choice < 0.7) Object.assign(body.unit, { x: body.x + 5 * random(), y: body.y - random() });
          if (choice < 0.03) trails.set(body, []);
          if (body.removed) trails.delete(body);
        }
        step(world, 10 + 60 * random());
        for (const [body, trail] of trails) {
          trail.push({ at: world.now, centreX: body.x, y: body.y });
          const recent = trail.filter(({ at }) => at >= world.now - 300);
          const edgeOf = ({ centreX, y }) => ({ x: centreX - 0.99 * body.radius, y });
          if (!recent.every((point) => isFound(body, edgeOf(point)))) return false;
          // Everyone walks to the right, so its box has left these behind.
          const old = trail.findLast(({ at }) => at < world.now - 800);
          if (old && isFound(body, { x: old.centreX - 3.01, y: old.y })) return false;
        }
      }
      return true;
    }),
    5,
  );
});

it("finds the nearest enemy that brute force finds, as units move, turn, grow, die and leave", () => {
  const teamings = [
    (roll) => (roll < 0.03 ? "players" : "horde"),
    (roll) => (roll < 0.5 ? "red" : "blue"),
    (roll) => ["", "red", "red"][Math.floor(3 * roll)],
    (roll) => `squad${Math.floor(40 * roll)}`,
    () => "",
  ];
  const byId = (a, b) => (Number(a.id) + Number(b.id)) % 3 === 0;
  const byTeam = (a, b) => a.team !== b.team || a.team === "";
  const world = fc.tuple(
    fc.nat(),
    fc.constantFrom(...teamings),
    fc.constantFrom(1, 6, 100),
    fc.nat(3),
    fc.boolean(),
  );
  let found = 0;
  check(
    fc.property(fc.noShrink(world), ([seed, teamOf, side, hook, isRare]) => {
      const random = seededRandom(seed);
      // Whole numbers, so that there are ties.
      const place = () => ({ x: Math.floor(side * random()), y: Math.floor(side * random()) });
      const hostile = hook === 0 ? byId : undefined;
      const { combat, spawn, kill } = fight({ attacks: {}, hostile });
      /** Oldest first. */
      const units = [];

      for (let round = 0; round < 600; round++) {
        if (round < 200 || random() < 0.1)
          units.push(spawn(`${round}`, { ...place(), team: teamOf(random()) }));
        const [unit, choice] = [units[Math.floor(random() * units.length)], random()];
        if (choice < 0.05) for (const other of units) other.x += other.team === unit.team ? 7 : 0;
        else if (choice < 0.4) Object.assign(unit, place());
        else if (choice < 0.5) unit.team = teamOf(random());
        else if (choice < 0.55) unit.radius = Math.floor(random() ** 4 * 20);
        else if (choice < 0.65) kill(unit.id);
        else if (choice < 0.8) combat.revive(unit.id);
        else if (choice < 0.85) combat.teleport(unit.id, place());
        else if (choice < 0.9) combat.step(50);
        else if (round > 200) combat.remove(units.splice(units.indexOf(unit), 1)[0].id);

        const seeker = units[Math.floor(random() * units.length)];
        // Rare, short searches of a crowd are answered from the grid, and all others from the tree.
        if (isRare && round < 200) continue;
        if (isRare) combat.step(1);
        const range = !isRare && random() < 0.5 ? Infinity : Math.floor(30 * random());
        const gapTo = (other) => distance(seeker, other) - other.radius;
        const expected = units
          .filter((other) => other.alive && other !== seeker && (hostile ?? byTeam)(seeker, other))
          .filter((other) => gapTo(other) <= seeker.radius + range + 1e-6)
          .reduce((best, other) => (best && gapTo(best) <= gapTo(other) ? best : other), undefined);
        if (combat.nearestEnemy(seeker.id, range) !== expected) return false;
        if (expected) found++;
      }
      return true;
    }),
    20,
  );
  expect(found).toBeGreaterThan(1000);
});

it("hits units that a handler spawns in mid-step, as it does those that stood there before it", () => {
  let hits = 0;
  check(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const outcome = (isInHandler) => {
        const random = seededRandom(seed);
        const place = () => ({ x: 40 * random(), y: 40 * random() });
        const bolt = shot("straight", { speed: 100, radius: 0.3, pierce: 100 }, { windupMs: 1 });
        const late = { ...bolt, windupMs: 40 };
        const { combat, spawn, lines } = fight({ attacks: { bolt, late } });
        const ids = Array.from({ length: 40 }, (_, i) => spawn(`s${i}`, { ...place(), team: "red" }).id);
        const spawnSome = (wave) => {
          for (let i = 0; i < 15; i++) spawn(`${wave}${i}`, { ...place(), radius: 2 * random(), hp: 1e6 });
        };
        for (const [i, unit] of ids.entries())
          combat.attack({ unit, attack: i % 2 ? "bolt" : "late", point: place() });
        // The second wave must also meet the shots that were launched after the first.
        const waves = new Map([
          [1, "first"],
          [40, "second"],
        ]);
        if (isInHandler) {
          combat.on("launch", ({ at }) => {
            if (waves.has(at)) spawnSome(waves.get(at));
            waves.delete(at);
          });
        } else {
          for (const [at, wave] of waves) {
            combat.step(at - combat.now);
            spawnSome(wave);
          }
        }
        combat.step(400 - combat.now);
        return lines("damage").sort();
      };
      const expected = outcome(false);
      expect(outcome(true)).toEqual(expected);
      hits += expected.length;
    }),
    8,
  );
  expect(hits).toBeGreaterThan(100);
});
