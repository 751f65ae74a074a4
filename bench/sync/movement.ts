// What a player who moves by the `movement` option is shown. The observer reads only the drawn positions.
import { simulate, type Link } from "colyseus-combat/testing";
import { along, distance } from "../../src/shared/geometry.ts";
import { LINKS } from "../../src/testing/links.ts";
import { seededRandom } from "../../test/support/random.ts";
import {
  drawnBack,
  joinWalker,
  rules,
  SPEED,
  strides,
  walkersRoom,
  WALL_X,
} from "../../test/support/walkers.ts";
import { median, percent, percentile, printTable, verdict } from "../support/report.ts";
import { DRIVEN_DRILLS } from "./own/drills.ts";
import { arcsThatHit } from "./own/measures.ts";
import { onVirtualTime, type Run } from "./own/runs.ts";
import { ATTACKS, RADIUS } from "./own/yard.ts";

const FULL_STRIDE = SPEED / 60;
const { distance: SHOVE, durationMs: SHOVE_MS } = rules.attacks.shove.knockback;

/** Runs `trial` again and again, at uneven times, with a player who walks along y and a spectator. */
async function repeat<Result>(
  link: Link,
  seconds: number,
  seed: number,
  trial: (game: Game, index: number) => Promise<Result>,
) {
  const game = await start(link, seed);
  const random = seededRandom(seed);
  const results = [];
  while (game.sim.now < 1000 * seconds) {
    await game.sim.run(100 * random());
    results.push(await trial(game, results.length));
  }
  Object.assign(game.me.keys, { x: 0, y: 0 });
  await game.sim.run(3000);
  const gapAtRest = distance(game.me.drawn.at(-1)!, game.me.unit);
  await game.sim.dispose();
  return { results, gapAtRest };
}

type Game = Awaited<ReturnType<typeof start>>;

async function start(link: Link, seed: number) {
  const sim = await simulate(walkersRoom(), { seed });
  const me = await joinWalker(sim, link);
  const spectator = await sim.join({ link, options: { spectates: true } });
  const watched: { x: number; y: number }[] = [];
  spectator.onFrame(() => watched.push({ ...spectator.view.units.get(me.sessionId)! }));
  const { combat } = sim.room.plugins;
  me.keys.y = 1;

  /** Puts the unit at `x`, and begins the records once that has been drawn. */
  async function restartAt(x: number): Promise<void> {
    combat.teleport(me.sessionId, { x, y: 0 });
    await sim.run(1200);
    me.drawn.length = watched.length = 0;
  }
  return { sim, me, combat, watched, restartAt };
}

/** Every other round goes into a wall at an angle. */
async function ownAction({ sim, me, restartAt }: Game, index: number): Promise<number> {
  const attack = ["roll", "blink", "lunge", "shield"][index % 4]!;
  const isAtWall = index % 8 >= 4;
  me.keys.x = isAtWall ? 0.5 : 0;
  await restartAt(isAtWall ? WALL_X - 0.5 : 0);
  void me.view.attack({ attack, angle: isAtWall ? 1 : Math.PI / 2 });
  await sim.run(600);
  void me.view.release();
  await sim.run(900);
  return Math.max(drawnBack(me.drawn, "y"), drawnBack(me.drawn, "x"));
}

/** A frame's correction is how far its stride is below the slowed one, or above the full one. */
async function othersStatus({ sim, me, combat, restartAt }: Game, index: number): Promise<number> {
  const attack = (["root", "stun", "slow"] as const)[index % 3]!;
  await restartAt(0);
  combat.attack({ unit: "bot", attack, target: me.sessionId });
  await sim.run(2000);
  const slowed = attack === "slow" ? FULL_STRIDE * rules.statuses.slowed.moveSpeed : 0;
  return Math.max(...strides(me.drawn, "y").map((stride) => Math.max(slowed - stride, stride - FULL_STRIDE)));
}

/** The victim walks across the push. Paces are those of the frames in its middle 80%, as shares of the even pace. */
async function knockback({ sim, me, combat, watched, restartAt }: Game) {
  await restartAt(0);
  combat.teleport("bot", { x: -200, y: me.unit.y });
  combat.attack({ unit: "bot", attack: "shove", target: me.sessionId });
  await sim.run(1500);
  const even = (SHOVE * 1000) / 60 / SHOVE_MS;
  return [me.drawn, watched].map((drawn) => ({
    back: drawnBack(drawn),
    paces: strides(drawn.filter(({ x }) => x > 0.1 * SHOVE && x < 0.9 * SHOVE)).map(
      (stride) => stride / even,
    ),
  }));
}

/** In radii, from where the player saw their unit to where the server fired from. */
function originGaps({ launches, shooter: { firedFrom } }: Run, offset: number): number[] {
  if (launches.length !== firedFrom.length)
    throw new Error("The view drew other shots than the server fired.");
  return launches.map((launch, i) => distance(along(firedFrom[i]!, launch.angle, offset), launch) / RADIUS);
}

const atMost = (value: number, limit: number, digits = 3) =>
  `${value.toFixed(digits)}, ${verdict(value <= limit)}`;

async function measure(link: Link, seconds: number, seed: number): Promise<Record<string, string>> {
  const own = await repeat(link, seconds, seed, ownAction);
  const steady = await repeat({ oneWayMs: link.oneWayMs }, seconds / 4, seed, ownAction);
  const statuses = await repeat(link, seconds, seed, othersStatus);
  const pushes = await repeat(link, seconds / 2, seed, knockback);
  const drill = (name: keyof typeof DRIVEN_DRILLS, length = seconds) =>
    onVirtualTime({
      drill: DRIVEN_DRILLS[name],
      link,
      predict: true,
      maxBackdateMs: 300,
      seconds: length,
      seed,
    });
  const rifle = originGaps(await drill("rifle"), 0);
  const arrow = originGaps(await drill("arrow"), ATTACKS.arrow.projectile.offset);
  const arcs = arcsThatHit(await drill("arc", 3 * seconds));

  const pushRows = ["victim", "spectator"].flatMap((who, i) => {
    const seen = pushes.results.map((result) => result[i]!);
    const [slow, fast] = [0.05, 0.95].map((share) =>
      percentile(
        seen.flatMap(({ paces }) => paces),
        share,
      ),
    ) as [number, number];
    return [
      [`A knockback drawn backwards, by its ${who}`, atMost(Math.max(...seen.map(({ back }) => back)), 1e-4)],
      [
        `Its pace for the ${who}, 5th to 95th percentile`,
        `${slow.toFixed(2)} to ${fast.toFixed(2)}, ${verdict(slow >= 0.8 && fast <= 1.2)}`,
      ],
    ];
  });
  return {
    "Drawn backwards in one's own roll, blink, lunge or slow": atMost(Math.max(...own.results), 0.1),
    "The same, with no jitter": atMost(Math.max(...steady.results), 0.02),
    "Largest correction in a frame, after another's root, stun or slow": atMost(
      Math.max(...statuses.results),
      0.15,
    ),
    ...(Object.fromEntries(pushRows) as Record<string, string>),
    "Hitscan from where the unit was seen, in radii, at worst": atMost(Math.max(...rifle), 0.5, 2),
    "The same for an arrow with a 300 ms windup, median": atMost(median(arrow), 0.5, 2),
    "Those arrows that are within half a radius": percent(
      arrow.filter((gap) => gap <= 0.5).length / arrow.length,
    ),
    "An arc that looks like a hit is one": `${percent(arcs)}, ${verdict(arcs >= 0.95)}`,
    "Drawn position against the server's, at rest": atMost(
      Math.max(...[own, steady, statuses, pushes].map(({ gapAtRest }) => gapAtRest)),
      1e-4,
      4,
    ),
  };
}

export async function printMovement(seconds: number, seed: number): Promise<void> {
  const columns: [string, Record<string, string>][] = [];
  for (const name of ["lan", "broadband", "mobile"] as const)
    columns.push([name, await measure(LINKS[name], seconds, seed)]);
  printTable(
    "Virtual time: a player who moves",
    Object.keys(columns[0]![1]).map((row) => ({
      Measure: row,
      ...Object.fromEntries(columns.map(([name, cells]) => [name, cells[row]!])),
    })),
  );
}
