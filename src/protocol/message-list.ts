import { AIM, ATTACK, CLAIMS, RELEASE, RELOAD, STOP, WATCHED } from "./messages.ts";

/** Carries several of a view's messages in one, so that they count once against the room's `maxMessagesPerSecond`. */
export const LIST = "combat:list";

/** The messages that a list may carry. A list is an array of pairs: an index here, and a payload. */
export const LISTED_TYPES = [ATTACK, STOP, AIM, RELEASE, RELOAD, CLAIMS, WATCHED] as const;

export const MAX_LIST_LENGTH = 200;

/** For each message of a list, its reply, or the reason for its refusal. */
export interface MessageListReply {
  readonly answers: readonly (object | string)[];
}
