import { schema, t, type SchemaType } from "@colyseus/schema";
import { FoggedCombatState, Unit } from "colyseus-combat/schema";

export const Fighter = Unit.extend(
  {
    name: t.string().default(""),
    kills: t.number().default(0),
    /** While it is dead: the combat time at which it comes back. */
    backAt: t.number().default(0),
  },
  "SkirmishFighter",
);
export type Fighter = SchemaType<typeof Fighter>;

/** Each team's kills. They belong to the room, so they stay when a player leaves. */
export const Score = schema({ blue: t.number().default(0), red: t.number().default(0) }, "Score");

export const SkirmishState = schema({ combat: FoggedCombatState, score: Score }, "SkirmishState");
export type SkirmishState = SchemaType<typeof SkirmishState>;

export type Team = "blue" | "red";

/** The `data` of the room's "kill" announcement, which every player gets, whatever the fog hides. */
export interface Kill {
  readonly victim: { readonly name: string; readonly team: string };
  readonly killer?: { readonly name: string; readonly team: string };
  /** With this kill. */
  readonly score: Readonly<Record<Team, number>>;
}
