import type { AttackDefinition } from "colyseus-combat";
import type { Point, View, ViewEvent, ViewEvents } from "colyseus-combat/client";

/** What a battlefield draws. A `CombatView` and a `ReplayView` both fit, and so does the plain client. */
export type Picture = Pick<View, "time" | "units" | "projectiles"> & Partial<Pick<View, "zones">>;

type Only<T extends keyof ViewEvents, Needed extends keyof ViewEvents[T]> = Partial<ViewEvents[T]> &
  Pick<ViewEvents[T], Needed | "type">;

/** An event of a view, or as much of one as a client can tell from state alone. */
export type Happening =
  | Exclude<ViewEvent, { type: "swing" | "launch" | "impact" | "damage" | "death" | "revive" }>
  | Only<"swing", "unit" | "attack">
  | Only<"launch", "source" | "attack">
  | Only<"impact", "x" | "y">
  | Only<"damage", "target" | "amount">
  | Only<"death", "unit">
  | Only<"revive", "unit">;

export interface Rectangle extends Point {
  readonly width: number;
  readonly height: number;
}

/** A rectangle of the world, and what stands on it. */
export interface Ground extends Rectangle {
  readonly walls?: readonly Rectangle[];
  readonly bushes?: readonly (Point & { readonly radius: number })[];
}

export type Attacks = Readonly<Record<string, AttackDefinition>>;
