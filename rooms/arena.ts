import { CloseCode, Room, definePlugins, type Client } from "colyseus";
import { CombatPlugin, type Point, type Unit } from "colyseus-combat";
import { z } from "zod";
import { ArenaState, Fighter, HEIGHT, MoveInput, RESPAWN_MS, WALK_SPEED, WIDTH } from "./arena-rules.ts";
import { SEAT_SECONDS, attacks, statuses, type AttackName } from "./arena-rules.ts";
import { BOTS, playBot } from "./bots.ts";
import { recordToFolder } from "./replays.ts";

const JoinOptions = z
  .object({ name: z.string().trim().min(1).max(16).catch("Player") })
  .catch({ name: "Player" });

const PLAYER_ATTACKS: AttackName[] = ["slash", "bolt", "arrow", "bomb"];

/** Red against blue, for ever. Players join the smaller team and fight beside the bots. */
export class Arena extends Room {
  override maxClients = 10;
  override state = new ArenaState();
  override inputs = this.defineInput(MoveInput, { sanitize: { x: [-1, 1], y: [-1, 1] } });
  override plugins = definePlugins([new CombatPlugin({ attacks, statuses })]);
  #finishReplay: (() => Promise<void>) | undefined;

  override onCreate(): void {
    const { combat } = this.plugins;
    if (process.env.REPLAY_DIR)
      this.#finishReplay = recordToFolder(combat, process.env.REPLAY_DIR, this.roomId);
    for (const { name, team, kind, attack } of BOTS)
      this.#spawn({ id: name, team, kind, attacks: [attack] }, name);

    combat.on("death", ({ unit, killer }) => {
      const scorer = killer === undefined ? undefined : (combat.unit(killer) as Fighter | undefined);
      if (scorer) scorer.kills++;
      this.clock.setTimeout(() => this.#respawn(unit), RESPAWN_MS);
    });

    this.setFixedTimestep(({ dt, dtMs }) => {
      for (const unit of this.state.combat.units.values()) {
        const heading = unit.owner ? this.#readInput(unit.owner) : playBot(combat, unit);
        if (heading && unit.alive) walk(unit, heading, dt);
      }
      combat.step(dtMs);
    }, 30);
  }

  override onJoin({ sessionId }: Client, options: unknown): void {
    const units = [...this.state.combat.units.values()];
    const team = units.filter((unit) => unit.team === "blue").length * 2 >= units.length ? "red" : "blue";
    const player = { id: sessionId, owner: sessionId, team, kind: "player", attacks: PLAYER_ATTACKS };
    this.#spawn(player, JoinOptions.parse(options).name);
  }

  // The plugin removes the player's unit once the seat has lapsed. A tab that was closed will not be back.
  override onDrop(client: Client, code?: number): void {
    if (code !== CloseCode.GOING_AWAY) this.allowReconnection(client, SEAT_SECONDS).catch(() => {});
  }

  override async onDispose(): Promise<void> {
    await this.#finishReplay?.();
  }

  #spawn(
    unit: { id: string; team: string; kind: string; owner?: string; attacks: AttackName[] },
    name: string,
  ): void {
    this.plugins.combat.spawn({ ...unit, ...homeOf(unit.team), hp: 100 }, new Fighter({ name }));
  }

  #respawn(id: string): void {
    const { combat } = this.plugins;
    const unit = combat.unit(id);
    if (unit && combat.revive(id, homeOf(unit.team))) combat.applyStatus({ target: id, status: "shielded" });
  }

  /** The newest input counts, so that sending faster never means walking faster. */
  #readInput(sessionId: string): Point | undefined {
    if (!this.clients.get(sessionId)) return undefined;
    const inputs = this.inputs.get(sessionId);
    inputs.drain();
    return inputs.latest;
  }
}

function homeOf(team: string): Point {
  const fromWall = 2 + 4 * Math.random();
  return { x: team === "blue" ? fromWall : WIDTH - fromWall, y: HEIGHT * (0.2 + 0.6 * Math.random()) };
}

function walk(unit: Unit, { x, y }: Point, seconds: number): void {
  const stride = (WALK_SPEED * unit.moveSpeed * seconds) / Math.max(1, Math.hypot(x, y));
  unit.x = Math.min(Math.max(unit.x + x * stride, unit.radius), WIDTH - unit.radius);
  unit.y = Math.min(Math.max(unit.y + y * stride, unit.radius), HEIGHT - unit.radius);
}
