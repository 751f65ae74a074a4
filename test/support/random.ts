export { seededRandom } from "../../src/engine/structures/random.ts";
