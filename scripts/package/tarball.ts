import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { brokenLinks, pagesIn } from "../../test/support/pages.ts";

const WANTED =
  /^(package\.json|(README|CHANGELOG)\.md|LICENSE|docs\/.+\.(md|png)|dist\/.+\.(js|d\.ts)|src\/schema\/[^/]+\.ts)$/;

/** The files of the package that is installed in `project`. */
export function installedFiles(project: string): string[] {
  const folder = join(project, "node_modules/colyseus-combat");
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith("node_modules/"))
    .sort();
}

export function checkContents(files: readonly string[]): void {
  assert.deepEqual(
    files.filter((path) => !WANTED.test(path)),
    [],
    "Users do not need these files.",
  );
  for (const path of ["README.md", "LICENSE"]) assert(files.includes(path), `${path} is missing.`);

  const modules = files.filter((path) => path.endsWith(".js"));
  const sourceOf = (path: string) => path.replace(/^dist(.+)js$/, "src$1ts");
  assert.deepEqual(
    modules.filter((path) => !existsSync(sourceOf(path))),
    [],
    "These were left by an older build.",
  );

  const code = modules.map((path) => readFileSync(path, "utf8")).join("");
  const { dependencies = {} } = JSON.parse(readFileSync("package.json", "utf8"));
  const unused = Object.keys(dependencies).filter((name) => !code.includes(`from "${name}`));
  assert.deepEqual(unused, [], "Nothing imports these dependencies.");
}

/** The page for contributors links into the source, which is not shipped. */
export function checkManual(project: string): void {
  const pages = pagesIn(join(project, "node_modules/colyseus-combat"));
  assert.equal(pages.length, pagesIn(".").length);
  assert.deepEqual(pages.filter((page) => !page.endsWith("architecture.md")).flatMap(brokenLinks), []);
}
