import { afterEach, expect, it, jest } from "@jest/globals";
import { CombatEngine } from "colyseus-combat";
import { attacks, statuses } from "../rooms/skirmish/attacks.ts";
import { BOTS, Bot } from "../rooms/skirmish/bot.ts";
import { FIGHTERS } from "../rooms/skirmish/fighters.ts";
import { distance } from "../rooms/skirmish/geometry.ts";
import { BUSHES, homeOf, raycast } from "../rooms/skirmish/map.ts";
import { movement, WALK_SPEED } from "../rooms/skirmish/movement.ts";
import { keepScore } from "../rooms/skirmish/scoring.ts";
import { isHiddenFrom } from "../rooms/skirmish/sight.ts";
import { Fighter } from "../rooms/skirmish/state.ts";
import { seededRandom } from "../src/engine/structures/random.ts";

const TICK_MS = 1000 / 30;

afterEach(() => void jest.restoreAllMocks());

function fight() {
  const combat = new CombatEngine({ attacks, statuses, raycast, unit: Fighter });
  const spawn = (name: string, team: string, x: number, y: number, hp = 100) =>
    combat.spawn({ id: name, team, x, y, hp }, new Fighter({ name }));
  return { combat, spawn };
}

it("stops a push at a wall, and slides a walk along it", () => {
  const ada = fight().spawn("Ada", "blue", 7, 5);
  const step = (heading, push) => movement.step(ada, heading, { dt: TICK_MS / 1000, moveSpeed: 1, push });
  for (let i = 0; i < 9; i++) step({ x: 1, y: 0 }, { x: 0.45, y: 0 });
  expect([ada.x, ada.y]).toEqual([7.5, expect.closeTo(5)]);

  for (let i = 0; i < 9; i++) step({ x: 1, y: 1 }, { x: 0, y: 0 });
  expect([ada.x, ada.y]).toEqual([7.5, expect.closeTo(5 + (WALK_SPEED * 0.3) / Math.SQRT2)]);
});

it("hides a fighter in a bush, until an enemy comes near or it is revealed", () => {
  const { combat, spawn } = fight();
  const { x, y } = BUSHES[0]!;
  const ada = spawn("Ada", "blue", x, y);
  const [near, far] = [spawn("Near", "red", x + 2, y), spawn("Far", "red", x + 6, y)];
  expect([isHiddenFrom(near, ada), isHiddenFrom(far, ada), isHiddenFrom(ada, far)]).toEqual([
    false,
    true,
    false,
  ]);
  combat.applyStatus({ target: "Ada", status: "revealed" });
  expect(isHiddenFrom(far, ada)).toBe(false);
});

it("gives the name and the point to a player who left while the grenade flew", () => {
  const { combat, spawn } = fight();
  const score = { blue: 0, red: 0 };
  const kills: unknown[] = [];
  keepScore(combat, score);
  combat.on("custom", ({ data }) => kills.push(data));
  spawn("Ada", "blue", 2, 1);
  spawn("Bo", "red", 9, 1, 5);
  combat.attack({ unit: "Ada", attack: "grenade", point: { x: 9, y: 1 } });
  combat.step(500);
  combat.remove("Ada");
  combat.step(1000);
  expect(score).toEqual({ blue: 1, red: 0 });
  expect(kills).toEqual([
    { killer: { name: "Ada", team: "blue" }, victim: { name: "Bo", team: "red" }, score },
  ]);
});

it("has bots that use every attack, and do not walk into walls", () => {
  jest.spyOn(Math, "random").mockImplementation(seededRandom(1));
  const { combat } = fight();
  const bots = BOTS.map(
    ({ name, team, kind, lane }) =>
      new Bot(combat, combat.spawn({ id: name, team, kind, ...FIGHTERS[kind], ...homeOf(team) }), lane),
  );
  const used = new Set<string>();
  combat.on("swing", ({ attack }) => used.add(attack));
  combat.on("death", ({ unit }) => combat.revive(unit, homeOf(combat.unit(unit)!.team)));

  let [steps, blocked] = [0, 0];
  for (; combat.now < 25_000; combat.step(TICK_MS)) {
    for (const bot of bots) {
      const heading = bot.play();
      const { unit } = bot;
      const from = { x: unit.x, y: unit.y };
      const stride = (Math.hypot(heading.x, heading.y) * WALK_SPEED * unit.moveSpeed * TICK_MS) / 1000;
      bot.walk(heading, TICK_MS);
      if (stride > 0) steps++;
      if (distance(from, unit) < stride / 2) blocked++;
    }
  }
  expect([...used].sort()).toEqual(Object.keys(attacks).sort());
  expect(steps).toBeGreaterThan(4000);
  expect(blocked).toBe(0);
});
