export { CombatState } from "./combat-state.ts";
export { FoggedCombatState } from "./fogged-combat-state.ts";
export { Projectile } from "./projectile.ts";
export { Unit } from "./unit.ts";
