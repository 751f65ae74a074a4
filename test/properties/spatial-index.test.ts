import { expect, it } from "@jest/globals";
import fc from "fast-check";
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
