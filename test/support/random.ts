export { seededRandom } from "../../src/engine/core/random.ts";
