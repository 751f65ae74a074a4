import { createServer } from "node:http";
import { WebSocketTransport, defineRoom, defineServer, type Server } from "colyseus";
import { Arena } from "./arena.ts";

export interface ServerSettings {
  readonly host: string;
  /** 0 picks a free port. */
  readonly port: number;
}

/** Resolves once it listens. Rejects, with a message for the operator, if it cannot. */
export async function startServer({ host, port }: ServerSettings): Promise<{ server: Server; port: number }> {
  const http = createServer();
  const server = defineServer({
    rooms: { arena: defineRoom(Arena) },
    transport: new WebSocketTransport({ server: http }),
    greet: false,
  });
  await new Promise((resolve, reject) => {
    // Colyseus only starts to watch for errors once it is listening.
    http.prependOnceListener("error", (error: NodeJS.ErrnoException) => {
      const cause =
        error.code === "EADDRINUSE"
          ? "the port is already in use; stop what is using it, or set PORT"
          : error.message;
      reject(new Error(`Cannot listen on ${host}:${port}: ${cause}.`));
    });
    server.listen(port, host).then(resolve, reject);
  });
  return { server, port: (http.address() as { port: number }).port };
}
