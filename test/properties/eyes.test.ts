import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { Eyes } from "../../src/plugin/vision/eyes.ts";
import { check } from "../support/property.ts";
import { seededRandom } from "../support/random.ts";

const crowds = fc.record({
  seed: fc.nat(),
  eyeCount: fc.constantFrom(0, 1, 5, 60, 300),
  width: fc.constantFrom(20, 150, 2000),
  sights: fc.subarray([0, 0.3, 5.6, 5.7, 8, 11.3, 40, Infinity], { minLength: 1, maxLength: 3 }),
});

it("sees just what a loop over every eye sees, as scouts or as an army", () => {
  const counts = { oneSearch: 0, manySearches: 0, seen: 0, hidden: 0 };
  check(
    fc.property(crowds, ({ seed, eyeCount, width, sights }) => {
      const random = seededRandom(seed);
      const pick = (values) => values[Math.floor(random() * values.length)];
      const bodies = Array.from({ length: eyeCount + 100 }, (_, id) => ({
        id,
        x: (random() - 0.5) * width,
        y: (random() - 0.5) * width,
        radius: pick([0, 0.5, 0.5, 6, 50]),
        sight: pick(sights),
      }));
      const [own, others] = [bodies.slice(0, eyeCount), bodies.slice(eyeCount)];
      const reaches = (eye, { x, y, radius }) =>
        eye.sight > 0 && Math.hypot(x - eye.x, y - eye.y) <= eye.sight + radius;
      const canSee = (viewer, target) => (viewer.id + target.id) % 3 > 0;
      const eyes = new Eyes({ radiusOf: ({ sight }) => sight, canSee, isClear: () => true }, own);

      let searches = 0;
      const bodiesIn = (minX, minY, maxX, maxY) => {
        searches++;
        return others.filter(
          ({ x, y, radius }) =>
            x + radius >= minX && x - radius <= maxX && y + radius >= minY && y - radius <= maxY,
        );
      };
      const seen = new Set();
      eyes.scan(
        { bodiesIn },
        (body) => seen.has(body),
        (body) => seen.add(body),
      );

      expect(others.map((body) => seen.has(body))).toEqual(
        others.map((body) => own.some((eye) => reaches(eye, body) && canSee(eye, body))),
      );
      expect(others.map((disc) => eyes.seeGround(disc, disc.radius))).toEqual(
        others.map((disc) => own.some((eye) => reaches(eye, disc))),
      );
      if (eyeCount >= 60) counts[searches === 1 ? "oneSearch" : "manySearches"]++;
      counts.seen += seen.size;
      counts.hidden += others.length - seen.size;
    }),
    300,
  );
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
});
