import { ErrorCode, Room, ServerError, definePlugins, type Client } from "colyseus";
import { CombatPlugin } from "colyseus-combat";
import { z } from "zod";
import { attacks, placeAt, scripts, statuses, type Script, type ScriptName } from "./scene-rules.ts";
import { DemoState } from "./state.ts";

const SceneOptions = z.object({
  script: z.enum(Object.keys(scripts) as ScriptName[]),
  /** Combat ms for each real ms. */
  speed: z.number().min(0.1).max(1).default(0.25),
});

/** In real ms: twice the longest scene at the lowest speed. */
const LIFETIME_MS = 40_000;
/** A view cannot draw before time 0, so it needs some past in which to start its buffer. */
const LEAD_IN_MS = 1000;

/** Plays one script in slow motion for one page, and sends its first connection each event as a `log` message. */
export class SceneRoom extends Room {
  override state = new DemoState();
  override plugins = definePlugins([new CombatPlugin({ attacks, statuses, maxBackdateMs: 0 })]);
  override messages = {
    /** Answers with the combat time at which the script starts. Asking again does not restart it. */
    start: (): number => (this.#startAt ??= this.state.combat.now),
  };
  #script!: Script;
  #startAt: number | undefined;
  #ordersGiven = 0;

  override onCreate(options: unknown): void {
    const parsed = SceneOptions.safeParse(options);
    if (!parsed.success) throw new ServerError(ErrorCode.APPLICATION_ERROR, z.prettifyError(parsed.error));
    const { script, speed } = parsed.data;
    const { combat } = this.plugins;
    this.#script = scripts[script];
    this.maxClients = this.#script.hasTwoPlayers ? 2 : 1;

    combat.step(LEAD_IN_MS);
    combat.on("*", (event) => {
      if (this.#startAt !== undefined) this.clients[0]?.send("log", event);
    });
    this.setFixedTimestep(({ dtMs }) => {
      if (this.#startAt !== undefined) this.#act(combat.now - this.#startAt, dtMs * speed);
      combat.step(dtMs * speed);
    }, 60);
    this.clock.setTimeout(() => void this.disconnect(), LIFETIME_MS);
  }

  override onJoin({ sessionId }: Client): void {
    const { combat } = this.plugins;
    if (this.clients.length === 1) for (const { walk, ...unit } of this.#script.units) combat.spawn(unit);
    const team = this.clients.length === 1 ? "blue" : "red";
    for (const unit of this.state.combat.units.values()) if (unit.team === team) unit.owner = sessionId;
  }

  override onLeave(): void {
    void this.disconnect();
  }

  #act(elapsedMs: number, dtMs: number): void {
    const { combat } = this.plugins;
    const { units, orders } = this.#script;
    for (const unit of units) Object.assign(combat.unit(unit.id)!, placeAt(unit, elapsedMs + dtMs));
    for (const { atMs, ...order } of orders.slice(this.#ordersGiven)) {
      if (atMs > elapsedMs) return;
      this.#ordersGiven++;
      combat.attack(order);
    }
  }
}
