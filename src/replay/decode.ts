import { CombatError } from "../shared/combat-error.ts";

/**
 * Deflate can grow a thousandfold, so small pieces keep a bomb from getting far past the limit. Node queues a
 * smaller piece without waiting, and drops its output if it is the last and was cut off; so the odd one goes first.
 */
const PIECE_BYTES = 64 * 1024;

/** The text of a replay file, plain or gzip. Of a gzip file that was cut off, as much as it holds. */
export async function decodeText(file: string | ArrayBuffer | Uint8Array, maxBytes: number): Promise<string> {
  const checkSize = (size: number) => {
    if (size > maxBytes)
      throw new CombatError(`The replay is larger than ${maxBytes} bytes, the \`maxBytes\` option.`);
  };
  if (typeof file === "string") {
    checkSize(file.length);
    return file;
  }
  if (typeof file?.byteLength !== "number")
    throw new CombatError("A replay is loaded from its bytes or its text.");
  checkSize(file.byteLength);
  const bytes = new Uint8Array(file);
  const [first, second] = bytes;
  if (first !== 0x1f || second !== 0x8b) {
    // Windows PowerShell saves redirected text as UTF-16.
    return new TextDecoder(first === 0xff && second === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  }

  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let allTaken = false;
  const feed = async () => {
    for (let end = bytes.length % PIECE_BYTES; end <= bytes.length; end += PIECE_BYTES) {
      await writer.write(bytes.slice(Math.max(0, end - PIECE_BYTES), end));
    }
    // Closing a stream that was cut off is an error, which would discard the output that is still unread.
    for (let seen = -1; seen < size;) {
      seen = size;
      await new Promise((resolve) => setTimeout(resolve));
    }
    allTaken = true;
    await writer.close();
  };

  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  // Whatever fails the writing fails the reading too.
  feed().catch(() => {});
  while (size <= maxBytes) {
    const chunk = await reader.read().catch((cause: { code?: string }) => {
      // Node inflates on another thread, so it may find damage only after all was taken.
      if (!allTaken || cause.code === "Z_DATA_ERROR")
        throw new CombatError("The replay's gzip data is damaged.", { cause });
    });
    if (!chunk?.value) return text;
    size += chunk.value.length;
    text += decoder.decode(chunk.value, { stream: true });
  }
  await reader.cancel();
  checkSize(size);
  return text;
}
