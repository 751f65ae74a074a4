/** For building, field by field, a value that others only read. */
export type Writable<T> = { -readonly [K in keyof T]: T[K] };
