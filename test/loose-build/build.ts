import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformAsync } from "@babel/core";
import { build } from "esbuild";

const require = createRequire(import.meta.url);

/** The client as the package compiles it, and then as Cocos Creator does: an ES5 script that defines `Combat`. */
export async function buildLooseClient() {
  const outDir = mkdtempSync(join(tmpdir(), "combat-loose-"));
  try {
    const flags = ["-p", "tsconfig.build.json", "--noCheck", "--declaration", "false", "--outDir", outDir];
    execFileSync(process.execPath, [require.resolve("typescript/bin/tsc"), ...flags]);
    const { outputFiles } = await build({
      entryPoints: [join(outDir, "client/index.js")],
      bundle: true,
      format: "iife",
      globalName: "Combat",
      write: false,
    });
    const { code } = await transformAsync(outputFiles[0].text, {
      configFile: false,
      compact: false,
      sourceType: "script",
      presets: [[require("@babel/preset-env"), { loose: true, targets: { ie: "11" } }]],
    });
    return code;
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}
