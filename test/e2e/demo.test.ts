import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import type { Browser, Page } from "playwright-core";
import { fitsWindow, launchChromium, openTab, picture, press } from "./browser.ts";
import { runServer, urlOf, waitFor, type Program } from "./support-process.ts";

let browser: Browser;
let server: Program;
let url: string;
const problems: string[] = [];

const open = (screen: string) => openTab(browser, `${url}/#${screen}`, problems);

beforeAll(async () => {
  server = runServer();
  url = await urlOf(server);
  browser = await launchChromium("2d");
});

afterEach(async () => {
  const seen = problems.splice(0);
  for (const context of browser?.contexts() ?? []) await context.close();
  expect(seen).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server.stop();
});

async function joinArena(page: Page, name: string): Promise<void> {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join the fight");
  await page.locator(".unit-frame.mine").waitFor();
}

describe("Compare", () => {
  it("measures more hits in the same frame through the view than on the plain client", async () => {
    const page = await open("compare");
    const marks = page.locator(".gap-plot").last().locator(".marks i");
    const oldMark = await marks.first().elementHandle();
    await page.getByLabel("Jitter").fill("150");
    expect(await oldMark!.evaluate((mark) => mark.isConnected)).toBe(false);
    await marks.nth(19).waitFor();

    const [plain, view] = (await page.locator(".share").allTextContents()).map((text) => parseInt(text));
    // Slow frames flatter the plain client, and a busy server starves the view, so neither figure is fixed.
    expect(view).toBeGreaterThan(Math.max(plain!, 50));
    expect(await fitsWindow(page)).toBe(true);
  });
});

describe("Scenes", () => {
  /** By lane, the time in ms of the last mark with each text. */
  type Lanes = Record<string, Record<string, number>>;

  async function run(...buttons: string[]): Promise<Lanes> {
    const page = await open("scenes");
    for (const name of ["0.5×", ...buttons]) await press(page, name);
    await page.locator("[aria-busy=false]").waitFor();
    expect(await fitsWindow(page)).toBe(true);
    return page.locator(".lane").evaluateAll((lanes) => {
      const marksOf = (lane: Element) =>
        [...lane.querySelectorAll("li")].map((li) => [li.textContent, parseInt(li.title)]);
      return Object.fromEntries(lanes.map((lane) => [lane.ariaLabel, Object.fromEntries(marksOf(lane))]));
    });
  }

  /** From the impact to the HP drop. NaN if either is missing. */
  const gap = (lane: Lanes[string] | undefined, drop: string, impact = "impact") =>
    lane![drop]! - lane![impact]!;

  it("kills the target at the raise on the plain client, and at the blow through the view", async () => {
    const lanes = await run();
    expect(gap(lanes["Plain client"], "Frost dies")).toBeLessThan(-500);
    expect(gap(lanes.CombatView, "Frost dies")).toBe(0);
  });

  it("lands a flushed blow in the frame of its attacker's death", async () => {
    const { CombatView } = await run("Killed in the windup");
    expect(gap(CombatView, "Frost −40 HP, flushed", "Cleaver dies")).toBe(0);
  });

  it("shows no blow under the cancel policy", async () => {
    const { CombatView } = await run("Killed in the windup", "cancel");
    expect(gap(CombatView, "swing cancelled", "Cleaver dies")).toBe(0);
    expect(Object.keys(CombatView!).join()).not.toContain("Frost");
  });

  it.each([
    ["delayed", 700],
    ["immediate", 0],
  ])("shows a dead attacker's %s blow at its hit frame", async (policy, dealtAfterMs) => {
    const { Server, CombatView } = await run("Killed in the windup", policy);
    expect(gap(Server, "Frost −40 HP", "Cleaver winds up")).toBe(dealtAfterMs);
    expect(gap(CombatView, "Frost −40 HP", "Cleaver dies")).toBeGreaterThan(200);
    expect(gap(CombatView, "Frost −40 HP")).toBe(0);
  });

  it.each(["Arrow and damage", "Late sprite"])("holds early damage for its shot in %s", async (scene) => {
    const lanes = await run(scene);
    expect(gap(lanes["Plain client"], "Cleaver −30 HP")).toBeLessThan(-80);
    expect(gap(lanes.CombatView, "Cleaver −30 HP")).toBe(0);
  });

  it("plays the impact first when the damage is late", async () => {
    const lanes = await run("Arrow and damage", "damage late");
    expect(gap(lanes.CombatView, "Cleaver −30 HP")).toBeGreaterThan(0);
    expect(gap(lanes.CombatView, "Cleaver −30 HP")).toBeLessThan(
      gap(lanes["Plain client"], "Cleaver −30 HP"),
    );
  });

  it("shows a client-confirmed hit a round trip after its impact", async () => {
    const { CombatView } = await run("Client-confirmed hit");
    expect(gap(CombatView, "Cleaver −30 HP, claimed", "impact, claim sent")).toBeGreaterThanOrEqual(150);
  });
});

describe("Replay", () => {
  const showsTime = (page: Page, time: string | RegExp) =>
    page.locator(".clock", { hasText: time }).waitFor();

  it("plays the sample, pauses, scrubs both ways and runs to the end at 4×", async () => {
    const page = await open("replay");
    await page.clock.install();
    await page.reload();
    await press(page, "Play the sample");
    await showsTime(page, /^0:0[1-9]/);
    await press(page, "Pause");

    const scrubTo = async (seconds: number) => {
      await page.getByLabel("Position").fill(`${seconds * 1000}`);
      await showsTime(page, `0:${seconds}.0 /`);
      return picture(page);
    };
    const [early, late, earlyAgain] = [await scrubTo(10), await scrubTo(22), await scrubTo(10)];
    expect(late.equals(early)).toBe(false);
    expect(earlyAgain.equals(early)).toBe(true);

    await page.clock.pauseAt(Date.now() + 60_000);
    await press(page, "4×");
    await press(page, "Play");
    await page.clock.runFor(1000);
    await showsTime(page, /^0:(13\.9|14\.0)/);

    await page.clock.resume();
    await page.getByLabel("Position").fill("28000");
    await showsTime(page, /^(\S+) \/ \1$/);
    expect(await fitsWindow(page)).toBe(true);
  });

  it("gives the reader's message for a bad file, and then opens a good one", async () => {
    const page = await open("replay");
    const picker = page.locator("input[type=file]");
    await picker.setInputFiles({
      name: "<b>notes.txt",
      mimeType: "text/plain",
      buffer: Buffer.from("hello\n"),
    });
    expect(await page.locator(".problem").textContent()).toMatch(/^<b>notes\.txt: .*replay/i);

    await picker.setInputFiles("demo/public/sample.jsonl.gz");
    await showsTime(page, /^0:0[1-9]/);
    expect(await page.locator(".problem").count()).toBe(0);
  });
});

describe("the page", () => {
  it("draws every screen with WebGL too", async () => {
    const withWebGl = await launchChromium("webgl");
    try {
      const page = await openTab(withWebGl, url, problems, { width: 640, height: 520 });
      const go = (name: string) => page.getByRole("link", { name, exact: true }).click();
      await page.locator(".marks i").first().waitFor();
      expect(
        await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => !!canvas.getContext("webgl2")),
      ).toBe(true);
      await go("Play");
      await joinArena(page, "Ada");
      await go("Scenes");
      await page.locator(".lane li").first().waitFor();
      await go("Replay");
      await press(page, "Play the sample");
      await page.locator(".clock").waitFor();
      const before = await picture(page);
      await page.getByLabel("Position").fill("15000");
      await waitFor("the picture to change", async () => !before.equals(await picture(page)));
    } finally {
      await withWebGl.close();
    }
  });

  it("says when the server is unreachable, and joins again once it is back", async () => {
    const page = await open("play");
    await joinArena(page, "Ada");
    const hud = (await page.locator(".hud").elementHandle())!;
    await server.stop();
    await page.getByRole("alert").filter({ hasText: "unreachable" }).waitFor();

    server = runServer({ PORT: new URL(url).port });
    await page.getByRole("alert").waitFor({ state: "hidden" });
    await page.locator(".unit-frame.mine", { hasText: "Ada" }).waitFor();
    expect(await hud.isVisible()).toBe(false);

    // The browser itself reports each connection that fails.
    problems.push(
      ...problems.splice(0).filter((text) => !/WebSocket connection to|ERR_CONNECTION/.test(text)),
    );
  });
});
