// Installs the package outside the checkout, as a user would, and follows the docs there.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { check, run, scratchFolder } from "../shell.ts";
import { Project } from "./project.ts";
import { checkContents, checkManual, installedFiles } from "./tarball.ts";
import { followTutorial } from "./tutorial.ts";

const tarball = await check("npm pack", () => {
  const folder = scratchFolder("pack");
  run(`npm pack --pack-destination "${folder}"`);
  return join(folder, readdirSync(folder)[0]!);
});
await check("publint", () => run(`npx publint run "${tarball}" --strict`));
await check("attw", () => run(`npx attw "${tarball}" --profile esm-only`));

const project = await check("it installs from the tarball", () => new Project(tarball));
await check("it holds only what users need", () => checkContents(installedFiles(project.folder)));
await check("it holds the manual, whose links work", () => checkManual(project.folder));
await check("the README's room lands a hit", () => project.landAHit());
await check("a CommonJS game syncs its decorated units, and a large state", () => project.runCommonJs());
await check("docs/guides/other-languages.md generates our classes in C#", () => project.generateCSharp());
await check("the tests of docs/guides/testing.md pass", () => project.followTestingPage());
await check("simulations run in Jest and in node:test, whatever is imported first", () =>
  project.runSimulations(),
);
await check("all of that type-checks under nodenext, and a typo does not", () =>
  project.typeCheck("nodenext", "nodenext"),
);
await check("the same under bundler", () => project.typeCheck("esnext", "bundler"));

await check("each step of the tutorial works in a browser", () => followTutorial(tarball));

// This one sees only what is committed.
const fromGit = await check(
  "it installs from a git URL",
  () => new Project(`git+${pathToFileURL(process.cwd())}`),
);
await check("that gives the same files", () =>
  assert.deepEqual(installedFiles(fromGit.folder), installedFiles(project.folder)),
);
await check("and the README's room lands a hit there too", () => fromGit.landAHit());
