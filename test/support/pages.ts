import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

/** The fenced blocks of a Markdown page that are in one of `languages`, in order. There must be some. */
export function codeBlocks(page: string, ...languages: string[]): [string, ...string[]] {
  const fences = readFileSync(page, "utf8").matchAll(/^```(\w+)\r?\n(.*?)^```/gms);
  const [first, ...rest] = [...fences]
    .filter(([, language]) => languages.includes(language!))
    .map(([, , code]) => code!);
  assert(first, `${page} has no ${languages.join(" or ")} block.`);
  return [first, ...rest];
}

/** By path, the blocks whose first line is a comment that names their file. */
export function filesOf(page: string): Record<string, string> {
  return Object.fromEntries(
    codeBlocks(page, "js", "ts").flatMap((code) => {
      const path = /^\/\/ (\S+\.[jt]s)$/m.exec(code)?.[1];
      return path ? [[path, code]] : [];
    }),
  );
}
