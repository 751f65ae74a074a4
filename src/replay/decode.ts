import { CombatError } from "../shared/combat-error.ts";
import { gunzip, isGzip } from "./gunzip.ts";
import { LineLimits, checkSize } from "./limits.ts";

/** The text of a replay file, plain or gzip, if it is within the limits. */
export async function decodeText(file: string | ArrayBuffer | Uint8Array, maxBytes: number): Promise<string> {
  const limits = new LineLimits(maxBytes);
  const checked = (text: string) => (limits.check(text), text);
  if (typeof file === "string") {
    checkSize(file.length, maxBytes);
    return checked(file);
  }
  if (typeof file?.byteLength !== "number") {
    throw new CombatError("A replay is loaded from its bytes or its text.");
  }
  checkSize(file.byteLength, maxBytes);
  const bytes = new Uint8Array(file);
  if (typeof TextDecoder === "undefined" || (isGzip(bytes) && typeof DecompressionStream === "undefined")) {
    throw new CombatError(
      "This runtime lacks `TextDecoder` or `DecompressionStream`. Give `ReplayView.load` the replay's plain text.",
    );
  }
  if (!isGzip(bytes)) return checked(decoderFor(bytes).decode(bytes));

  let decoder: TextDecoder | undefined;
  let text = "";
  let size = 0;
  await gunzip(bytes, (chunk) => {
    checkSize((size += chunk.length), maxBytes);
    text += checked((decoder ??= decoderFor(chunk)).decode(chunk, { stream: true }));
  });
  return text;
}

/** By the byte order mark: Windows PowerShell saves redirected text as UTF-16. */
function decoderFor(bytes: Uint8Array): TextDecoder {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8");
}
