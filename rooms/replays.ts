import { createWriteStream, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { constants, createGzip } from "node:zlib";
import { logger } from "colyseus";
import type { CombatPlugin } from "colyseus-combat";

/** Records a match, with its fighters' names, into a gzip file in `folder`. Returns the function that finishes the file. */
export function recordToFolder(
  combat: Pick<CombatPlugin, "record">,
  folder: string,
  roomId: string,
): () => Promise<void> {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    logger.error(`This match is not recorded, because REPLAY_DIR cannot be used: ${String(error)}`);
    return async () => {};
  }
  const name = `${new Date().toISOString().replaceAll(":", "-")}-${roomId}.jsonl.gz`;
  // With this flush, a file that a crash cuts off still holds all that was written.
  const gzip = createGzip({ flush: constants.Z_SYNC_FLUSH });
  // A failure reaches the recording through `gzip`, and the plugin logs it.
  const written = pipeline(gzip, createWriteStream(join(folder, name))).catch(() => {});
  const recording = combat.record(gzip, { fields: ["name"] });
  return () =>
    recording.stop().then(
      () => written,
      () => {},
    );
}
