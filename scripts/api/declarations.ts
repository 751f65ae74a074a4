import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { writeFiles } from "../shell.ts";

/** The declarations in dist/ that the entry points reach, exported or not, without their comments. */
export function describeDeclarations(): string {
  const folder = resolve("build/api");
  // One module that holds every entry point, so that a type which two of them share is reported once.
  writeFiles(folder, {
    "all.d.ts": `
      import * as server from "../../dist/index.js";
      import * as client from "../../dist/client/index.js";
      import * as schema from "../../dist/schema/index.js";
      import * as testing from "../../dist/testing/index.js";
      export { server, client, schema, testing };`,
  });
  const silent = { logLevel: ExtractorLogLevel.None, addToApiReportFile: false };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: "all.d.ts",
      newlineKind: "lf",
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: "nodenext", strict: true, skipLibCheck: true, types: ["node"] },
          files: ["all.d.ts"],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: "all",
        reportFolder: folder,
        reportTempFolder: join(folder, "temp"),
        includeForgottenExports: true,
      },
      messages: {
        compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } },
        extractorMessageReporting: { default: silent },
        tsdocMessageReporting: { default: silent },
      },
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild: true,
    messageCallback: (message) => (message.handled = message.logLevel !== ExtractorLogLevel.Error),
  });
  if (!succeeded) throw new Error("API Extractor could not read dist/.");

  const report = readFileSync(join(folder, "all.api.md"), "utf8");
  // Its remarks would make a new doc comment look like a change to the API.
  return report.slice(report.indexOf("```ts")).replace(/^\s*?\/\/.*\n/gm, "");
}
