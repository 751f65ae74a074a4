import { ErrorCode, Room, ServerError, definePlugins, type Client } from "colyseus";
import { CombatPlugin } from "colyseus-combat";
import { z } from "zod";
import { attacks, placeAt, scripts, type Script, type ScriptName } from "./scene-rules.ts";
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

/** Plays one script in slow motion for one viewer, and sends it each event as a `log` message. */
export class SceneRoom extends Room {
  override maxClients = 1;
  override state = new DemoState();
  override plugins = definePlugins([new CombatPlugin({ attacks, maxBackdateMs: 0 })]);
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

    combat.step(LEAD_IN_MS);
    combat.on("*", (event) => {
      if (this.#startAt !== undefined) this.broadcast("log", event);
    });
    this.setFixedTimestep(({ dtMs }) => {
      if (this.#startAt !== undefined) this.#act(combat.now - this.#startAt, dtMs * speed);
      combat.step(dtMs * speed);
    }, 60);
    this.clock.setTimeout(() => void this.disconnect(), LIFETIME_MS);
  }

  override onJoin({ sessionId }: Client): void {
    // A room unlocks when its viewer leaves, unless it was locked by hand.
    void this.lock();
    for (const { walk, isViewers, ...unit } of this.#script.units)
      this.plugins.combat.spawn({ ...unit, owner: (isViewers ?? unit.team === "blue") ? sessionId : "" });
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
