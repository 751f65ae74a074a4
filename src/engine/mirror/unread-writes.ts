import { FIELD_GROUPS, MOVE_SPEED, type FieldGroup, type WriteLog } from "../../schema/watch.ts";
import { MAX_SIZE } from "../../shared/limits.ts";
import type { Body } from "../model/body.ts";
import { ReusedList } from "../structures/reused-list.ts";

/** The bodies whose units the game has written to since the engine last looked, by what it wrote. */
export class UnreadWrites implements WriteLog {
  readonly #bodies = Array.from({ length: FIELD_GROUPS }, () => new ReusedList<Body>());

  add(body: Body, group: FieldGroup): void {
    if (body.unreadGroups & (1 << group)) return;
    body.unreadGroups |= 1 << group;
    this.#bodies[group]!.push(body);
  }

  addMoveSpeed(body: Body, base: number): number {
    const { fighter } = body;
    if (base !== fighter.baseMoveSpeed) {
      if (base >= 0 && base <= MAX_SIZE) fighter.baseMoveSpeed = base;
      else body.badMoveSpeed = base;
      this.add(body, MOVE_SPEED);
    }
    return fighter.baseMoveSpeed * fighter.moveFactor;
  }

  of(group: FieldGroup): ReusedList<Body> {
    return this.#bodies[group]!;
  }

  /** Passes each body that is still in the fight to `read`, and empties the group. */
  take<Context>(group: FieldGroup, context: Context, read: (context: Context, body: Body) => void): void {
    const bodies = this.#bodies[group]!;
    for (let body = bodies.take(); body; body = bodies.take()) {
      if (!body.removed) read(context, body);
      body.unreadGroups &= ~(1 << group);
    }
  }
}
