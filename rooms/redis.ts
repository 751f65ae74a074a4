import { once } from "node:events";
import { RedisDriver, RedisPresence, logger, type ServerOptions } from "colyseus";
import { Redis } from "ioredis";

const PATIENCE_MS = 5000;

/**
 * The options that make a server one of a cluster. Rejects, with one line for the operator, if Redis cannot be
 * used. Left to themselves, Colyseus's clients would retry and end in a stack trace that names no cause.
 */
export async function connectRedis(url: string): Promise<Pick<ServerOptions, "presence" | "driver">> {
  // Commands wait out an outage. Colyseus leaves some of them unwatched, so a failed one would end every fight.
  const client = new Redis(url, { maxRetriesPerRequest: null });
  try {
    await once(client, "ready", { signal: AbortSignal.timeout(PATIENCE_MS) });
  } catch (error) {
    client.disconnect();
    const { name, message, code } = error as NodeJS.ErrnoException;
    const reason = name === "AbortError" ? `no answer in ${PATIENCE_MS} ms` : (code ?? message);
    throw new Error(`Cannot use Redis at ${new URL(url).host} (${reason}); start it, or correct REDIS_URL.`, {
      cause: error,
    });
  }
  client.on("error", ({ message }) => logger.warn(`Redis: ${message}`));
  return { presence: new RedisPresence(client.duplicate()), driver: new RedisDriver(client) };
}
