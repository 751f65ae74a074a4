/**
 * The most bytes in the payload of a client's message. Colyseus's WebSocket transport closes a connection that sends
 * more than 4,096 bytes at once, by default.
 */
export const MAX_PAYLOAD_BYTES = 4000;

/** The most bytes that MessagePack takes for a value of plain data. */
export function sizeOf(value: unknown): number {
  if (typeof value === "number") return sizeOfNumber(value);
  if (typeof value === "string") return sizeOfText(value);
  if (typeof value !== "object" || value === null) return 3;
  if (Array.isArray(value))
    return value.reduce((sum: number, item) => sum + sizeOf(item), value.length < 16 ? 1 : 3);
  // The SDK writes an object as a record, whose header is longer than a map's.
  return Object.entries(value).reduce((sum, [key, item]) => sum + sizeOfText(key) + sizeOf(item), 4);
}

function sizeOfNumber(value: number): number {
  if (!Number.isInteger(value) || Math.abs(value) >= 2 ** 31) return 9;
  if (value >= -32 && value < 64) return 1;
  if (Math.abs(value) < 128) return 2;
  return Math.abs(value) < 2 ** 15 ? 3 : 5;
}

/** UTF-8 takes at most three bytes for each code unit. */
function sizeOfText(text: string): number {
  let bytes = 0;
  for (let i = 0; i < text.length; i++) bytes += text.charCodeAt(i) < 128 ? 1 : 3;
  return bytes + (bytes < 32 ? 1 : 3);
}
