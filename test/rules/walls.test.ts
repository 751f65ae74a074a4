import { describe, expect, it } from "@jest/globals";
import { wallAt } from "../support/fight.ts";
import { blow, hitscan, trial } from "../support/trial.ts";

const radians = (degrees) => (degrees * Math.PI) / 180;

/** Thin walls, each given as [x1, y1, x2, y2]. */
const segments =
  (...walls) =>
  (from, to) =>
    Math.min(
      1,
      ...walls.map(([x1, y1, x2, y2]) => {
        const [dx, dy, wx, wy] = [to.x - from.x, to.y - from.y, x2 - x1, y2 - y1];
        const onRay = ((x1 - from.x) * wy - (y1 - from.y) * wx) / (dx * wy - dy * wx);
        const onWall = ((x1 - from.x) * dy - (y1 - from.y) * dx) / (dx * wy - dy * wx);
        return onRay >= 0 && onWall >= 0 && onWall <= 1 ? onRay : 1;
      }),
    );

/** Everything beyond x = 5 is solid, so a ray that starts there is blocked at once. */
const solid = (from, to) => (from.x >= 5 ? 0 : wallAt(5)(from, to));

/** Where "a" ends after a push of 5 at each of the angles, all at once. */
function pushed(raycast, a, angles, dtMs = 50) {
  const { combat, until } = trial(blow, { a }, { raycast });
  for (const degrees of angles)
    combat.push({ unit: "a", angle: radians(degrees), distance: 5, durationMs: 200 });
  until(1000, dtMs);
  const { x, y } = combat.unit("a");
  return { x, y };
}

const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });

describe.each([
  ["thin", wallAt(5)],
  ["solid", solid],
])("at a %s wall", (_, raycast) => {
  it.each([0, 20, 45, -63, 80, -85])("a push at %d° ends with the body touching it", (degrees) => {
    const end = pushed(raycast, 4.2, [degrees]);
    expect(end).toEqual(near(4.5, 0.3 * Math.tan(radians(degrees))));
    expect(end.x).toBeLessThan(4.5 + 1e-6);
  });

  it.each([4.5, 4.9])("a unit at %d is pushed along it and away from it, but not into it", (x) => {
    const ends = [90, -90, 100, 180, 80, 0].map((degrees) => pushed(raycast, x, [degrees]));
    expect(ends).toEqual([
      near(x, 5),
      near(x, -5),
      near(x - 0.868, 4.924),
      near(x - 5, 0),
      near(x, 0),
      near(x, 0),
    ]);
  });

  it.each([1, 16, 500])("pushes that reach it only together stop there, in steps of %i ms", (dtMs) => {
    expect(pushed(raycast, 2.5, [70, 70], dtMs)).toEqual(near(4.5, 2 * Math.tan(radians(70))));
  });

  it("a dash at 80° from against it goes nowhere", () => {
    const dash = { ...blow, arcDegrees: 90, dash: { distance: 5, durationMs: 200 } };
    const { combat, order, until } = trial(dash, { a: 4.5 }, { raycast });
    order({ angle: radians(80) });
    until(500);
    expect(combat.unit("a")).toMatchObject({ x: 4.5, y: 0 });
  });

  it("a knockback leaves a large body its own radius away", () => {
    const shove = hitscan({}, { knockback: { distance: 20, durationMs: 1 } });
    const { order, until, x } = trial(shove, { b: { x: 1, y: 4, radius: 3 } }, { raycast });
    order();
    until(500);
    expect(x("b")).toBe(2);
  });

  it("a push that ends in mid-step does not add to the walk that has reached it", () => {
    const { combat, x } = trial(blow, { a: 4 }, { raycast });
    combat.push({ unit: "a", angle: 0, distance: 0.3, durationMs: 10 });
    combat.unit("a").x = 4.5;
    combat.step(50);
    expect(x("a")).toBe(4.5);
  });
});

it.each([
  ["the end of a wall that its centre would pass", [[3, 0.3, 3, 9]], near(2.6, 0)],
  ["a wall that points at it", [[3, 0.3, 9, 0.3]], near(2.6, 0)],
  [
    "a gap that is narrower than it",
    [
      [3, 0.4, 3, 9],
      [3, -0.4, 3, -9],
    ],
    near(2.7, 0),
  ],
  [
    "the inside of a corner",
    [
      [4, 0, 0, 4],
      [4, 0, 0, -4],
    ],
    near(4 - Math.SQRT1_2, 0),
  ],
  [
    "nothing in a corridor of its own width",
    [
      [-1, 0.5, 9, 0.5],
      [-1, -0.5, 9, -0.5],
    ],
    near(5, 0),
  ],
])("a pushed body stops at %s", (_, walls, end) => {
  expect(pushed(segments(...walls), 0, [0])).toEqual(end);
});
