import { CombatError } from "../shared/combat-error.ts";

/** Deflate can grow a thousandfold, so small pieces keep a bomb from getting far past a limit. */
const PIECE_BYTES = 64 * 1024;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/**
 * Hands `take` the inflated bytes, a chunk at a time, and stops if it throws. Of a file that was cut off it gives
 * as much as the file holds, which takes care: to `DecompressionStream` that is an error like any other.
 */
export async function gunzip(bytes: Uint8Array, take: (chunk: Uint8Array) => void): Promise<void> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let chunksRead = 0;
  let isAllWritten = false;

  async function write(): Promise<void> {
    // The short piece goes first. Node queues a short one without waiting, and would drop its output if it were
    // the last of a file that was cut off.
    for (let end = bytes.length % PIECE_BYTES; end <= bytes.length; end += PIECE_BYTES) {
      await writer.write(bytes.slice(Math.max(0, end - PIECE_BYTES), end));
    }
    // Closing a stream that was cut off discards its unread output, so wait until the reading has come to rest.
    for (let seen = -1; seen < chunksRead;) {
      seen = chunksRead;
      await new Promise((resolve) => setTimeout(resolve));
    }
    isAllWritten = true;
    await writer.close();
  }

  /** Undefined at the end of the file, whole or cut off. */
  async function read(): Promise<Uint8Array | undefined> {
    try {
      return (await reader.read()).value;
    } catch (cause) {
      // Node inflates on another thread, so it may find damage only after all was written.
      if (isAllWritten && (cause as { code?: string }).code !== "Z_DATA_ERROR") return undefined;
      throw new CombatError("The replay's gzip data is damaged.", { cause });
    }
  }

  // Whatever fails the writing fails the reading too.
  write().catch(() => {});
  try {
    for (let chunk; (chunk = await read()); chunksRead++) take(chunk);
  } finally {
    // It rejects if the stream has failed, which `read` has dealt with.
    await reader.cancel().catch(() => {});
  }
}
