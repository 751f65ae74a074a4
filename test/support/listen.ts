import type { AddressInfo } from "node:net";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Server } from "@colyseus/core";

/** A Colyseus server on a free loopback port. */
export async function listen(options = {}) {
  const transport = new WebSocketTransport();
  const server = new Server({ transport, greet: false, gracefullyShutdown: false, ...options });
  await server.listen(0, "127.0.0.1");
  const { port } = transport.server!.address() as AddressInfo;
  // `ColyseusTestServer` reads the port from here.
  server["port"] = port;
  return { server, port };
}
