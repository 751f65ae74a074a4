import { readFileSync } from "node:fs";

/** A file in test/fixtures/release/. `npm run fixtures:release` makes them all, with the released code. */
export const fixture = (name) =>
  readFileSync(new URL(`../fixtures/release/${name}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");

export const linesOf = (name) => fixture(name).trimEnd().split("\n");
export const recordsOf = (name) => linesOf(name).map((line) => JSON.parse(line));

export const toHex = (bytes) => Buffer.from(bytes).toString("hex");
export const fromHex = (hex) => Uint8Array.from(Buffer.from(hex, "hex"));
