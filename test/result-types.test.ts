import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, expect, it } from "@jest/globals";
import ts from "typescript";

const RESULTS = [
  ['plugin.attack({ unit: "a", attack: "slash" })', "id"],
  ['plugin.damage({ target: "a", amount: 1 })', "killed"],
  ['engine.attack({ unit: "a", attack: "slash" })', "queued"],
  ['engine.heal({ target: "a", amount: 1 })', "hp"],
  ['await view.attack({ attack: "slash" })', "id"],
  ["await view.stop()"],
];

const folder = resolve("coverage/result-types");
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** The errors in a game's file that does `use` with each kind of result. */
function errorsOf(strict, use) {
  const file = resolve(folder, "game.ts");
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    file,
    `import type { CombatEngine, CombatPlugin } from "colyseus-combat";
    import type { CombatView } from "colyseus-combat/client";
    declare const plugin: CombatPlugin, engine: CombatEngine, view: CombatView;
    declare function tell(reason: string): void;
    ${RESULTS.map(([call, field = "ok"]) => `{ const result = ${call}; ${use(field)} }`).join("\n")}`,
  );
  const { options } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", { strict }, ts.sys);
  const program = ts.createProgram([file], options);
  const errors = program.getSemanticDiagnostics(program.getSourceFile(file));
  return errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
}

const checked = (field) => `
  if (!result.ok) tell(result.reason); else void result.${field};
  if (result.ok) void result.${field}; else tell(result.reason);
  if ("reason" in result) tell(result.reason);`;

it("a refusal's reason can be read without strictNullChecks, as in Colyseus's template", () => {
  expect(errorsOf(false, checked)).toEqual([]);
});

it("a strict project can read it too, but only after checking `ok`", () => {
  const errors = errorsOf(true, (field) => `${checked(field)} void result.reason;`);
  expect(errors).toEqual(RESULTS.map(() => expect.stringContaining("Property 'reason' does not exist")));
});
