import { Outbox } from "./outbox.ts";
import { RoomEvents } from "./room-events.ts";
import type { JoinedRoom } from "./room.ts";

/** What all the views of one room share. */
export interface RoomLink {
  readonly events: RoomEvents;
  readonly outbox: Outbox;
  /** The number of views that are not disposed. The room's one subscription ends with the last. */
  views: number;
  /** The latest key of an order. Every view hears every answer, so two must not use the same key. */
  lastKey: number;
  /** Whether a view of the room sends input frames. Undefined if none ever has. */
  sendsFrames?: boolean;
}

const links = new WeakMap<JoinedRoom, RoomLink>();

export function linkTo(room: JoinedRoom): RoomLink {
  const link = links.get(room) ?? {
    events: new RoomEvents(room),
    outbox: new Outbox(room),
    views: 0,
    lastKey: 0,
  };
  links.set(room, link);
  return link;
}
