// Makes test/fixtures/release/ with the released code. It reads the checkout, and changes nothing in it.
//
//   git worktree add ../release 40bd98b && npm ci --prefix ../release
//   npm run fixtures:release -- ../release
//
// The logs come out as released, so their diff shows every result that has been corrected since.
import { cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { run, scratchFolder, writeFiles } from "./shell.ts";

if (!process.argv[2]) throw new Error("Give the path of a checkout of the release, with its node_modules.");
const checkout = resolve(process.argv[2]);
const fixtures = resolve("test/fixtures/release");

// Today's fights, on the release's source and dependencies.
const stage = scratchFolder("release");
for (const path of ["src", "test/support", "package.json", "tsconfig.json"]) {
  cpSync(join(checkout, path), join(stage, path), { recursive: true });
}
symlinkSync(join(checkout, "node_modules"), join(stage, "node_modules"));
cpSync("test/release", join(stage, "test/release"), { recursive: true });
writeFiles(stage, {
  "test/release/packing-1.ts": `
    import { Packer } from "../../src/protocol/pack.ts";
    export const pack = (events, from, now) => new Packer().pack(events, from, now);`,
});
run(`npx tsx test/release/write-fixtures.ts "${fixtures}" --all`, {
  cwd: stage,
});

cpSync(join(checkout, "api-report.md"), join(fixtures, "api-report.md"));

await build({
  stdin: {
    contents: `
      export { CombatView } from "./src/client/index.ts";
      export { unpack } from "./src/protocol/unpack.ts";`,
    resolveDir: stage,
  },
  absWorkingDir: stage,
  banner: { js: "// The released client, bundled by `npm run fixtures:release`. Never edit it." },
  bundle: true,
  format: "esm",
  target: "es2022",
  outfile: join(fixtures, "client.js"),
});
console.log(`Wrote ${fixtures}.`);
