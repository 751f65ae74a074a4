/** A key of a map in the state, and its instance. */
export interface Entry<T> {
  readonly key: string;
  readonly value: T;
  next: Entry<T> | undefined;
}
