import { jest } from "@jest/globals";
import { inOrder } from "./links.ts";
import { sdkRoom, seat } from "./offline-room.ts";

/**
 * Clients on virtual time that drop and come back as Colyseus has them do: the seat is kept, the new connection gets
 * the old one's view and no handshake, and the SDK decodes the full state into the objects that it already has.
 */
export class Reconnections {
  #dropped = new Set();
  /** By session id, the server's side of the latest connection. */
  #clients = new Map();
  #connections = 0;

  constructor(room, clock, link, random, onJoin) {
    Object.assign(this, { room, clock, link, random });
    // The SDK logs each reconnection.
    jest.spyOn(console, "info").mockImplementation(() => {});
    room.hasReservedSeat = (sessionId) => this.#dropped.has(sessionId);
    room.onJoin = (client) => {
      const last = this.#clients.get(client.sessionId);
      this.#clients.set(client.sessionId, client);
      client.reconnectionToken = `token-${++this.#connections}`;
      if (last) client.view = last.view;
      else onJoin(client);
    };
  }

  /** `tap` sees all that the client is sent, as it is sent. What is on its way at a drop is lost. */
  async join(sessionId, tap?) {
    const { room, clock } = this;
    let wire;
    const carrier = (deliver) => {
      const arrival = inOrder(this.link, this.random);
      return (bytes) => {
        const [sentOn, copy] = [wire, Uint8Array.from(bytes)];
        clock.at(arrival(clock.now), () => sentOn?.isOpen && deliver(copy));
      };
    };
    const client = sdkRoom(
      sessionId,
      carrier((bytes) => wire.server.receive(bytes)),
    );
    const connect = async () => {
      const token = client.room.reconnectionToken;
      const down = carrier(client.receive);
      wire = { isOpen: true };
      wire.server = await seat(room, sessionId, (bytes) => (tap?.(bytes), down(bytes)));
      return token;
    };
    const handshake = async (token) => {
      while (client.room.reconnectionToken === token) await clock.run(1);
    };
    await handshake(await connect());
    return {
      room: client.room,
      drop: () => {
        this.#dropped.add(sessionId);
        wire.isOpen = client.room.connection.isOpen = false;
        wire.server.leave();
        client.room.onDrop.invoke(1006);
      },
      reconnect: async () => {
        const skipped = jest.spyOn(room["_serializer"], "handshake").mockReturnValue(undefined);
        const token = await connect();
        skipped.mockRestore();
        this.#dropped.delete(sessionId);
        client.room.connection.isOpen = true;
        await handshake(token);
      },
    };
  }
}
