import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request, type IncomingMessage } from "node:http";
import { connect, type Socket } from "node:net";
import { json } from "node:stream/consumers";
import { Protocol, getMessageBytes, type matchMaker } from "@colyseus/core";

type Seat = Awaited<ReturnType<typeof matchMaker.joinById>>;

// WebSocket framing, from RFC 6455. A longer payload would need a longer header.
const BINARY = 0x82;
const PONG = 0x8a;
const MASKED = 0x80;
const MAX_PAYLOAD = 125;
const MASK = randomBytes(4);

/** What the server sends is read this often, in one system call, into one buffer for all. */
const READ_EVERY_MS = 500;
const inbox = Buffer.alloc(2 ** 18);

/**
 * A Colyseus client that sends what the SDK would, and discards what it is sent. It frames its own messages because
 * a WebSocket library wakes up for each one that arrives, which costs about as much as the server spent to send it.
 */
export class RawClient {
  readonly sessionId: string;
  readonly #socket: Socket;
  readonly #joined: Promise<void>;
  #hasJoined = false;
  #requests = 0;

  /** Asks the matchmaker at `url` for a seat, and takes it. `name` is a room's id for "joinById". */
  static async join(
    url: string,
    method: "joinById" | "joinOrCreate",
    name: string,
    options = {},
  ): Promise<RawClient> {
    const headers = { "content-type": "application/json" };
    const asking = request(`${url}/matchmake/${method}/${name}`, { method: "POST", headers }).end(
      JSON.stringify(options),
    );
    const [response] = (await once(asking, "response")) as [IncomingMessage];
    const seat = (await json(response)) as Seat & { error?: string };
    if (response.statusCode !== 200) throw new Error(`No seat: ${seat.error}`);
    const client = new RawClient(new URL(seat.publicAddress ? `http://${seat.publicAddress}` : url), seat);
    await client.#joined;
    return client;
  }

  private constructor({ host, hostname, port }: URL, { processId, roomId, sessionId }: Seat) {
    this.sessionId = sessionId;
    let greeting = "";
    const callback = (length: number) => {
      // False pauses the socket.
      if (this.#hasJoined) return length === inbox.length;
      greeting += inbox.toString("latin1", 0, length);
      if (firstMessageCode(greeting) === Protocol.JOIN_ROOM) this.#acknowledgeJoin();
      return true;
    };
    const socket = connect({
      host: hostname,
      port: Number(port),
      noDelay: true,
      onread: { buffer: inbox, callback },
    });
    this.#socket = socket;
    this.#joined = new Promise((resolve, reject) => {
      socket.once("joined", resolve).on("error", reject);
      socket.once("close", () => reject(new Error("The server closed the connection before the join.")));
    });
    socket.write(
      `GET /${processId}/${roomId}?sessionId=${sessionId} HTTP/1.1\r\nHost: ${host}\r\n` +
        `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n` +
        `Sec-WebSocket-Key: ${randomBytes(16).toString("base64")}\r\n\r\n`,
    );
  }

  get isOpen(): boolean {
    return this.#socket.writable;
  }

  /** `bytes` are what an `InputEncoder` gives. */
  sendInput(bytes: Uint8Array): void {
    this.#send(BINARY, [Protocol.ROOM_INPUT_RELIABLE, ...bytes]);
  }

  /** The server replies, as it does to `room.request`. */
  request(type: string, payload: object): void {
    const body = getMessageBytes.raw(Protocol.ROOM_REQUEST, type, payload).subarray(1);
    // An id below 128 is one byte.
    this.#send(BINARY, [Protocol.ROOM_REQUEST, this.#requests++ % 128, ...body]);
  }

  leave(): void {
    this.#send(BINARY, [Protocol.LEAVE_ROOM]);
    this.#socket.end().resume();
  }

  #acknowledgeJoin(): void {
    this.#hasJoined = true;
    this.#send(BINARY, [Protocol.JOIN_ROOM]);
    // It never sees the server's pings, which come every 3 s. A pong that was not asked for counts as well.
    const pongs = setInterval(() => this.#send(PONG, []), 3000);
    const reads = setInterval(() => this.#socket.resume(), READ_EVERY_MS);
    this.#socket.once("close", () => [pongs, reads].forEach(clearInterval)).emit("joined");
  }

  #send(opcode: number, payload: readonly number[]): void {
    if (payload.length > MAX_PAYLOAD)
      throw new Error(`A raw client sends at most ${MAX_PAYLOAD} bytes at once.`);
    if (!this.isOpen) return;
    const frame = Buffer.allocUnsafe(6 + payload.length);
    frame[0] = opcode;
    frame[1] = MASKED | payload.length;
    frame.set(MASK, 2);
    payload.forEach((byte, i) => (frame[6 + i] = byte ^ MASK[i % 4]!));
    this.#socket.write(frame);
  }
}

/** The first byte of the first message after the HTTP response, once it has come. */
function firstMessageCode(received: string): number | undefined {
  const end = received.indexOf("\r\n\r\n");
  if (end < 0) return undefined;
  const frame = Buffer.from(received.slice(end + 4), "latin1");
  return frame[frame[1]! <= MAX_PAYLOAD ? 2 : 4];
}
