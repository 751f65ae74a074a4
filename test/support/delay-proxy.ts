import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { inOrder, type Link } from "../../src/testing/links.ts";
import { seededRandom } from "./random.ts";

/** A loopback TCP proxy to a port of ours, which delays each chunk as `link` says, and can cut or pause. */
export async function startProxy(port: number, link: Link = { oneWayMs: 0, jitterMs: 0 }, seed = 1) {
  const random = seededRandom(seed);
  const pairs = new Set<[near: Socket, far: Socket]>();
  let refusing = false;

  function forward(from: Socket, to: Socket) {
    const arrival = inOrder(link, random);
    let queue = Promise.resolve();
    const later = (action: () => void) => {
      const at = arrival(performance.now());
      queue = queue.then(async () => {
        if (at - performance.now() >= 1)
          await new Promise((resolve) => setTimeout(resolve, at - performance.now()));
        action();
      });
    };
    from.on("data", (chunk) => later(() => to.destroyed || to.write(chunk)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => to.destroy());
  }

  const server = createServer({ noDelay: true }, (near) => {
    if (refusing) return near.destroy();
    const pair: [Socket, Socket] = [near, connect({ port, host: "127.0.0.1", noDelay: true })];
    pairs.add(pair);
    near.on("close", () => pairs.delete(pair));
    forward(near, pair[1]);
    forward(pair[1], near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  /** Breaks every connection, and refuses new ones until `mend`. */
  const cut = () => {
    refusing = true;
    for (const socket of [...pairs].flat()) socket.destroy();
  };
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    mend: () => void (refusing = false),
    /** Stops reading from the server, so that its socket buffers fill. */
    pause: () => pairs.forEach(([, far]) => far.pause()),
    resume: () => pairs.forEach(([, far]) => far.resume()),
    close: async () => {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Fills the socket of a room's only client, and then makes twenty patches, each about other units, that must wait behind it. */
export async function stallReader(room, client, proxy) {
  const { combat } = room.plugins;
  const units = Array.from({ length: 60 }, (_, i) => combat.spawn({ hp: 100, x: i, y: 9 }));
  room.broadcastPatch();
  client.onMessage("ballast", () => {});
  proxy.pause();
  while (room.clients[0].ref.bufferedAmount === 0) {
    room.broadcast("ballast", "x".repeat(500_000));
    await new Promise((resolve) => setImmediate(resolve));
  }
  for (let patch = 0; patch < 20; patch++) {
    for (const { id } of units.slice(3 * patch, 3 * patch + 3))
      combat.damage({ target: id, amount: patch + 1 });
    room.broadcastPatch();
  }
  proxy.resume();
}
