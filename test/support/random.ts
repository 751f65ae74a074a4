export { seededRandom } from "../../src/engine/random.ts";
