import type { Body } from "../model/body.ts";

const NONE: ReadonlySet<Body> = new Set();

/** The bodies of each owner. */
export class Owners {
  readonly #bodies = new Map<string, Set<Body>>();

  of(owner: string): ReadonlySet<Body> {
    return this.#bodies.get(owner) ?? NONE;
  }

  add(body: Body): void {
    if (body.owner === "") return;
    const bodies = this.#bodies.get(body.owner) ?? new Set();
    this.#bodies.set(body.owner, bodies.add(body));
  }

  remove(body: Body): void {
    const bodies = this.#bodies.get(body.owner);
    bodies?.delete(body);
    if (bodies?.size === 0) this.#bodies.delete(body.owner);
  }
}
