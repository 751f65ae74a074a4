/** Bounds lengths and durations, so that no sum or square of them overflows. */
export const MAX_SIZE = 1e12;

/** A combat time that never comes, such as the end of a status that lasts until it is cleared. Infinity would not survive JSON. */
export const FOREVER = Number.MAX_SAFE_INTEGER;

/** The most that a `maxBackdateMs` may be. */
export const MAX_BACKDATE_MS = 5000;
