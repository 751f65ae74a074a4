import type { Body } from "../model/body.ts";
import type { Source } from "../model/hit.ts";
import { seededRandom } from "../structures/random.ts";
import { sourceOf } from "./sources.ts";

/** How many removed units are remembered, and how many names of sources that are no unit. */
const KEPT = 1000;
/** The size of the Bloom filter of forgotten ids, and how many of its bits each id sets. */
const FILTER_BITS = 2 ** 20;
const BITS_PER_ID = 3;

/**
 * Remembers removed units in bounded memory, for `fire`. The most recent are kept in full, so that an attack fired in
 * the name of one is still on its side. For older ones, a Bloom filter records only that the id was a unit, unlike a
 * source such as "lava".
 */
export class Departed {
  /** By id, oldest first. */
  readonly #sources = new Map<string, Source>();
  #forgotten: Uint8Array | undefined;
  /**
   * Source names that are known not to be units. They are kept so that the filter cannot mistake them for units as it
   * fills up.
   */
  readonly #labels = new Set<string>();

  add(body: Body): void {
    this.#labels.delete(body.id);
    this.#sources.delete(body.id);
    this.#sources.set(body.id, sourceOf(body));
    if (this.#sources.size <= KEPT) return;
    const oldest = this.#sources.keys().next().value!;
    this.#sources.delete(oldest);
    const filter = (this.#forgotten ??= new Uint8Array(FILTER_BITS / 8));
    for (const bit of bitsOf(oldest)) filter[bit >> 3]! |= 1 << (bit & 7);
  }

  /** The removed unit that a source names, or the source itself if it was never a unit. Undefined if its side is forgotten. */
  recall(named: Source): Source | undefined {
    const { id } = named;
    const known = this.#sources.get(id) ?? (this.#labels.has(id) ? named : undefined);
    if (known) return known;
    const filter = this.#forgotten;
    if (filter && bitsOf(id).every((bit) => filter[bit >> 3]! & (1 << (bit & 7)))) return undefined;
    if (this.#labels.size < KEPT) this.#labels.add(id);
    return named;
  }
}

/** An id's places in the filter. Its FNV-1a hash seeds them. */
function bitsOf(id: string): number[] {
  let hash = 0x811c9dc5;
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x01000193);
  const random = seededRandom(hash);
  return Array.from({ length: BITS_PER_ID }, () => Math.floor(random() * FILTER_BITS));
}
