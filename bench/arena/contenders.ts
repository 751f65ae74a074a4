/** The rooms that are compared. The first is the baseline. */
export const CONTENDERS = ["no combat", "default", "lean"] as const;
export type Contender = (typeof CONTENDERS)[number];

/** The most server CPU that a room may use, as a multiple of the baseline's. Above it, the run fails. */
export const LIMITS = { default: 1.5, lean: 1.4 } satisfies Partial<Record<Contender, number>>;
