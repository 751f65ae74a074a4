import { runInContext } from "node:vm";
import { TestEnvironment } from "jest-environment-node";

/** No test replaces these. */
const BUILT_INS = [
  "Array",
  "Boolean",
  "JSON",
  "Map",
  "Math",
  "Number",
  "Object",
  "Promise",
  "Reflect",
  "Set",
  "String",
  "Symbol",
];

/**
 * In Jest's sandbox, each read of a global goes through a slow interceptor, which dominates code that calls `Math`
 * in a loop. A lexical binding of the same name is found first, and is read at full speed.
 */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${BUILT_INS.join(", ")} } = globalThis;`, this.getVmContext());
  }
}
