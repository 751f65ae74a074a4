import { timer, type Timer } from "../core/timer.ts";
import type { HitResult } from "../../protocol/messages.ts";
import type { Contact } from "./contacts.ts";
import type { ActiveProjectile } from "./projectile.ts";

/** A projectile whose hits a client confirms. The record outlives it, to answer repeated and late claims. */
export class ClaimRecord {
  readonly projectile: ActiveProjectile;
  readonly claimant: string;
  /** The claimant had a view at the launch. A client with no view never says what it has watched. */
  readonly hadView: boolean;
  /** By target id, the hits that have been dealt. */
  readonly dealt = new Map<string, HitResult>();
  /** The contacts that the server has found, and that have been neither claimed nor watched. Oldest first. */
  unclaimed: Contact[] = [];
  /** The time of the latest contact that the claimant's view watched. It may yet be claimed. */
  watchedContactAt = -Infinity;
  /** The claimant's view watched the end of the flight. */
  wasEndWatched = false;
  hasFlightEnded = false;
  /** Runs when the time for a claim is up. */
  readonly deadline: Timer<"claimDeadline">;

  constructor(projectile: ActiveProjectile, claimant: string, hadView: boolean) {
    this.projectile = projectile;
    this.claimant = claimant;
    this.hadView = hadView;
    this.deadline = timer("claimDeadline", this, projectile.id);
  }
}

const NONE: ReadonlySet<ClaimRecord> = new Set();

export class ClaimRecords {
  /** By projectile id. */
  readonly byId = new Map<number, ClaimRecord>();
  /** By claimant, the records that have not expired. */
  readonly #open = new Map<string, Set<ClaimRecord>>();

  add(record: ClaimRecord): void {
    this.byId.set(record.projectile.id, record);
    this.#open.set(record.claimant, (this.#open.get(record.claimant) ?? new Set()).add(record));
  }

  openOf(claimant: string): ReadonlySet<ClaimRecord> {
    return this.#open.get(claimant) ?? NONE;
  }

  close(record: ClaimRecord): void {
    const open = this.#open.get(record.claimant);
    open?.delete(record);
    if (open?.size === 0) this.#open.delete(record.claimant);
  }

  clear(): void {
    this.byId.clear();
    this.#open.clear();
  }
}
