import { Room, definePlugins, type Client } from "colyseus";
import { CombatPlugin } from "colyseus-combat";
import { z } from "zod";
import { recordToFolder } from "../replays.ts";
import { attacks, statuses } from "./attacks.ts";
import { BOTS, Bot } from "./bot.ts";
import { FIGHTERS, FIGHTER_KINDS, type FighterKind } from "./fighters.ts";
import { homeOf, raycast } from "./map.ts";
import { Heading, movement, RADIUS } from "./movement.ts";
import { keepScore } from "./scoring.ts";
import { SIGHT, isHiddenFrom, isInBush } from "./sight.ts";
import { Fighter, SkirmishState } from "./state.ts";
import { respawner } from "./respawn.ts";
import { keepSeat, PlayerName, teamToJoin } from "./seats.ts";

const JoinOptions = z
  .object({
    name: PlayerName,
    fighter: z.enum(FIGHTER_KINDS).catch("ranger"),
  })
  .catch({ name: "Player", fighter: "ranger" });

/** The room of the Play screen: red against blue among walls and fog, with predicted moves and attacks. */
export class Skirmish extends Room {
  override maxClients = 10;
  override state = new SkirmishState();
  override inputs = this.defineInput(Heading, { sanitize: { x: [-1, 1], y: [-1, 1] } });
  override plugins = definePlugins([
    new CombatPlugin({
      attacks,
      statuses,
      unit: Fighter,
      raycast,

      movement,
      vision: { radius: SIGHT, sharedBy: "team", canSee: (viewer, target) => !isHiddenFrom(viewer, target) },
    }),
  ]);

  readonly #bots = new Map<string, Bot>();
  #finishReplay: (() => Promise<void>) | undefined;

  override onCreate(): void {
    const { combat } = this.plugins;
    if (process.env.REPLAY_DIR)
      this.#finishReplay = recordToFolder(combat, process.env.REPLAY_DIR, this.roomId);

    keepScore(combat, this.state.score);
    const respawn = respawner(combat, homeOf);
    combat.on("remove", ({ unit }) => this.#bots.delete(unit));
    combat.on("swing", ({ unit, attack }) => {
      if (attack !== "roll" && isInBush(combat.unit(unit)!))
        combat.applyStatus({ target: unit, status: "revealed" });
    });

    for (const { lane, ...bot } of BOTS)
      this.#bots.set(bot.name, new Bot(combat, this.#spawn({ id: bot.name, ...bot }), lane));
    this.setFixedTimestep(({ dtMs }) => {
      for (const bot of this.#bots.values()) bot.walk(bot.play(), dtMs);
      combat.step(dtMs);
      respawn();
    }, 30);
  }

  override onJoin({ sessionId }: Client, options: unknown): void {
    const { name, fighter: kind } = JoinOptions.parse(options);
    const team = teamToJoin(this.state.combat.units.values());
    this.#spawn({ id: sessionId, owner: sessionId, name, team, kind });
  }

  override onDrop(client: Client, code?: number): void {
    keepSeat(this, client, code);
  }

  override async onDispose(): Promise<void> {
    await this.#finishReplay?.();
  }

  #spawn(fighter: { id: string; name: string; team: string; kind: FighterKind; owner?: string }): Fighter {
    const { name, ...unit } = fighter;
    const options = { ...unit, ...FIGHTERS[unit.kind], ...homeOf(unit.team), radius: RADIUS };
    return this.plugins.combat.spawn(options, new Fighter({ name }));
  }
}
