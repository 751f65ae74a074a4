import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NODE_FLAGS } from "../../test/e2e/support-process.ts";
import { schemaClasses } from "../api/wire.ts";
import { attempt, run, scratchFolder, userEnvironment, writeFiles } from "../shell.ts";
import { codeBlocks, filesOf } from "../../test/support/pages.ts";

const COMPANIONS = [
  "@colyseus/core",
  "@colyseus/schema",
  "@colyseus/sdk",
  "@colyseus/ws-transport",
  "express",
  "typescript",
  "tsx",
  "@types/node",
];

/** A user's new project, outside the checkout, with the README's room in src/duel.ts. */
export class Project {
  readonly folder = scratchFolder("project");
  readonly #options = { cwd: this.folder, env: userEnvironment() };

  /** `source` is what `npm install` is given for this package. */
  constructor(source: string) {
    writeFiles(this.folder, {
      "package.json": { name: "game", private: true, type: "module" },
      "src/duel.ts": codeBlocks("README.md", "ts")[0],
      "src/land-a-hit.ts": readFileSync(new URL("land-a-hit.ts", import.meta.url), "utf8"),
      "src/main.ts": `
        import { Duel } from "./duel.js";
        import { landAHit } from "./land-a-hit.js";
        await landAHit(Duel);`,
    });
    // The versions in our lockfile, so that another package's new release does not decide this check.
    const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
    const companions = COMPANIONS.map((name) => `${name}@${packages[`node_modules/${name}`].version}`);
    run(`npm install --prefer-offline "${source}" ${companions.join(" ")}`, this.#options);
  }

  landAHit(): void {
    run(`node ${NODE_FLAGS.join(" ")} src/main.ts`, { ...this.#options, timeout: 30_000 });
  }

  /** Compiled to CommonJS, the game's decorators come from a second copy of @colyseus/schema. */
  runCommonJs(): void {
    writeFiles(this.folder, {
      "commonjs/package.json": { type: "commonjs" },
      "commonjs/main.ts": readFileSync(new URL("commonjs-game.ts", import.meta.url), "utf8"),
      "commonjs/tsconfig.json": {
        compilerOptions: {
          module: "nodenext",
          target: "es2022",
          experimentalDecorators: true,
          useDefineForClassFields: false,
          types: ["node"],
          strict: true,
          skipLibCheck: true,
        },
      },
    });
    run("npx tsc -p commonjs", this.#options);
    run("node --experimental-websocket commonjs/main.js", { ...this.#options, timeout: 30_000 });
  }

  followTestingPage(): void {
    const files = filesOf("docs/guides/testing.md");
    writeFiles(this.folder, files);
    const commands = `set -e\nexec 2>&1\n${codeBlocks("docs/guides/testing.md", "sh").join("")}`;
    const suites = Object.keys(files).filter((path) => path.endsWith(".test.ts")).length;
    assert.match(run(commands, this.#options), new RegExp(`Test Suites: +${suites} passed, ${suites} total`));
  }

  /** In both runners, with the simulation imported before Colyseus and after it. */
  runSimulations(): void {
    const body = readFileSync(new URL("simulations.ts", import.meta.url), "utf8").replace(
      /^declare .*\n/gm,
      "",
    );
    const imports = [
      'import { simulate } from "colyseus-combat/testing";',
      'import assert from "node:assert/strict";',
      'import { landAHit } from "../src/land-a-hit.js";',
      'import { Duel } from "../src/duel.js";',
    ];
    for (const [order, lines] of Object.entries({ first: imports, last: imports.toReversed() })) {
      const file = (runner: string) => [...lines, `import { test } from "${runner}";`, body].join("\n");
      writeFiles(this.folder, {
        [`orders/${order}.test.ts`]: file("@jest/globals"),
        [`orders/${order}.node.ts`]: file("node:test"),
      });
    }
    const options = { ...this.#options, timeout: 120_000 };
    assert.match(run("npm test -- orders/ 2>&1", options), /Tests: +6 passed, 6 total/);
    assert.match(run("npx tsx --test --test-reporter=tap orders/*.node.ts", options), /# pass 6\n# fail 0/);
  }

  /** One run shows both that the project is clean and that a typo is not: the typo's must be the only error. */
  typeCheck(module: string, moduleResolution: string): void {
    writeFiles(this.folder, {
      "tsconfig.json": {
        compilerOptions: {
          module,
          moduleResolution,
          target: "es2022",
          types: ["node"],
          strict: true,
          noEmit: true,
        },
        include: ["src", "test"],
      },
      "src/typo.ts": `
        import { Duel } from "./duel.js";
        new Duel().plugins.combat.attack({ unit: "a", attack: "slsah", target: "b" });`,
    });
    // Without `skipLibCheck`, so that our declarations are checked. Those of other packages are not our concern.
    const errors = attempt("npx tsc --pretty false", this.#options)
      .output.split("\n")
      .filter((line) => /error TS/.test(line) && !/^node_modules\/(?!colyseus-combat\/dist)/.test(line));
    assert.equal(errors.length, 1, `Expected one error, for the typo:\n${errors.join("\n")}`);
    assert.match(errors[0]!, /^src\/typo\.ts.*"slsah"/);
  }

  generateCSharp(): void {
    run(codeBlocks("docs/guides/other-languages.md", "sh")[0], this.#options);
    for (const [name, fields] of schemaClasses()) {
      const code = readFileSync(join(this.folder, "generated", `${name}.cs`), "utf8");
      const generated = [...code.matchAll(/Schema\.Type\((\d+),.*\s+public \S+ @?(\w+) =/g)];
      assert.deepEqual(
        generated.map(([, index, field]) => [Number(index), field]),
        [...Object.keys(fields).entries()],
      );
    }
  }
}
