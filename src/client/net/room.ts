import type { Refusal } from "../../protocol/messages.ts";

interface Signal {
  (callback: () => void): unknown;
  invoke?: (...args: never[]) => void;
}

/** What a view uses of a room from the Colyseus SDK. A typed room fits, whatever its own messages are. */
export interface JoinedRoom {
  readonly sessionId: string;
  readonly state: unknown;
  readonly connection?: { readonly isOpen: boolean };
  readonly reconnection?: { readonly isReconnecting: boolean };
  readonly onStateChange: Signal;
  readonly onReconnect: Signal;
  onMessage(type: never, callback: never): () => void;

  request(type: never, payload: never): Promise<unknown>;
  removeAllListeners?: () => void;
  /** Only a view with `movement` calls it. */
  input?(): unknown;
}

export const DISCONNECTED = "disconnected";
export const NO_PLUGIN = "no-plugin";

/** During a reconnection the socket opens before the server listens to it. */
export function isOffline({ connection, reconnection }: JoinedRoom): boolean {
  return connection?.isOpen === false || reconnection?.isReconnecting === true;
}

/** Turns the error with which the SDK rejected a request into the reason for a refusal. */
export function reasonFor(error: unknown): Refusal["reason"] {
  const { name, message = "", reason } = error as Partial<Error> & { reason?: unknown };
  if (name === "rejected") return typeof reason === "string" ? reason : "refused";
  if (name === "no_handler") return NO_PLUGIN;
  // The SDK's own errors differ only in their text.
  if (/^request .* timed out/.test(message)) return "timeout";
  return /^connection closed|connection is not open/.test(message) ? DISCONNECTED : "refused";
}
