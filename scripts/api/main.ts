// Writes the report of the public API. With --check, it compares instead, so that no change lands unnoticed.
import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { attempt } from "../shell.ts";
import { describeDeclarations } from "./declarations.ts";
import { describeEvents, describeMessages, describeSchemas } from "./wire.ts";

const FILE = "api-report.md";

const report = await format(
  `# Public API

Written by \`npm run api\` and compared by CI. A line that changes or goes may break a game, or a client that is
already deployed.

## Schema fields

${describeSchemas()}

## Messages

${describeMessages()}

## Events

${describeEvents()}

## Declarations

The namespaces \`server\`, \`client\`, \`schema\` and \`testing\` list the exports of \`.\`, \`./client\`, \`./schema\` and
\`./testing\`. The other names are types that those exports reach.

${describeDeclarations()}`,
  { ...(await resolveConfig(FILE)), filepath: FILE },
);

if (process.argv.includes("--check")) {
  const { ok, output } = attempt(`diff -u --strip-trailing-cr ${FILE} -`, { input: report });
  console.log(
    ok
      ? `ok: ${FILE} is up to date`
      : `${output}\nThe public API has changed. If that is meant, run \`npm run api\` and commit ${FILE}.`,
  );
  process.exitCode = ok ? 0 : 1;
} else {
  writeFileSync(FILE, report);
  console.log(`Wrote ${FILE}.`);
}
