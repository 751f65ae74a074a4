import type { Body } from "./body.ts";
import { sourceOf, type Source } from "./source.ts";

/** How many removed units are remembered. */
const KEPT = 1000;

/** The latest units to be removed, so that what is fired in the name of one is still on its side. */
export class Departed {
  /** By id, oldest first. */
  readonly #sources = new Map<string, Source>();

  add(body: Body): void {
    this.#sources.delete(body.id);
    this.#sources.set(body.id, sourceOf(body));
    if (this.#sources.size > KEPT) this.#sources.delete(this.#sources.keys().next().value!);
  }

  get(id: string): Source | undefined {
    return this.#sources.get(id);
  }
}
