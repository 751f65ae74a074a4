export type { JoinOptions, SimulatedClient } from "./client.ts";
export type { Link } from "./links.ts";
export { simulate, type SimulateOptions, type Simulation } from "./simulation.ts";
