import { isTooClose } from "../../shared/reach.ts";
import type { Part } from "./part.ts";

/** Refuses an aim at a unit or a point that is too near. */
export const minRangePart: Part = {
  isIn: ({ minRange }) => minRange !== undefined,

  check({ minRange, range, targets }, checking) {
    if (targets === "self")
      checking.refuse("minRange", 'an attack with `targets: "self"` has no range; remove it');
    if (minRange! > range) checking.refuse("minRange", "must not be above `range`");
  },

  describe: ({ minRange }) => ({ minRange }),
  refusal: ({ minRange }, gap) => (isTooClose(gap, minRange!) ? "too-close" : undefined),
};
