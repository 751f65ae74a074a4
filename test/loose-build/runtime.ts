import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";
import globals from "globals";

/** The SDK's own build for browsers, which defines `Colyseus`. */
const SDK = readFileSync("node_modules/@colyseus/sdk/dist/colyseus.js", "utf8");

/** Beyond ES2017, the SDK needs these to load. */
const SDK_GLOBALS = ["globalThis", "BigInt", "BigInt64Array", "BigUint64Array", "FinalizationRegistry"];

/** What came after ES2017, by the object that has it. */
const NEWER_METHODS = {
  Object: "fromEntries hasOwn groupBy",
  Array: "fromAsync",
  "Array.prototype": "at flat flatMap findLast findLastIndex toSorted toReversed toSpliced with",
  "Object.getPrototypeOf(Uint8Array.prototype)": "at findLast findLastIndex toSorted toReversed with",
  "String.prototype": "at trimStart trimEnd matchAll replaceAll isWellFormed toWellFormed",
  Map: "groupBy",
  "Set.prototype": "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom",
  "Object.getPrototypeOf(Object.getPrototypeOf([].values()))":
    "map filter take drop flatMap reduce toArray forEach some every find",
  Promise: "allSettled any withResolvers try",
  "Promise.prototype": "finally",
};

/**
 * A JavaScript context like a mini-game's: ES2017, timers and a console, with no `TextEncoder`, `performance` or
 * anything else of a browser's or Node's. The SDK and `client` are loaded in it, and it keeps the test's time.
 */
export function miniGameRuntime(client) {
  const context = createContext();
  const run = (code) => runInContext(code, context);
  for (const name of run("Object.getOwnPropertyNames(this)")) {
    if (!(name in globals.es2017) && !SDK_GLOBALS.includes(name)) run(`delete this.${name}`);
  }
  for (const [owner, names] of Object.entries(NEWER_METHODS)) {
    for (const name of names.split(" ")) run(`delete ${owner}.${name}`);
  }

  const warnings = [];
  const warn = (...words) => warnings.push(words.join(" "));

  Object.assign(context, {
    console: { log: warn, info: warn, warn, error: warn },
    setTimeout,
    clearTimeout,
  });
  run("Date").now = () => Date.now();
  run(SDK);
  run(client);
  return { Colyseus: context.Colyseus, Combat: context.Combat, Uint8Array: run("Uint8Array"), warnings };
}
