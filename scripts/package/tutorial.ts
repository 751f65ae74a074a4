// Follows docs/tutorial.md in a new project: its commands, its server, and its page in two windows of a browser.
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { boxAround, launchChromium, pixelsOf } from "../../test/e2e/browser.ts";
import { freePort, Program, waitFor } from "../../test/e2e/support-process.ts";
import { attempt, run, scratchFolder, userEnvironment, writeFiles } from "../shell.ts";
import { readTutorial, type Step } from "./tutorial-steps.ts";

const [BLUE, RED, GREEN, ORANGE, SILVER] = [0x0000ff, 0xff0000, 0x008000, 0xffa500, 0xc0c0c0];
/** Two full HP bars, in pixels. */
const FULL_BARS = 2 * 40 * 8;

const area = async (page: Page, colour: number) => (await pixelsOf(page, colour)).length;

/** Holds a key down until something has been drawn. */
async function hold(page: Page, key: string, what: string, isDrawn: () => Promise<boolean>): Promise<void> {
  await page.keyboard.down(key);
  await waitFor(what, isDrawn);
  await page.keyboard.up(key);
}

/** What steps 1 to 3 tell the reader to try. */
const TRIALS: ((ann: Page, bob: Page) => Promise<void>)[] = [
  (ann, bob) => hold(ann, "j", "the HP to drop", async () => (await area(bob, GREEN)) < FULL_BARS - 50),
  async (ann, bob) => {
    await hold(ann, "a", "Ann to walk", async () => boxAround(await pixelsOf(ann, BLUE)).x < 350);
    await waitFor("Bob to see it", async () => boxAround(await pixelsOf(bob, RED)).x < 350);
  },
  async (ann, bob) => {
    await hold(ann, "j", "a pending hit", async () => (await area(bob, ORANGE)) > 50);
    await hold(bob, "Space", "a roll", async () => (await area(bob, SILVER)) > 500);
  },
];

export async function followTutorial(tarball: string): Promise<void> {
  const [setUp, ...steps] = readTutorial();
  assert.equal(steps.length, 5);
  const cwd = scratchFolder("tutorial");
  const options = { cwd, env: userEnvironment() };
  run(`set -e\n${setUp!.commands.join("\n").replace(/path\/to\/\S+/, `"${tarball}"`)}`, options);

  // One run of the compiler checks every step, each in a folder of its own.
  for (const [i, { files }] of steps.entries()) writeFiles(`${cwd}/steps/${i}`, files);
  const compilerOptions = {
    module: "nodenext",
    target: "es2022",
    types: ["node"],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  };
  writeFiles(cwd, { "steps/tsconfig.json": { compilerOptions } });
  run("npx tsc -p steps", options);

  await playInBrowser(steps.slice(0, TRIALS.length), options);

  const [withTest, withoutCompensation] = steps.slice(TRIALS.length);
  writeFiles(cwd, withTest!.files);
  assert.match(run(withTest!.commands[0]!, options), /pass 1/);
  writeFiles(cwd, withoutCompensation!.files);
  const { ok, output } = attempt(withTest!.commands[0]!, options);
  assert(!ok && /actual: 70/.test(output), `Without compensation the roll must come too late:\n${output}`);
}

async function playInBrowser(steps: Step[], options: { cwd: string; env: NodeJS.ProcessEnv }): Promise<void> {
  const [serve, vite] = steps[0]!.commands;
  const [serverPort, pagePort] = [await freePort(), await freePort()];
  const programs: Program[] = [];
  async function start(command: string, port: number): Promise<Program> {
    const program = new Program("sh", ["-c", command], { ...options, detached: true });
    programs.push(program);
    await waitFor(command, () => fetch(`http://127.0.0.1:${port}/`).catch(() => undefined));
    return program;
  }

  const browser = await launchChromium("2d");
  try {
    for (const [i, { files }] of steps.entries()) {
      const onOurPort = Object.entries(files).map(([path, code]) => [
        path,
        code.replace("2567", `${serverPort}`),
      ]);
      writeFiles(options.cwd, Object.fromEntries(onOurPort));
      if (i === 0) await start(`${vite} --host 127.0.0.1 --port ${pagePort}`, pagePort);
      const server = await start(serve!, serverPort);
      const [ann, bob] = [await browser.newPage(), await browser.newPage()];
      for (const page of [ann, bob]) {
        await page.goto(`http://127.0.0.1:${pagePort}/`);
        await waitFor("the player", async () => (await area(page, BLUE)) > 0);
      }
      for (const page of [ann, bob])
        await waitFor("both players", async () => (await area(page, GREEN)) === FULL_BARS);
      await TRIALS[i]!(ann, bob);
      await Promise.all([ann.close(), bob.close(), server.stop()]);
    }
  } finally {
    await Promise.all([browser.close(), ...programs.map((program) => program.stop())]);
  }
}
