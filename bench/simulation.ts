// How long `colyseus-combat/testing` takes for a minute of a fight of ten players, each with a predicting view at 60 fps.
import { execFileSync } from "node:child_process";
import { Room, definePlugins, type Client } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CombatPlugin, CombatState } from "colyseus-combat";
import { simulate, type SimulatedClient } from "colyseus-combat/testing";
import { Skirmish } from "../rooms/skirmish/room.ts";
import { skirmisher } from "../test/support/skirmisher.ts";
import { median, printHardware, printTable, verdict } from "./support/report.ts";

const PLAYERS = 10;
const FIGHT_MS = 60_000;
const RUNS = 3;
const TARGET_SECONDS = 5;

const State = schema({ combat: CombatState }, "BrawlState");

/** The README's room, in which everyone runs in circles, and the dead are revived. */
class Brawl extends Room {
  override state = new State();
  override plugins = definePlugins([
    new CombatPlugin({
      maxBackdateMs: 300,
      attacks: {
        slash: { kind: "melee", damage: 30, range: 2, windupMs: 400, cooldownMs: 1000 },
        arrow: {
          kind: "ranged",
          damage: 20,
          range: 30,
          windupMs: 300,
          cooldownMs: 800,
          projectile: { motion: "homing", speed: 40 },
        },
      },
    }),
  ]);

  override onCreate() {
    const { combat } = this.plugins;
    combat.on("death", ({ unit }) => this.clock.setTimeout(() => combat.revive(unit), 500));
    this.setFixedTimestep(({ dtMs }) => {
      for (const [i, unit] of [...this.state.combat.units.values()].entries()) {
        const angle = combat.now / (1000 + 200 * i);
        unit.x = 5 * Math.cos(angle);
        unit.y = 5 * Math.sin(angle);
      }
      combat.step(dtMs);
    }, 30);
  }

  override onJoin({ sessionId }: Client) {
    this.plugins.combat.spawn({
      id: sessionId,
      owner: sessionId,
      hp: 100,
      x: 0,
      y: 0,
      attacks: ["slash", "arrow"],
    });
  }
}

/** Attacks somebody whenever it can. */
function brawl({ view, sessionId }: SimulatedClient<Brawl>) {
  const me = view.units.get(sessionId);
  if (!me?.alive || me.swing) return;
  const foes = [...view.units.values()].filter((unit) => unit !== me && unit.alive);
  const foe = foes[Math.floor(Math.random() * foes.length)];
  const attack = foe && Math.hypot(foe.x - me.x, foe.y - me.y) < 2 ? "slash" : "arrow";
  if (foe && (me.cooldowns.get(attack)?.readyAt ?? Infinity) <= view.time)
    void view.attack({ attack, target: foe.id });
}

const FIGHTS = {
  async "The README's room"(seed: number) {
    const sim = await simulate(Brawl, { seed });
    for (let i = 0; i < PLAYERS; i++) {
      const client = await sim.join({ link: "mobile", view: { predict: true } });
      client.onFrame(() => brawl(client));
    }
    return sim;
  },
  async "The skirmish: fog, seven bots, input frames and predicted movement"(seed: number) {
    const sim = await simulate(Skirmish, { seed });
    for (let i = 0; i < PLAYERS; i++)
      await sim.join({ link: "mobile", options: { fighter: "ranger" }, view: skirmisher("ranger") });
    return sim;
  },
};
type Fight = keyof typeof FIGHTS;

async function measure(fight: Fight, seed: number) {
  const start = process.hrtime.bigint();
  const sim = await FIGHTS[fight](seed);
  await sim.run(FIGHT_MS);
  sim.check();
  await sim.dispose();
  const seconds = Number(process.hrtime.bigint() - start) / 1e9;
  return { seconds, hits: sim.events.filter(({ type }) => type === "damage").length };
}

/** Each run has a process of its own, so it includes the warming up of V8, as a test's would. */
function measureApart(fight: string, seed: number): Awaited<ReturnType<typeof measure>> {
  const args = [...process.execArgv, process.argv[1]!, fight, String(seed)];
  const output = execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe" });
  return JSON.parse(output.trim().split("\n").at(-1)!);
}

const [fight, seed] = process.argv.slice(2);
if (fight) console.log(JSON.stringify(await measure(fight as Fight, Number(seed))));
else {
  printHardware();
  const rows = Object.keys(FIGHTS).map((name) => {
    const runs = Array.from({ length: RUNS }, (_, i) => measureApart(name, i + 1));
    const seconds = runs.map((run) => run.seconds);
    return {
      Fight: name,
      Hits: median(runs.map(({ hits }) => hits)),
      Seconds: seconds.map((value) => value.toFixed(1)).join(", "),
      Target: verdict(Math.max(...seconds) < TARGET_SECONDS),
    };
  });
  printTable(`A minute of a fight of ${PLAYERS} players, from \`simulate\` to \`dispose\``, rows);
}
