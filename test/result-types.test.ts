import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "@jest/globals";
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

/** The errors in each of a game's files. */
function compile(strict, ...sources) {
  mkdirSync(folder, { recursive: true });
  const files = sources.map((_, i) => resolve(folder, `game${i}.ts`));
  files.forEach((file, i) => writeFileSync(file, sources[i]));
  const { options } = ts.getParsedCommandLineOfConfigFile(
    "tsconfig.json",
    { strict, noUnusedLocals: false },
    ts.sys,
  );
  const program = ts.createProgram(files, options);
  return files.map((file) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(file))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
  );
}

/** The errors in a game's file that does `use` with each kind of result. */
function errorsOf(strict, use) {
  return compile(
    strict,
    `import type { CombatEngine, CombatPlugin } from "colyseus-combat";
    import type { CombatView } from "colyseus-combat/client";
    declare const plugin: CombatPlugin, engine: CombatEngine, view: CombatView;
    declare function tell(reason: string): void;
    ${RESULTS.map(([call, field = "ok"]) => `{ const result = ${call}; ${use(field)} }`).join("\n")}`,
  )[0];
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

describe("the `data` of attacks", () => {
  const defined = (first, second) => `
    import { CombatEngine, CombatPlugin, type AttackDefinition, type CombatOptions, type Unit } from "colyseus-combat";
    const blow = { kind: "melee", damage: 1, range: 1, windupMs: 0, cooldownMs: 0 } as const;
    const attacks = {
      first: { ...blow, data: ${first} },
      second: { ...blow, data: ${second} },
      free: blow,
    } as const satisfies Record<string, AttackDefinition>;`;
  const inBoth = (options) => `new CombatEngine(${options}); new CombatPlugin(${options});`;
  const reading = (cost) =>
    inBoth(`{
      attacks,
      canAttack: ({ data }) => (${cost}) < 15 || "no-mana",
      stats: ({ data }) => ({ damage: ${cost} }),
      formula: ({ data, amount }) => amount + (${cost}),
    }`);
  const games = {
    "may differ in value": [defined("{ mana: 10 }", "{ mana: 20 }") + reading("data?.mana ?? 0"), []],
    "may differ in shape": [
      defined("{ mana: 10 }", "{ rage: 5 }") + reading("data?.mana ?? data?.rage ?? 0"),
      [],
    ],
    "may be typed by the game": [
      `${defined("{ mana: 10 }", "{ mana: 20 }")}
      const options: CombatOptions<keyof typeof attacks, never, Unit, { mana: number }> = {
        attacks,
        stats: ({ data }) => ({ damage: data?.mana }),
      };
      ${inBoth("options")}
      const typed: CombatPlugin<keyof typeof attacks, never, Unit, { mana: number }> = new CombatPlugin({
        attacks,
        stats: ({ data }) => ({ damage: data?.mana }),
      });`,
      [],
    ],
    "has only the fields that were given": [
      defined("{ mana: 10 }", "{ mana: 20 }") +
        inBoth("{ attacks, stats: ({ data }) => ({ damage: data?.gold }) }"),
      ["Property 'gold' does not exist", "Property 'gold' does not exist"],
    ],
    "does not hide a misspelt field or attack": [
      `${defined("1", "2")}
      new CombatEngine({ attacks: { a: { ...blow, data: 1, recovryMs: 1 } } });
      new CombatEngine({ attacks }).attack({ unit: "a", attack: "third" });`,
      ["recovryMs", "third"],
    ],
  };
  let errors;
  beforeAll(() => void (errors = compile(true, ...Object.values(games).map(([source]) => source))));

  it.each(Object.keys(games).map((name, i) => [name, i]))("%s", (name, i) => {
    expect(errors[i]).toEqual(games[name][1].map((part) => expect.stringContaining(part)));
  });
});

it("a view checks the names of attacks only if it is given their definitions", () => {
  const game = (
    type,
    name,
  ) => `import { CombatView, type JoinedRoom, type UnitView, type View } from "colyseus-combat/client";
    declare const room: JoinedRoom, attacks: { slash: object; bow: object };
    declare function draw(view: View, live: CombatView, unit?: UnitView): void;
    const view = new CombatView${type}(room, { sprites: { ${name}: { length: 1, anchor: "tip" } } });
    void view.attack({ attack: "${name}" });
    view.predict({ command: "reload", attack: "${name}" });
    void view.reload("${name}");
    view.on("swing", ({ attack }) => attack === "${name}");
    view.units.get("a")?.cooldowns.get("${name}");
    void view.attack({ attack: "slash" });
    draw(view, view, view.units.get("a"));`;
  const typed = "<typeof attacks>";
  const [right, untyped, wrong] = compile(true, game(typed, "bow"), game("", "bwo"), game(typed, "bwo"));
  expect([right, untyped]).toEqual([[], []]);
  expect(wrong).toEqual(Array(6).fill(expect.stringContaining("bwo")));
});
