import { schema, type SchemaType } from "@colyseus/schema";
import { CombatState } from "colyseus-combat/schema";

export const DemoState = schema({ combat: CombatState }, "DemoState");
export type DemoState = SchemaType<typeof DemoState>;
