// Bundles the browser's entry points from dist/, as a user's bundler would.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { check } from "./shell.ts";

const MAX_VIEW_BYTES = 50 * 1024;
const CLIENT = /^dist\/(client|shared|protocol|replay)\//;
/** The reader in dist/replay/, and the view that plays it. */
const REPLAY = /^dist\/(client\/)?replay/;

/**
 * Returns its gzipped size, and the files that have code in it. Nothing is external, so a Node import fails and
 * any other shows up as a stray.
 */
async function bundle(names: string, entry: string, allowed: RegExp) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export ${names} from "${entry}";`, resolveDir: "." },
    bundle: true,
    minify: true,
    platform: "browser",
    format: "esm",
    target: "es2022",
    // Our own `paths` would lead to src/, not through the package's `exports`.
    tsconfigRaw: {},
    metafile: true,
    write: false,
  });
  const strays = Object.keys(metafile.inputs).filter((path) => path !== "<stdin>" && !allowed.test(path));
  assert.deepEqual(strays, [], `${entry} takes in ${strays.join(", ")}.`);
  const { contents } = outputFiles[0]!;
  const size = gzipSync(contents, { level: 9 }).length;
  console.log(`  ${names} from ${entry}: ${contents.length} bytes minified, ${size} gzipped`);
  const inputs = Object.entries(Object.values(metafile.outputs)[0]!.inputs);
  return { size, files: inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path) };
}

await check("./schema bundles for a browser, with @colyseus/schema alone", () =>
  bundle("*", "colyseus-combat/schema", /^(dist|node_modules\/@colyseus)\/schema\//),
);

await check("./client bundles for a browser, on its own", async () => {
  const { files } = await bundle("*", "colyseus-combat/client", CLIENT);
  assert(
    files.some((path) => REPLAY.test(path)),
    `${REPLAY} no longer finds the replay reader.`,
  );
});

await check(`CombatView bundles without the replay reader, in ${MAX_VIEW_BYTES} bytes`, async () => {
  const { size, files } = await bundle("{ CombatView }", "colyseus-combat/client", CLIENT);
  const replayFiles = files.filter((path) => REPLAY.test(path));
  assert.deepEqual(replayFiles, [], `CombatView takes in ${replayFiles.join(", ")}.`);
  assert(size <= MAX_VIEW_BYTES, `CombatView is ${size - MAX_VIEW_BYTES} bytes over its limit.`);
});
