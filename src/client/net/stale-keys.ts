import type { StateShape } from "../../protocol/snapshot.ts";

interface DecodedMap {
  readonly _collectionIndexes?: Record<string, number>;
  has(key: string): boolean;
}

/**
 * The SDK's `MapSchema` keeps an index for every key that it has ever held, although its decoder never reads them.
 * A fight makes new ids without end, so this deletes the indexes of the keys that are gone.
 */
export function forgetStaleKeys({ units, projectiles, zones }: StateShape): void {
  for (const map of [units, projectiles, zones] as unknown as (DecodedMap | undefined)[]) {
    const indexes = map?._collectionIndexes;
    if (indexes) for (const key of Object.keys(indexes)) if (!map.has(key)) delete indexes[key];
  }
}
