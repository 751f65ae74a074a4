import type { Room } from "@colyseus/core";
import type { Answer } from "../engine/hosting.ts";
import { LISTED_TYPES, MAX_LIST_LENGTH, type MessageListReply } from "../protocol/messages.ts";

const pluginHandlers = new WeakSet<object>();

/** Marks a message handler as the plugin's own, and returns it. */
export function asPluginHandler<Handler extends object>(handler: Handler): Handler {
  pluginHandlers.add(handler);
  return handler;
}

/** False if the room has replaced one of the plugin's message handlers, because a list would bypass the room's. */
export function acceptsLists(room: Room): boolean {
  const handlers = room.messages as Record<string, object> | undefined;
  return LISTED_TYPES.every((type) => pluginHandlers.has(handlers?.[type] ?? {}));
}

/** Answers each message of a list in turn. It gives up at the first that is over the rate limit. */
export function answerList(
  list: unknown,
  answer: (type: (typeof LISTED_TYPES)[number], message: unknown) => Answer,
): Answer<MessageListReply> {
  if (!Array.isArray(list) || list.length > MAX_LIST_LENGTH || !list.every(isListed))
    return "invalid-message";
  let isLimited = false;
  const answers = list.map(([type, message]) => {
    const answered = isLimited ? "rate-limited" : answer(LISTED_TYPES[type]!, message);
    isLimited = answered === "rate-limited";
    return answered;
  });
  return { answers };
}

function isListed(entry: unknown): entry is [type: number, message: unknown] {
  return Array.isArray(entry) && typeof entry[0] === "number" && entry[0] in LISTED_TYPES;
}
