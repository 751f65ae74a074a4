import type { Client } from "@colyseus/core";
import type { HostedFight } from "../engine/hosting.ts";
import { asError, catchRejection } from "../shared/callbacks.ts";
import { ClientCounts, type ClientMetrics, type ClientOrder, type OrderRefusal } from "./client-metrics.ts";
import type { Sessions } from "./sessions.ts";

/** Keeps count of each client's orders, however they reach the fight, and tells the game of those that are refused. */
export class OrderBook {
  readonly #fight: HostedFight;
  readonly #sessions: Sessions;
  readonly #clientOf: (sessionId: string) => Client | undefined;
  readonly #onRefusal: (refusal: OrderRefusal) => unknown;
  readonly #counts = new Map<string, ClientCounts>();
  /**
   * The refusals that `onRefusal` has yet to get. It is called between calls to the engine, so that it may act on the
   * fight.
   */
  readonly #untold: OrderRefusal[] = [];

  constructor(
    fight: HostedFight,
    sessions: Sessions,
    clientOf: (sessionId: string) => Client | undefined,
    onRefusal: (refusal: OrderRefusal) => unknown,
  ) {
    this.#fight = fight;
    this.#sessions = sessions;
    this.#clientOf = clientOf;
    this.#onRefusal = onRefusal;
  }

  metricsOf(sessionId: string): ClientMetrics | undefined {
    return this.#countsOf(sessionId)?.metrics;
  }

  addOrder(sessionId: string, { attack, at }: { readonly attack: string; readonly at?: number }): void {
    const fight = this.#fight;
    const ageMs = Number.isFinite(at) ? fight.now - Math.round(at!) : undefined;
    this.#countsOf(sessionId)?.addOrder(ageMs, fight.maxBackdateMsOf(attack));
  }

  /** `onRefusal` is not called for a client that is no longer connected. */
  addRefusal(sessionId: string, order: ClientOrder, reason: string): void {
    this.#countsOf(sessionId)?.addRefusal(reason);
    const client = this.#clientOf(sessionId);
    if (client) this.#untold.push({ client, order, reason });
  }

  /** Call it after each message, order and step. */
  tellRefusals(): void {
    if (this.#untold.length === 0 || this.#fight.busy) return;
    const report = (error: unknown) => this.#fight.report(asError(error));
    for (const refusal of this.#untold.splice(0)) {
      try {
        catchRejection(this.#onRefusal(refusal), report);
      } catch (error) {
        report(error);
      }
    }
  }

  forget(sessionId: string): void {
    this.#counts.delete(sessionId);
  }

  #countsOf(sessionId: string): ClientCounts | undefined {
    if (!this.#counts.has(sessionId) && this.#sessions.has(sessionId))
      this.#counts.set(sessionId, new ClientCounts());
    return this.#counts.get(sessionId);
  }
}
