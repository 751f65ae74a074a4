import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, afterEach, beforeAll, expect, it } from "@jest/globals";
import { build } from "esbuild";
import { filesOf } from "../support/pages.ts";
import { eventually, useServer } from "../support/sockets.ts";
import { launchChromium } from "./browser.ts";

// The recipes of the guides to drawing and to a HUD, as they stand there, drawing a real room in Chromium.

const attacks = {
  slash: { kind: "melee", damage: 1, range: 2, windupMs: 400, recoveryMs: 400, cooldownMs: 800 },
  grenade: {
    kind: "ranged",
    damage: 10,
    range: 9,
    windupMs: 0,
    cooldownMs: 800,
    projectile: { motion: "lob", speed: 2, splash: { radius: 1 } },
  },
};

// Inside the checkout, so that the code finds our packages.
const folder = resolve("coverage/recipes");
const server = useServer();
let browser, script;
const problems = [];

beforeAll(async () => {
  mkdirSync(folder, { recursive: true });
  for (const [name, code] of Object.entries({
    ...filesOf("docs/guides/drawing.md"),
    ...filesOf("docs/guides/hud.md"),
  }))
    writeFileSync(join(folder, name), code);
  copyFileSync("test/e2e/recipes-page.js", join(folder, "page.js"));
  const { outputFiles } = await build({
    entryPoints: [join(folder, "page.js")],
    bundle: true,
    jsx: "automatic",
    globalName: "recipes",
    write: false,
  });
  script = outputFiles[0].text;
  browser = await launchChromium("2d");
});
afterEach(() => expect(problems.splice(0)).toEqual([]));
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});

/** Two knights, and a page that has run `start`. The test steps the fight. */
async function watch(start) {
  const fight = await server.open(
    { attacks },
    { a: { kind: "knight", x: 2, y: 1 }, b: { kind: "knight", x: 2, y: 3 } },
  );
  const page = await browser.newPage();
  page.on("pageerror", (error) => problems.push(error.stack));
  // Colyseus answers this with a line of text, which gives the page its origin.
  await page.goto(`http://127.0.0.1:${server.port}/`);
  await page.addScriptTag({ content: script });
  fight.room.setFixedTimestep(({ dtMs }) => fight.combat.step(dtMs), 30);
  const game = await page.evaluateHandle(
    ([start, roomId]) => globalThis.recipes[start](roomId),
    [start, fight.room.roomId],
  );
  return { ...fight, page, game };
}

it("Phaser draws a swing, draws again after its scene restarts, and lets go when it is removed", async () => {
  const { combat, game, page } = await watch("startPhaser");
  const frameAt = (x, y) => game.evaluate((game, [x, y]) => game.frameAt(x, y), [x, y]);
  await eventually(async () => expect(await frameAt(2, 1)).toBe(0));

  combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
  await eventually(async () => expect(await frameAt(2, 1)).toBeGreaterThanOrEqual(6));
  combat.stop("a");
  await eventually(async () => expect(await frameAt(2, 1)).toBe(0));

  await game.evaluate((game) => game.restart());
  combat.teleport("b", { x: 6, y: 3 });
  await eventually(async () => expect([await frameAt(6, 3), await frameAt(2, 3)]).toEqual([0, null]));
  expect(await frameAt(2, 1)).toBe(0);

  const isListening = () => game.evaluate((game) => game.isListening());
  expect(await isListening()).toBe(true);
  await game.evaluate(({ game }) => void game.scene.remove("battle"));
  await eventually(async () => expect(await isListening()).toBe(false));
  await page.close();
});

it("three.js lines its clip's blow up with the hit frame, and arcs a grenade", async () => {
  const { combat, game, page } = await watch("startThree");
  const filmed = () => game.evaluate(({ frames }) => frames);
  await eventually(async () => expect((await filmed()).length).toBeGreaterThan(0));

  combat.attack({ unit: "a", attack: "slash", target: "b" });
  combat.attack({ unit: "b", attack: "grenade", point: { x: 4, y: 3 } });
  const frames = await eventually(async () => {
    const frames = await filmed();
    expect([frames.some(({ grenade }) => grenade), frames.at(-1).grenade]).toEqual([true, null]);
    return frames;
  });

  const swinging = frames.filter(({ swingMs }) => swingMs !== null);
  expect(swinging.length).toBeGreaterThan(1);
  for (const { swingMs, clipSeconds, knight, facing } of swinging) {
    // The clip's 0.45 seconds of windup take 400 ms, and so do its other 0.55.
    const expected = swingMs < 400 ? (0.45 * swingMs) / 400 : 0.45 + (0.55 * (swingMs - 400)) / 400;
    expect(clipSeconds).toBeCloseTo(expected);
    expect(knight).toEqual([2, 0, 1]);
    expect(facing[2]).toBeCloseTo(1);
  }
  expect(frames.at(-1).clipSeconds).toBe(0);
  expect(Math.max(...frames.map(({ grenade }) => grenade?.[1] ?? 0))).toBeGreaterThan(3);
  await page.close();
});

it("React shows HP in the frame in which the view changes it, and renders in no other frame", async () => {
  const { combat, game, page } = await watch("startReact");
  await page.getByText("100 HP").waitFor();
  combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
  await page.getByText("98 HP").waitFor();
  combat.remove("b");
  await page.getByText("HP").waitFor({ state: "detached" });

  const { frames, commits } = await game.evaluate(({ frames, commits }) => ({ frames, commits }));
  expect(frames.filter(({ inView, onPage }) => inView !== onPage)).toEqual([]);
  expect(commits.length).toBe(frames.filter(({ inView }, i) => inView !== frames[i - 1]?.inView).length);
  expect(frames.length).toBeGreaterThan(2 * commits.length);
  await page.close();
});
