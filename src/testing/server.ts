import { once, type EventEmitter } from "node:events";
import {
  CloseCode,
  ErrorCode,
  LocalDriver,
  LocalPresence,
  ServerError,
  connectClientToRoom,
  createAuthContext,
  dynamicImport,
  matchMaker,
  type AuthContext,
  type Room,
} from "@colyseus/core";
import type { SeatReservation } from "@colyseus/sdk";
import { WebSocketClient } from "@colyseus/ws-transport/WebSocketClient";
import { CombatPlugin } from "../plugin/combat-plugin.ts";
import type { Witness } from "../plugin/witness.ts";
import { CombatError } from "../shared/combat-error.ts";
import type { VirtualSocket } from "./network.ts";
import { noteErrorsOf } from "./room-errors.ts";

export type RoomClass<R extends Room = Room> = new () => R;

/** The room's name and its id. */
const NAME = "simulation";

let ownPresence: LocalPresence | undefined;

/** A real server that is running keeps its matchmaker. Otherwise each simulation has a fresh one. */
export async function prepareMatchMaker(): Promise<void> {
  const { state, presence, MatchMakerState } = matchMaker;
  const isInUse = state !== undefined && state !== MatchMakerState.SHUTTING_DOWN && presence !== ownPresence;
  await (isInUse
    ? matchMaker.onReady
    : matchMaker.setup((ownPresence = new LocalPresence()), new LocalDriver()));
  // The matchmaker loads this in the background. Its timers must not land on the virtual clock, or runs would not repeat.
  await dynamicImport("@pm2/io").catch(() => {});
}

/** Does for one room what Colyseus's HTTP routes and its WebSocket transport do. */
export class VirtualServer<R extends Room> {
  readonly room: R;
  readonly #listing: Awaited<ReturnType<typeof matchMaker.createRoom>>;
  readonly #disposed: Promise<unknown>;
  /** The room's own `autoDispose` is off until the first join, so that a room of bots outlasts the wait for a player. */
  #awaitsFirstJoin: boolean;

  static async start<R extends Room>(
    roomClass: RoomClass<R>,
    options: object,
    witness: Witness,
  ): Promise<VirtualServer<R>> {
    let room!: R;
    const watchedClass = new Proxy(roomClass, {
      construct() {
        room = new roomClass();
        noteErrorsOf(room, (error) => witness.error(error as Error));
        CombatPlugin.of(room)?.setWitness(witness);
        return room;
      },
    });
    matchMaker.defineRoomType<RoomClass>(NAME, watchedClass, options);
    const listing = await matchMaker.handleCreateRoom(NAME, {}, undefined, NAME);
    // A plugin that another one depends on is not there until the room has been set up.
    CombatPlugin.of(room)?.setWitness(witness);
    return new VirtualServer(room, listing);
  }

  private constructor(room: R, listing: Awaited<ReturnType<typeof matchMaker.createRoom>>) {
    this.room = room;
    this.#listing = listing;
    this.#disposed = once(room["_events"] as EventEmitter, "disconnect");
    this.#awaitsFirstJoin = room.autoDispose;
    room.autoDispose = false;
  }

  /** Rejects as a join by id does: for a room that is closed, locked or full, or if the static `onAuth` refuses. */
  async reserveSeat(sessionId: string, options: object, token: string | undefined): Promise<SeatReservation> {
    const { room } = this;
    if (matchMaker.getLocalRoomById(room.roomId) !== room)
      throw new CombatError("join: the room has been disposed");
    if (room.locked) throw new CombatError("join: the room is locked or full");
    const answer = await (room.constructor as typeof Room).onAuth(token!, options, contextOf(token));
    if (answer === false || answer === null || answer === undefined)
      throw new ServerError(ErrorCode.AUTH_FAILED, "onAuth failed");
    const auth = answer === true ? undefined : (answer as { sessionId?: string });
    const seat = { sessionId: auth?.sessionId ?? sessionId, options, auth };
    // Unlike `reserveSeatFor`, it takes a session id, so that runs repeat.
    const [isReserved] = await matchMaker.reserveMultipleSeatsFor(this.#listing, [seat]);
    if (!isReserved) throw new CombatError("join: the room is locked or full");

    return matchMaker.buildSeatReservation(this.#listing, seat.sessionId);
  }

  /** If the room refuses the connection, the client is told, and this rejects with the room's own error. */
  async accept(socket: VirtualSocket, { searchParams }: URL, token: string | undefined): Promise<void> {
    const client = new WebSocketClient(searchParams.get("sessionId")!, socket as never);
    const reconnectionToken = searchParams.get("reconnectionToken") ?? undefined;
    const skipHandshake = searchParams.has("skipHandshake");
    try {
      const room = matchMaker.getLocalRoomById(this.room.roomId);
      await connectClientToRoom(room, client, contextOf(token), { reconnectionToken, skipHandshake });
      if (this.#awaitsFirstJoin) room.autoDispose = true;
      this.#awaitsFirstJoin = false;
    } catch (error) {
      const { code = ErrorCode.APPLICATION_ERROR, message = "" } = Object(error) as Partial<ServerError>;
      client.error(code, message);
      socket.close(reconnectionToken ? CloseCode.FAILED_TO_RECONNECT : CloseCode.WITH_ERROR);
      throw error;
    }
  }

  /** Resolves once the room's `onDispose` has finished, whenever that began. */
  async stop(): Promise<void> {
    void this.room.disconnect();
    await this.#disposed;
  }
}

export function removeRoomType(): void {
  matchMaker.removeRoomType(NAME);
}

function contextOf(token: string | undefined): AuthContext {
  return createAuthContext({ headers: {}, token, remoteAddress: "127.0.0.1" });
}
