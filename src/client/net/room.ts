import type { Refusal } from "../../protocol/messages.ts";

interface Signal {
  (callback: () => void): { readonly handlers: readonly unknown[] };
  remove(callback: () => void): void;
}

/** What a view uses of a room from the Colyseus SDK. A typed room fits, whatever its own messages are. */
export interface JoinedRoom {
  readonly sessionId: string;
  readonly state: unknown;
  readonly onStateChange: Signal;
  readonly onReconnect: Signal;
  onMessage(type: never, callback: never): () => void;
  send(type: never, payload: never): void;
  request(type: never, payload: never): Promise<unknown>;
}

/** Never rejects: a request that gets no answer is refused as "disconnected". */
export async function request<Reply>(
  room: JoinedRoom,
  type: string,
  payload: object,
): Promise<Reply | Refusal> {
  try {
    return (await room.request(type as never, payload as never)) as Reply;
  } catch (error) {
    return { ok: false, reason: (error as { reason?: string }).reason ?? "disconnected" };
  }
}

/** Returns the function that stops it. The SDK's `remove` drops another callback if ours has been cleared. */
export function listen(signal: Signal, callback: () => void): () => void {
  const emitter = signal(callback);
  return () => emitter.handlers.includes(callback) && signal.remove(callback);
}
