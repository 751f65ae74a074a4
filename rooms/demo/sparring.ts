import { Room, definePlugins } from "colyseus";
import { CombatPlugin, type Point } from "colyseus-combat";
import { BEAT_MS, attacks } from "./sparring-rules.ts";
import { DemoState } from "./state.ts";

const REST_MS = 1200;

/** `sway` is how far each strays from its place. Frost keeps close enough that no arrow misses. */
const PAIRS = [
  [
    { id: "Anvil", team: "blue", kind: "knight", attack: "slash", x: 5, y: 4.7, sway: { x: 1.2, y: 0 } },
    { id: "Cleaver", team: "red", kind: "knight", attack: "slash", x: 7, y: 4.7, sway: { x: 1.2, y: 0 } },
  ],
  [
    { id: "Frost", team: "blue", kind: "mage", attack: "bolt", x: 1.5, y: 2.1, sway: { x: 0.5, y: 0.3 } },
    {
      id: "Thorn",
      team: "red",
      kind: "archer",
      attack: "arrow",
      x: 10.3,
      y: 2.1,
      sway: { x: -0.8, y: -0.6 },
    },
  ],
] as const;

type Pair = (typeof PAIRS)[number];

/** The fight on the Compare screen: two pairs of bots trade blows for ever. Clients only watch. */
export class Sparring extends Room {
  override maxClients = 32;
  override state = new DemoState();
  override plugins = definePlugins([new CombatPlugin({ attacks, clientOrders: false })]);

  override onCreate(): void {
    const { combat } = this.plugins;
    const bots = PAIRS.flat().map((bot) => {
      const { id, team, kind, x, y } = bot;
      return { bot, unit: combat.spawn({ id, team, kind, x, y, hp: 100 }) };
    });

    for (const pair of PAIRS) {
      this.#startBout(pair);
      combat.on("death", ({ unit }) => {
        if (pair.some(({ id }) => id === unit)) this.clock.setTimeout(() => this.#startBout(pair), REST_MS);
      });
    }

    this.setFixedTimestep(({ dtMs }) => {
      for (const { bot, unit } of bots) if (unit.alive) Object.assign(unit, placeOf(bot, combat.now));
      combat.step(dtMs);
    }, 30);
  }

  /** They take turns, so that nobody dies in a melee windup: a flushed hit has no hit frame to measure from. */
  #startBout([first, second]: Pair): void {
    const { combat } = this.plugins;
    for (const bot of [first, second]) combat.revive(bot.id, placeOf(bot, combat.now));
    const engage = ({ id, attack }: Pair[number], target: string) =>
      combat.attack({ unit: id, attack, target, repeat: true });
    engage(first, second.id);
    this.clock.setTimeout(() => engage(second, first.id), BEAT_MS / 2);
  }
}

function placeOf({ x, y, sway }: Pair[number], time: number): Point {
  const phase = Math.sin(time / 800);
  return { x: x + sway.x * phase, y: y + sway.y * phase };
}
