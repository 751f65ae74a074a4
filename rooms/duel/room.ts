import { schema } from "@colyseus/schema";
import { Room, definePlugins, type Client } from "colyseus";
import { CombatPlugin, CombatState } from "colyseus-combat";
import { z } from "zod";
import { statuses } from "../skirmish/attacks.ts";
import { Heading } from "../skirmish/movement.ts";
import { respawner } from "../skirmish/respawn.ts";
import { keepScore } from "../skirmish/scoring.ts";
import { keepSeat, PlayerName, teamToJoin } from "../skirmish/seats.ts";
import { Fighter, Score, type Team } from "../skirmish/state.ts";
import { DuelBot } from "./bot.ts";
import { ATTACK_NAMES, attacks, homeOf, movement } from "./rules.ts";

const JoinOptions = z.object({ name: PlayerName }).catch({ name: "Player" });
const DuelState = schema({ combat: CombatState, score: Score }, "DuelState");
const BOT_NAMES = { blue: "Anvil", red: "Cleaver" };

/** One against one, with every option of the plugin at its default. A bot takes the side that has no player. */
export class Duel extends Room {
  override maxClients = 2;
  override state = new DuelState();
  override inputs = this.defineInput(Heading, { sanitize: { x: [-1, 1], y: [-1, 1] } });
  override plugins = definePlugins([new CombatPlugin({ attacks, statuses, movement, unit: Fighter })]);

  #bot: DuelBot | undefined;

  override onCreate(): void {
    const { combat } = this.plugins;
    keepScore(combat, this.state.score);
    const respawn = respawner(combat, homeOf);
    this.setFixedTimestep(({ dt, dtMs }) => {
      if (this.state.combat.units.size === 1 && !this.#bot) this.#addBot();
      this.#bot?.play(dt);
      combat.step(dtMs);
      respawn();
    }, 30);
  }

  override onJoin({ sessionId }: Client, options: unknown): void {
    if (this.#bot) this.plugins.combat.remove(this.#bot.unit.id);
    this.#bot = undefined;
    this.#spawn(
      sessionId,
      JoinOptions.parse(options).name,
      teamToJoin(this.state.combat.units.values()),
      sessionId,
    );
  }

  override onDrop(client: Client, code?: number): void {
    keepSeat(this, client, code);
  }

  #addBot(): void {
    const team = teamToJoin(this.state.combat.units.values());
    this.#bot = new DuelBot(this.plugins.combat, this.#spawn(BOT_NAMES[team], BOT_NAMES[team], team));
  }

  /** A new opponent starts a new score. */
  #spawn(id: string, name: string, team: Team, owner?: string): Fighter {
    this.state.score.assign({ blue: 0, red: 0 });
    for (const fighter of this.state.combat.units.values() as Iterable<Fighter>) fighter.kills = 0;
    const unit = { id, owner, team, kind: "duelist", hp: 100, attacks: ATTACK_NAMES, ...homeOf(team) };
    return this.plugins.combat.spawn(unit, new Fighter({ name }));
  }
}
