import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { shot, wallAt } from "../support/fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { check } from "../support/property.ts";
import { seededRandom } from "../support/random.ts";
import { watchedFight } from "../support/watched-fight.ts";

const TARGETS = ["t0", "t1", "t2", "t3", "t4", "t5"];
const SHOTS = 12;

/** For each shot, who it struck. The fight depends only on the seed and on combat time. */
async function struck({ seed, motion, link, ...projectile }, authority, growth = 0) {
  const random = seededRandom(seed);
  const place = () => ({ x: random() * 14 - 3, y: random() * 10 - 5 });
  const targets = TARGETS.map((id, i) => ({
    id,
    home: place(),
    phase: random() * 7,
    team: i ? "blue" : "red",
  }));
  const { radius, pierce, splash, speed } = projectile;
  const fields = {
    speed,
    radius,
    pierce: motion === "homing" ? 0 : pierce,
    splash: splash ? { radius: splash } : undefined,
  };
  const f = await watchedFight(
    {
      attacks: { x: shot(motion, fields, { authority, damage: 1, range: 14, cooldownMs: 0 }) },
      statuses: { immune: { durationMs: 250, invulnerable: true } },
      raycast: wallAt(9),
    },
    {
      me: { owner: "me", team: "red" },
      ...Object.fromEntries(
        targets.map(({ id, home, team }) => [id, { ...home, team, radius: 0.5 + growth }]),
      ),
    },
    { link: LINKS[link], seed },
  );
  const { combat } = f;
  let step = 0;
  f.hooks.beforeStep = () => {
    step++;
    for (const { id, home, phase } of targets) {
      combat.unit(id).x = home.x + Math.sin(step / 25 + phase) - Math.sin(phase);
      combat.unit(id).y = home.y + 2 * (Math.sin(step / 15 + phase) - Math.sin(phase));
    }
    const target = TARGETS[1 + Math.floor(random() * 5)];
    if (step % 20 === 0) combat.applyStatus({ target, status: "immune" });
    if (step % 7 !== 0 || step > 7 * SHOTS) return;
    const { x, y } = combat.unit(target);
    const aim = motion === "homing" ? { target } : { point: { x, y } };
    shots.push(combat.attack({ unit: "me", attack: "x", ...aim }).ok ? f.of("launch").at(-1).id : 0);
  };
  const shots = [];
  await f.run(7000);
  // A contact within a few ms of the start or end of an invulnerability is a graze in time.
  const edges = f.of("status");
  const isNearEdge = ({ target, impactAt, at }) =>
    edges.some((edge) => edge.unit === target && Math.abs(edge.at - (impactAt ?? at)) <= 5);
  return shots.map((id) => {
    const outcomes = f.of("damage", "miss").filter(({ projectile }) => projectile === id);
    const hurt = outcomes.filter(({ type }) => type === "damage").map(({ target }) => target);
    return outcomes.some(isNearEdge) ? undefined : hurt.sort().join();
  });
}

it("the same shots strike the same units under the server's and an honest client's authority", async () => {
  const counts = { compared: 0, hits: 0, grazes: 0 };
  const setup = fc.record({
    seed: fc.nat(),
    motion: fc.constantFrom("straight", "straight", "homing"),
    link: fc.constantFrom("lan", "broadband"),
    speed: fc.constantFrom(8, 40, 1000),
    radius: fc.constantFrom(0, 0.4),
    pierce: fc.constantFrom(0, 2),
    splash: fc.constantFrom(0, 2),
  });
  await check(
    fc.asyncProperty(fc.noShrink(setup), async (fight) => {
      const [server, client] = [await struck(fight, "server"), await struck(fight, "client")];
      const differing = server.flatMap((hurt, i) => (hurt === client[i] ? [] : i));
      // A graze is a shot whose result the server itself changes when the units are a little larger or smaller.
      const nudged =
        differing.length > 0
          ? [await struck(fight, "server", 0.03), await struck(fight, "server", -0.03)]
          : [];
      const isGraze = (i) =>
        [client, ...nudged].some((run) => run[i] === undefined) ||
        server[i] === undefined ||
        nudged.some((run) => run[i] !== server[i]);
      expect(differing.filter((i) => !isGraze(i)).map((i) => [i, server[i], client[i]])).toEqual([]);
      counts.compared += server.length;
      counts.grazes += differing.length;
      counts.hits += server.filter(Boolean).length;
    }),
    20,
  );
  expect(counts.hits).toBeGreaterThan(counts.compared / 3);
  expect(counts.grazes).toBeLessThan(counts.compared / 20);
});
