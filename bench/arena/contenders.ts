/** The rooms that are compared. The first is the baseline. */
export const CONTENDERS = ["no combat", "default", "lean"] as const;
export type Contender = (typeof CONTENDERS)[number];

/** The most server CPU that a room may use, as a multiple of the baseline's. It is a fifth above the documented figure. */
export const LIMITS = { default: 1.95, lean: 1.9 } satisfies Partial<Record<Contender, number>>;
