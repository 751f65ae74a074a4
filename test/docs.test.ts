import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { afterAll, describe, expect, it, jest } from "@jest/globals";
import { simulate } from "colyseus-combat/testing";
import ts from "typescript";
import { EVENT_SHAPES } from "../src/protocol/event-shapes.ts";
import * as messages from "../src/protocol/messages.ts";
import { brokenLinks, codeBlocks, filesOf, pagesIn } from "./support/pages.ts";
import { eventually, useServer } from "./support/sockets.ts";
import { definePlugins } from "@colyseus/core";
import { combatRoom } from "./support/combat-room.ts";

const PAGES = pagesIn(".");
const read = (path) => readFileSync(path, "utf8");

// Inside the checkout, so that the code finds our packages.
const folder = resolve("coverage/docs");
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function write(name, code) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, code);
  return path;
}

describe("the code in the docs", () => {
  const { open } = useServer();

  it("runs: the README's client lands a hit in the README's room", async () => {
    const [room, client] = Object.entries(filesOf("README.md")).map(([name, code]) => write(name, code));
    const [{ Duel }, { play }] = [await import(room), await import(client)];
    const { join } = await open(Duel);
    const [me, { sessionId: foe }] = [await join(), await join()];
    const log = jest.spyOn(console, "log").mockImplementation(() => {});
    let nextFrame;
    globalThis.requestAnimationFrame = (frame) => (nextFrame = frame);

    const drawnHp = {};
    const slash = play(me, ({ id, hp }) => (drawnHp[id] = hp));
    const drawUntil = (hp) => eventually(() => (nextFrame(performance.now()), expect(drawnHp[foe]).toBe(hp)));
    await drawUntil(100);
    expect(await slash(foe)).toMatchObject({ ok: true });
    await drawUntil(70);
    expect(log.mock.calls).toEqual([[`${foe} loses 30 HP`]]);
    log.mockRestore();
  });

  it("runs: with no option set, the README's slash reaches a runner as drawn, at a ping of 150 ms", async () => {
    const [room, client] = Object.entries(filesOf("README.md")).map(([name, code]) => write(name, code));
    const [{ Duel }, { play }] = [await import(room), await import(client)];
    const log = jest.spyOn(console, "log").mockImplementation(() => {});
    const sim = await simulate(Duel);
    const link = { oneWayMs: 75 };
    const [me, { sessionId: foe }] = [
      await sim.join({ link, view: false }),
      await sim.join({ link, view: false }),
    ];
    const runner = sim.room.plugins.combat.unit(foe);
    let drawnX = -Infinity;
    const slash = play(me.room, ({ id, x }) => id === foe && (drawnX = x));
    runner.x = 0;
    await sim.run(1000);
    const running = sim.room.clock.setInterval(() => (runner.x += 0.2), 1000 / 30);

    // By the time that the order arrives, the runner is out of the slash's reach of 3.
    await sim.until(() => drawnX > 2.3);
    void slash(foe);
    await sim.until(() => runner.x > 4);
    running.clear();
    await sim.run(600);
    expect(sim.events.find(({ type }) => type === "swing").lateMs).toBeUndefined();
    expect(runner.hp).toBe(70);
    await sim.dispose();
    log.mockRestore();
  });

  it("runs: the existing room moves its players, syncs their own fields, and removes a leaver", async () => {
    const { Game } = await import(write("game.ts", codeBlocks("docs/guides/existing-room.md", "ts")[0]));
    const { join, combat } = await open(Game);
    const [me, leaver] = [await join(), await join()];
    const input = me.input();
    input.data.x = 1;
    input.send();
    await eventually(() => expect(me.state.combat.units.get(me.sessionId).x).toBeGreaterThan(0));
    expect(me.state.combat.units.get(me.sessionId).mana).toBe(100);
    await leaver.leave();
    await eventually(() => expect(combat.unit(leaver.sessionId)).toBeUndefined());
  });

  it("runs: the room with rules of its own deals damage by level, and charges mana", async () => {
    const { makeCombat } = await import(
      write("rules.ts", filesOf("docs/guides/your-own-rules.md")["rules.ts"])
    );
    const { combat } = await open(
      class extends combatRoom({ attacks: {} }) {
        plugins = definePlugins([makeCombat()]);
      },
      { a: 0, b: 1 },
    );
    combat.attack({ unit: "a", attack: "smite", target: "b" });
    combat.step(300);
    expect([combat.unit("a").mana, combat.unit("b").hp]).toEqual([40, 75]);
  });

  it("type-checks, as a user's strict project would", () => {
    // `npm run check:package` follows these two in projects of their own.
    const elsewhere = ["docs/guides/testing.md", "docs/tutorial.md"];
    const pages = PAGES.filter((page) => !elsewhere.includes(page) && read(page).includes("```ts"));
    const files = pages.flatMap((page) => [
      ...codeBlocks(page, "ts").map((code, i) => write(`${page.replace(/\W/g, "-")}-${i}.ts`, code)),
      ...Object.entries(filesOf(page)).map(([name, code]) => write(name, code)),
    ]);
    const { options } = ts.getParsedCommandLineOfConfigFile(
      "tsconfig.json",
      { noImplicitOverride: false, jsx: ts.JsxEmit.ReactJSX },
      ts.sys,
    );
    const program = ts.createProgram(files, options);
    const errors = files.flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)));
    expect(ts.formatDiagnostics(errors, ts.createCompilerHost(options))).toBe("");
    expect(files.length).toBeGreaterThan(15);
  }, 180_000);
});

it.each(PAGES)("%s names only files and headings that exist", (page) => {
  const paths = [...read(page).matchAll(/`((?:rooms|demo|bench|test\/games)\/[\w/.-]+)`/g)].map(
    ([, path]) => path,
  );
  expect([...brokenLinks(page), ...paths.filter((path) => !existsSync(path))]).toEqual([]);
});

it("the README links to every page", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});

it("the reference has every message, and every field of every event", () => {
  const reference = read("docs/reference/events.md").replaceAll(
    "_cause_",
    "`source` `attack` `swing` `hit` `projectile` `status` `zone`",
  );
  for (const name of Object.values(messages).filter((value) => typeof value === "string"))
    expect(read("docs/reference/messages.md") + read("docs/reference/server.md")).toContain(`\`${name}\``);
  for (const [type, { fields }] of EVENT_SHAPES) {
    const [, row] = new RegExp(`^\\| \`${type}\` +\\|(.*)`, "m").exec(reference);
    for (const { name } of fields) expect(row).toMatch(new RegExp(`\`${name}\\??\``));
  }
});
