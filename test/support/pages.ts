import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";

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
    codeBlocks(page, "js", "ts", "tsx").flatMap((code) => {
      const path = /^\/\/ (\S+\.[jt]sx?)$/m.exec(code)?.[1];
      return path ? [[path, code]] : [];
    }),
  );
}

/** Every page of the manual under `root`, which is a checkout or an installed package. */
export function pagesIn(root: string): string[] {
  const docs = readdirSync(join(root, "docs"), { recursive: true, encoding: "utf8" });
  const names = [
    "README.md",
    "CHANGELOG.md",
    ...docs.filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`),
  ];
  return names.map((name) => join(root, name));
}

/** The links and pictures of a page that lead to no file, or to no heading. */
export function brokenLinks(page: string): string[] {
  const anchorsOf = (path: string) =>
    [...readFileSync(path, "utf8").matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
      title!
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...readFileSync(page, "utf8").matchAll(/(?:\]\(|src=")(?!https?:|\/)([^)#"]*)#?([^)"]*)/g)];
  assert(links.length > 0, `${page} has no links.`);
  return links.flatMap(([link, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : [link];
  });
}
