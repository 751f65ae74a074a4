import type { Client } from "@colyseus/core";
import type { AttackOrder, Claim, RefusalReason } from "../protocol/messages.ts";
import { median } from "../shared/arrays.ts";

/** How many of a client's latest orders its lead is measured on. */
const LEAD_SAMPLES = 9;
/** `canAttack` may make up reasons without end. Those beyond this many are counted as "other". */
const MAX_REASONS = 64;

/** One client's lag and refusals. The counts start when the client joins, and only grow. */
export interface ClientMetrics {
  /**
   * How old the client's picture was when its orders arrived, in combat ms. It is the median of the last nine orders,
   * and 0 before the first.
   */
  readonly leadMs: number;
  /** The number of orders to attack, refused or not. */
  readonly orders: number;
  /** How many of `orders` were older than their attack's `maxBackdateMs`. */
  readonly late: number;
  /** How many of the client's orders, commands and claims were refused, by reason. */
  readonly refused: Readonly<Record<string, number>>;
}

/** What a client asked for. The fields of the message are present only if the message was read and was well formed. */
export interface ClientOrder extends Partial<AttackOrder>, Partial<Claim> {
  /** `confirm` is a claim of a hit. `other` is any other message of the plugin's. */
  readonly type: "attack" | "stop" | "aim" | "release" | "reload" | "confirm" | "other";
}

/** The argument of the `onRefusal` option. */
export interface OrderRefusal {
  readonly client: Client;
  readonly order: ClientOrder;
  readonly reason: RefusalReason;
}

/** Counts one client's orders and refusals. */
export class ClientCounts {
  readonly #leads: number[] = [];
  readonly #refused = new Map<string, number>();
  #orders = 0;
  #late = 0;

  /** `ageMs` is undefined if the order does not say when it was given. */
  addOrder(ageMs: number | undefined, maxBackdateMs: number): void {
    this.#orders++;
    if (ageMs === undefined) return;
    if (ageMs > maxBackdateMs) this.#late++;
    if (this.#leads.push(Math.max(ageMs, 0)) > LEAD_SAMPLES) this.#leads.shift();
  }

  addRefusal(reason: string): void {
    const name = this.#refused.has(reason) || this.#refused.size < MAX_REASONS ? reason : "other";
    this.#refused.set(name, (this.#refused.get(name) ?? 0) + 1);
  }

  get metrics(): ClientMetrics {
    return {
      leadMs: this.#leads.length > 0 ? median(this.#leads) : 0,
      orders: this.#orders,
      late: this.#late,
      refused: Object.fromEntries(this.#refused),
    };
  }
}
