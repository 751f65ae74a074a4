import { Room, definePlugins } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CombatPlugin, CombatState } from "colyseus-combat";

export const State = schema({ combat: CombatState }, "State");

/** A room class that has the plugin and nothing else. The test steps it. */
export const combatRoom = (options) =>
  class extends Room {
    state = new State();
    plugins = definePlugins([new CombatPlugin(options)]);
  };
