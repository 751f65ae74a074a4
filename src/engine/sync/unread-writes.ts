import { FIELD_GROUPS, type FieldGroup } from "../../schema/watch.ts";
import { ReusedList } from "../core/reused-list.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";

/** The bodies whose units the game has written to since the engine last looked, by what it wrote. */
export class UnreadWrites {
  readonly #bodies = Array.from({ length: FIELD_GROUPS }, () => new ReusedList<Body>());

  add(body: Body, group: FieldGroup): void {
    if (body.unreadGroups & (1 << group)) return;
    body.unreadGroups |= 1 << group;
    this.#bodies[group]!.push(body);
  }

  of(group: FieldGroup): ReusedList<Body> {
    return this.#bodies[group]!;
  }

  /** Passes each body that is still in the fight to `read`, and empties the group. */
  take(group: FieldGroup, world: World, read: (world: World, body: Body) => void): void {
    const bodies = this.#bodies[group]!;
    for (let body = bodies.take(); body; body = bodies.take()) {
      if (!body.removed) read(world, body);
      body.unreadGroups &= ~(1 << group);
    }
  }
}
