import { catchRejection } from "./callbacks.ts";

type Handler<Event> = (event: Event) => unknown;

/** Event handlers by type, where "*" hears every event. They run in the order in which they were added. */
export class Handlers<Event extends { readonly type: string }> {
  #all: readonly { type: string; handler: Handler<Event>; active: boolean }[] = [];

  /** Returns the function that removes it. */
  add(type: string, handler: Handler<never>): () => void {
    const entry = { type, handler: handler as Handler<Event>, active: true };
    this.#all = [...this.#all, entry];
    return () => {
      entry.active = false;
      this.#all = this.#all.filter((other) => other !== entry);
    };
  }

  /** A handler that throws does not keep the event from the others. An async one that fails later goes to `onRejection`. */
  emit(event: Event, onError: (error: unknown) => void, onRejection = onError): void {
    for (const { type, handler, active } of this.#all) {
      if (!active || (type !== event.type && type !== "*")) continue;
      try {
        catchRejection(handler(event), onRejection);
      } catch (error) {
        onError(error);
      }
    }
  }
}
