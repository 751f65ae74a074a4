import { catchRejection } from "../shared/callbacks.ts";

export type Callback = (...args: unknown[]) => unknown;

/** The same callback, except that `note` is told if it throws or rejects. */
export function noting(callback: Callback, note: (error: unknown) => void): Callback {
  return function (this: unknown, ...args) {
    try {
      const result = callback.apply(this, args);
      catchRejection(result, note);
      return result;
    } catch (error) {
      note(error);
      throw error;
    }
  };
}

/** Keeps the errors of the game's code until the test can be told of them. */
export class Failures {
  readonly #seen = new WeakSet<object>();
  #first: { readonly error: unknown } | undefined;

  readonly #onError: ((error: unknown) => void) | undefined;

  constructor(onError?: (error: unknown) => void) {
    this.#onError = onError;
  }

  get hasAny(): boolean {
    return this.#first !== undefined;
  }

  /** One error may be caught in several places on its way up. Errors that follow from the first are dropped. */
  readonly add = (error: unknown): void => {
    if (error instanceof Object && this.#seen.has(error)) return;
    if (error instanceof Object) this.#seen.add(error);
    try {
      if (this.#onError) this.#onError(error);
      else this.#first ??= { error };
    } catch (thrown) {
      this.#first ??= { error: thrown };
    }
  };

  /** Throws each error once, as it is, so that it keeps its own stack. */
  throwIfAny(): void {
    const first = this.#first;
    this.#first = undefined;
    if (first) throw first.error;
  }
}
