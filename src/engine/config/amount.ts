import { z } from "zod";
import { ofFrame } from "../../shared/arrays.ts";
import { amount } from "./validate.ts";

const roll = z
  .strictObject({ min: amount, max: amount })
  .refine(({ min, max }) => min <= max, { path: ["max"], message: "must not be below `min`" });

/** The `damage` or `heal` of one hit. */
export const hitAmount = z.union([amount, roll], "expected a number of 0 or more, or `{ min, max }`");
export type HitAmount = z.output<typeof hitAmount>;

/** The `damage` or `heal` of an attack. A list has one amount for each hit frame. */
export const attackAmount = z.union(
  [amount, roll, z.array(hitAmount).min(1)],
  "expected a number of 0 or more, `{ min, max }`, or an array with one for each hit frame",
);
export type AttackAmount = z.output<typeof attackAmount>;

interface Amounts<T = unknown> {
  readonly damage?: T;
  readonly heal?: T;
}

export const hasAmount = ({ damage, heal }: Amounts) => damage !== undefined || heal !== undefined;
export const hasOneAmountAtMost = ({ damage, heal }: Amounts) => damage === undefined || heal === undefined;
export const NOT_BOTH = { path: ["heal"], message: "give `damage` or `heal`, not both" };

/** Whichever of `damage` and `heal` a definition has. */
export interface Amount<T> {
  readonly amount: T | undefined;
  readonly heals: boolean;
}

export function amountOf<T>({ damage, heal }: Amounts<T>): Amount<T> {
  return { amount: heal ?? damage, heals: heal !== undefined };
}

/** If `stats` has added hit frames, those beyond the list take its last amount. */
export function amountOfFrame(given: AttackAmount | undefined, index: number): HitAmount | undefined {
  return Array.isArray(given) ? ofFrame(given, index) : given;
}

/** Between whole numbers, each whole number is equally likely. */
export function rollAmount(given: HitAmount, random: () => number): number {
  if (typeof given === "number") return given;
  const { min, max } = given;
  const isWhole = Number.isInteger(min) && Number.isInteger(max);
  return min + (isWhole ? Math.floor(random() * (max - min + 1)) : random() * (max - min));
}
