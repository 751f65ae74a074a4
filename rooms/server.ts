import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketTransport, defineRoom, defineServer, logger, type Server } from "colyseus";
import { Arena } from "./arena.ts";
import { demoRooms, serveDemo } from "./demo/index.ts";
import { Duel } from "./duel/room.ts";
import { connectRedis } from "./redis.ts";
import { addressOf, type Settings } from "./settings.ts";
import { Skirmish } from "./skirmish/room.ts";

/** Resolves once it listens. Rejects, with one line for the operator, if it cannot. */
export async function startServer(settings: Settings): Promise<{ server: Server; port: number }> {
  const { host, port, redisUrl, publicAddress } = settings;
  const http = createServer();
  const server = defineServer({
    rooms: { arena: defineRoom(Arena), skirmish: defineRoom(Skirmish), duel: defineRoom(Duel), ...demoRooms },
    express: serveDemo,
    transport: new WebSocketTransport({ server: http }),
    ...(redisUrl && (await connectRedis(redisUrl))),
    publicAddress,
    greet: false,
  });

  // Colyseus answers a failure to listen with a stack trace, and leaves `listen` pending.
  http.removeAllListeners("error");
  await new Promise((resolve, reject) => {
    http.on("error", (error: NodeJS.ErrnoException) => {
      if (http.listening) logger.error(error);
      else reject(new Error(`Cannot listen on ${addressOf(host, port)}: ${explain(error)}.`));
    });
    server.listen(port, host).then(resolve, reject);
  });
  return { server, port: (http.address() as AddressInfo).port };
}

function explain({ code, message }: NodeJS.ErrnoException): string {
  if (code === "EADDRINUSE") return "the port is already in use; stop what is using it, or set PORT";
  return `${message}; check HOST and PORT`;
}
