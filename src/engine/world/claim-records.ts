import type { ClaimRecord } from "../model/projectile.ts";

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
