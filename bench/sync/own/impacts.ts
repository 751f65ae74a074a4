import type { AttackDefinition, CombatPluginOptions, Point } from "colyseus-combat";
import type { CombatView, CombatViewOptions } from "colyseus-combat/client";
import { simulate, type Link } from "colyseus-combat/testing";
import { LINKS } from "../../../src/testing/links.ts";
import { percent, printTable, verdict } from "../../support/report.ts";
import { HOME, angleTo } from "./drills.ts";
import { ATTACKS, TICK_RATE, yardClass } from "./yard.ts";

// Whether the hits that a player is shown are those that the server deals.

const LINK_NAMES = ["lan", "broadband", "mobile"] as const;

/** A wall at x = 6, with a gap on either side of it. The target runs in and out of its shadow. */
function raycast(from: Point, to: Point): number | undefined {
  const share = (6 - from.x) / (to.x - from.x);
  return share > 0 && share < 1 && Math.abs(from.y + (to.y - from.y) * share) < 0.8 ? share : undefined;
}

interface Case {
  readonly attack: AttackDefinition;
  readonly rules?: Partial<CombatPluginOptions>;
  readonly view?: CombatViewOptions;
}

const { rifle, slash, arrow } = ATTACKS;
const quickArrow = { ...arrow, windupMs: 0, projectile: { ...arrow.projectile, speed: 200 } };
const beamOf = (ticks: number): Case => ({
  attack: { ...rifle, channel: { everyMs: 100, durationMs: 100 * ticks } },
});
const CASES: Record<string, Case> = {
  "Hitscan past a wall": { attack: rifle, rules: { raycast }, view: { raycast } },
  "A fast arrow past a wall": { attack: quickArrow, rules: { raycast }, view: { raycast } },
  "Hitscan past a wall that the view lacks": { attack: rifle, rules: { raycast } },
  "Hitscan with a spread of 12 degrees": {
    attack: { ...rifle, projectile: { motion: "instant", inaccuracyDegrees: 12 } },
  },
  "A blow with no leeway, at the edge of its range": {
    attack: { ...slash, range: 11, windupMs: 100, leeway: 0 },
  },
};

/** The player holds the key down, and keeps the aim on the target's drawn centre. */
function holdOnTarget(view: CombatView, { kind, channel }: AttackDefinition): void {
  const target = view.units.get("target");
  if (!target || !view.units.has("me")) return;
  const aim = kind === "melee" ? { target: "target" } : { angle: angleTo(HOME, target) };
  void view.attack({ attack: "x", ...aim });
  if (channel) void view.aim(aim);
}

async function play({ attack, rules, view }: Case, link: Link, seconds: number, seed: number) {
  const sim = await simulate(yardClass(300, seed, { ...rules, attacks: { x: attack } }), { seed });
  const player = await sim.join({ link, view: { predict: true, ...view } });
  sim.room.setFixedTimestep(({ dtMs }) => sim.room.tick(dtMs), TICK_RATE);
  sim.room.admit(player.sessionId, HOME);
  await sim.run(2000);
  const stop = player.onFrame(() => holdOnTarget(player.view, attack));
  await sim.run(1000 * seconds);
  stop();
  void player.view.stop();
  await sim.run(2000);
  await sim.dispose();
  const count = (events: readonly { type: string }[], type: string) =>
    events.filter((event) => event.type === type).length;
  const [hits, misses] = [count(sim.events, "damage"), count(sim.events, "miss")];
  // Every hit has its impact, so those beyond are false.
  return { hits, misses, falseImpacts: count(player.events, "impact") - hits };
}

export async function printImpacts(seconds: number, seed: number): Promise<void> {
  const beams = [];
  // The ticks that are past when the order arrives have only its first aim, which costs a short beam more.
  for (const [ticks, least] of [
    [200, 0.95],
    [30, undefined],
  ] as const) {
    const row: Record<string, string | number> = { "Ticks in a beam": ticks };
    for (const name of LINK_NAMES) {
      const { hits, misses } = await play(beamOf(ticks), LINKS[name], seconds, seed);
      const share = hits / (hits + misses);
      row[name] = `${percent(share)} of ${hits + misses}${least ? `, ${verdict(share >= least)}` : ""}`;
    }
    beams.push(row);
  }
  printTable("Virtual time: the ticks of a turned beam that hit", beams);

  const rows = [];
  for (const [title, each] of Object.entries(CASES)) {
    const row: Record<string, string> = { Attack: title };
    for (const name of LINK_NAMES) {
      const { hits, misses, falseImpacts } = await play(
        each,
        { oneWayMs: LINKS[name].oneWayMs },
        seconds,
        seed,
      );
      row[name] = `${falseImpacts} of ${misses}, ${verdict(falseImpacts === 0 && hits > 0 && misses > 0)}`;
    }
    rows.push(row);
  }
  printTable("Virtual time, with no jitter: misses that were drawn with an impact", rows);
}
