import { createRequire } from "node:module";
import { isDevMode } from "@colyseus/core";
import { Metadata, TypeContext, type Schema } from "@colyseus/schema";
import { Unit } from "../schema/index.ts";

export type UnitClass = new () => Unit;
type Registry = typeof TypeContext.inheritedTypes;

export function fieldNamesOf(type: object): string[] {
  return Object.keys(Metadata.getFields(type) as object);
}

/** `Unit` and all its subclasses, oldest first. */
export function unitClasses(
  registry: Registry = TypeContext.inheritedTypes,
  base: UnitClass = Unit,
): UnitClass[] {
  const children = [...(registry.get(base as unknown as typeof Schema) ?? [])] as unknown as UnitClass[];
  return [base, ...children.flatMap((child) => unitClasses(registry, child))];
}

/**
 * Makes sure that the room's encoder, which is made after its plugins, will find the game's subclasses of `Unit`. In
 * an app that is compiled to CommonJS, decorators register them with a second copy of @colyseus/schema instead.
 */
export function registerUnitClasses(given: UnitClass | undefined): void {
  const known = new Set(unitClasses());
  const wanted = [...unitClasses(commonJsRegistry()), ...lineageOf(given)];
  const unknown = wanted.filter((type) => !known.has(type));
  for (const type of unknown) TypeContext.register(type as unknown as typeof Schema);
  if (unknown.length > 0) TypeContext.cachedContexts.clear();
  if (isDevMode) forgetReloadedClasses(lineageOf(given));
}

/** The classes between `Unit` and `type`, ending with `type`. */
function lineageOf(type: UnitClass | undefined): UnitClass[] {
  return type?.prototype instanceof Unit
    ? [...lineageOf(Object.getPrototypeOf(type) as UnitClass), type]
    : [];
}

function commonJsRegistry(): Registry | undefined {
  try {
    const require = createRequire(import.meta.url);
    const copy = require.cache[require.resolve("@colyseus/schema")]?.exports as
      { TypeContext: typeof TypeContext } | undefined;
    return copy?.TypeContext.inheritedTypes;
  } catch {
    // A bundled server has no packages to resolve.
    return undefined;
  }
}

/**
 * A hot reload defines the game's classes again, but `Unit` stays and would have both sets as subclasses. Returning
 * clients know classes by their place in that list, so each new class takes the place of the one that it replaces.
 */
function forgetReloadedClasses(inUse: readonly object[]): void {
  for (const parent of unitClasses()) {
    const children = TypeContext.inheritedTypes.get(parent as unknown as typeof Schema) ?? new Set();
    const latest = new Map<string, typeof Schema>();
    for (const child of children) {
      const key = [child.name, ...fieldNamesOf(child)].join();
      if (!inUse.includes(latest.get(key)!)) latest.set(key, child);
    }
    children.clear();
    for (const child of latest.values()) children.add(child);
  }
}
