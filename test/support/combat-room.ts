import { Room, definePlugins } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CombatPlugin, CombatState, FoggedCombatState } from "colyseus-combat";

export const State = schema({ combat: CombatState }, "State");
export const FoggedState = schema({ combat: FoggedCombatState }, "FoggedState");

/** A room class that has the plugin and nothing else. The test steps it. */
export const combatRoom = (options) =>
  class extends Room {
    state = options.vision ? new FoggedState() : new State();
    plugins = definePlugins([new CombatPlugin(options)]);
  };
