// Bundles the browser's entry points from dist/, as a user's bundler would.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { check } from "./shell.ts";

const MAX_CLIENT_BYTES = 12 * 1024;

/** Returns its gzipped size. Nothing is external, so a Node import fails and any other shows up as a stray. */
async function bundle(entry: string, allowed: RegExp): Promise<number> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export * from "${entry}";`, resolveDir: "." },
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
  console.log(`  ${entry}: ${contents.length} bytes minified, ${size} gzipped`);
  return size;
}

await check("./schema bundles for a browser, with @colyseus/schema alone", () =>
  bundle("colyseus-combat/schema", /^(dist|node_modules\/@colyseus)\/schema\//),
);

await check(`./client bundles for a browser, on its own, in ${MAX_CLIENT_BYTES} bytes`, async () => {
  const size = await bundle("colyseus-combat/client", /^dist\/(client|shared|protocol|replay)\//);
  assert(size <= MAX_CLIENT_BYTES, `./client is ${size - MAX_CLIENT_BYTES} bytes over its limit.`);
});
