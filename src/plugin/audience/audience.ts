import { Protocol, getMessageBytes } from "@colyseus/core";
import type { CombatEvent } from "../../protocol/events.ts";
import { EVENTS, type EventBatch } from "../../protocol/messages.ts";
import type { Notice } from "../../protocol/notices.ts";
import type { Sighting } from "../../protocol/sightings.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import { Packer } from "../../protocol/packing/pack.ts";

/** How a subscriber gets its events: as plain objects, or as bytes for a view. */
export type Format = "plain" | "packed";

type Batch = EventBatch<CombatEvent[] | Uint8Array>;

function encode(batch: Batch, cursor: Cursor): Uint8Array {
  return getMessageBytes.raw(
    Protocol.ROOM_DATA,
    EVENTS,
    isPersonal(cursor) ? withPersonal(batch, cursor) : batch,
  );
}

function withPersonal(batch: Batch, { notices, snapshot, sightingsOnArrival }: Cursor): Batch {
  const sightings = sightingsOnArrival && [...sightingsOnArrival, ...(batch.sightings ?? [])];
  return {
    ...batch,
    ...(sightings && { sightings }),
    ...(notices.length > 0 && { notices }),
    ...(snapshot && { snapshot }),
  };
}

/** How far the fight has got. */
interface Progress {
  readonly seq: number;
  readonly now: number;
}

/** A subscriber's place in its audience's events. */
export interface Cursor {
  readonly format: Format;
  /** The first `seq` that the subscriber's next batch covers. */
  from: number;
  /** How many of the pending events, packed bytes and sightings the subscriber has been sent. */
  events: number;
  bytes: number;
  sightings: number;
  /** This and the two fields below go with the next batch, to this subscriber alone. */
  notices: Notice[];
  snapshot?: Snapshot;
  /** The sightings that turn what the subscriber saw in its last audience into what this audience sees. */
  sightingsOnArrival?: Sighting[];
}

function isPersonal({ notices, snapshot, sightingsOnArrival }: Cursor): boolean {
  return notices.length > 0 || (snapshot ?? sightingsOnArrival) !== undefined;
}

/**
 * The events for one group of subscribers who are all told the same, and the batches made of them. An audience may be
 * given only some of the fight's events, but its batches still cover every `seq`. Audiences share nothing, so no text
 * can leak from one audience's packing to another's. A cursor is told nothing of what came before it was opened.
 */
export class Audience {
  readonly #progress: Progress;
  readonly #cursors = new Set<Cursor>();
  /** Kept only while a cursor reads packed events. */
  #packer: Packer | undefined;

  #pending: CombatEvent[] = [];
  #sightings: Sighting[] = [];

  constructor(progress: Progress) {
    this.#progress = progress;
  }

  get pendingCount(): number {
    return this.#pending.length + this.#sightings.length;
  }

  /**
   * Whether a batch should not wait for the next patch: there are sightings, notices or a snapshot to send, or a plain
   * subscriber, which is promised events with every step.
   */
  get isAwaited(): boolean {
    for (const cursor of this.#cursors) if (cursor.format !== "packed" || isPersonal(cursor)) return true;
    return this.#sightings.length > 0;
  }

  receive(event: CombatEvent): void {
    if (this.#cursors.size === 0) return;
    this.#pending.push(event);
    this.#packer?.write(event);
  }

  receiveSighting(sighting: Sighting): void {
    if (this.#cursors.size > 0) this.#sightings.push(sighting);
  }

  /** A cursor that starts at the next event. */
  open(format: Format): Cursor {
    if (format === "packed") (this.#packer ??= new Packer()).restart();
    const cursor = { format, from: 0, events: 0, bytes: 0, sightings: 0, notices: [] };
    this.#moveToEnd(cursor);
    this.#cursors.add(cursor);
    return cursor;
  }

  close(cursor: Cursor): void {
    this.#cursors.delete(cursor);
  }

  isBehind(cursor: Cursor): boolean {
    return cursor.events + cursor.sightings < this.pendingCount || cursor.notices.length > 0;
  }

  /** The message that brings one cursor up to date. The events stay pending for the others. */
  take(cursor: Cursor): Uint8Array {
    const message = encode(this.#batchFor(cursor), cursor);
    this.#moveToEnd(cursor);
    return message;
  }

  /** The messages that bring every cursor up to date. Cursors that are due the same events share their bytes. */
  takeAll(): Map<Cursor, Uint8Array> {
    const messages = new Map<Cursor, Uint8Array>();
    const shared = new Map<string, { readonly batch: Batch; message?: Uint8Array }>();
    let needsPacker = false;
    for (const cursor of this.#cursors) {
      needsPacker ||= cursor.format === "packed";
      if (this.#hasNothingFor(cursor)) continue;
      const key = `${cursor.format} ${cursor.from} ${cursor.sightings}`;
      if (!shared.has(key)) shared.set(key, { batch: this.#batchFor(cursor) });
      const same = shared.get(key)!;
      messages.set(
        cursor,
        isPersonal(cursor) ? encode(same.batch, cursor) : (same.message ??= encode(same.batch, cursor)),
      );
    }
    this.#pending = [];
    this.#sightings = [];
    if (needsPacker) this.#packer!.clear();
    else this.#packer = undefined;
    for (const cursor of this.#cursors) this.#moveToEnd(cursor);
    return messages;
  }

  /**
   * An empty batch says only that nothing has happened up to now. A view learns that from a patch
   * whose `seq` it has reached, so it is spared the message. Other subscribers are promised one for every patch.
   */
  #hasNothingFor(cursor: Cursor): boolean {
    return (
      cursor.format === "packed" &&
      cursor.from > this.#progress.seq &&
      !this.isBehind(cursor) &&
      !isPersonal(cursor)
    );
  }

  #moveToEnd(cursor: Cursor): void {
    cursor.from = this.#progress.seq + 1;
    if (cursor.notices.length > 0) cursor.notices = [];
    cursor.snapshot = cursor.sightingsOnArrival = undefined;
    cursor.sightings = this.#sightings.length;
    cursor.events = this.#pending.length;
    cursor.bytes = this.#packer?.length ?? 0;
  }

  #batchFor(cursor: Cursor): Batch {
    const { seq: to, now } = this.#progress;
    const batch = { from: cursor.from, to, now, events: this.#eventsFor(cursor) };
    const sightings = this.#sightings.slice(cursor.sightings);
    return sightings.length > 0 ? { ...batch, sightings } : batch;
  }

  #eventsFor({ format, events, bytes }: Cursor): CombatEvent[] | Uint8Array {
    return format === "plain" ? this.#pending.slice(events) : this.#packer!.batchFrom(bytes);
  }
}
