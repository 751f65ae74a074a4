import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import {
  boxAround,
  fitsWindow,
  overprinted,
  pixelsOf,
  launchChromium,
  openPhone,
  openTab,
  overflowing,
  picture,
  press,
  whileHidden,
} from "./browser.ts";
import { runServer, urlOf, waitFor, type Program } from "./support-process.ts";

let browser: Browser;
let server: Program;
let url: string;
const problems: string[] = [];
/** A tab that outlives its test. The scenes share one, because opening a tab takes as long as a scene. */
let shared: Page | undefined;

const open = (screen: string) => openTab(browser, `${url}/#${screen}`, problems);
const banner = (page: Page) => page.getByRole("alert").filter({ hasText: "unreachable" });
const go = (page: Page, screen: string) => page.getByRole("link", { name: screen, exact: true }).click();

beforeAll(async () => {
  server = runServer();
  url = await urlOf(server);
  browser = await launchChromium("2d");
});

afterEach(async () => {
  const seen = problems.splice(0);
  for (const context of browser?.contexts() ?? []) if (context !== shared?.context()) await context.close();
  expect(seen).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server.stop();
});

async function joinDuel(page: Page, name: string): Promise<void> {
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

  it("counts no hit while the old link's messages may still arrive, and says when frames are too slow", async () => {
    const page = await open("compare");
    await page.clock.install();
    await page.reload();
    await press(page, "Train");
    const marks = page.locator(".marks i");
    await marks.first().waitFor();

    // From here the page's time passes only when the test says so.
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
    await press(page, "Perfect");
    const passTime = async (frames: number, frameMs: number) => {
      for (let frame = 0; frame < frames; frame++) {
        await sleep(frameMs / 4);
        await page.clock.fastForward(frameMs);
      }
    };
    await passTime(15, 100);
    expect(await marks.count()).toBe(0);
    expect(await page.locator(".gap-plot").last().textContent()).not.toContain("drawn");

    await passTime(30, 100);
    expect(await page.getByRole("status").textContent()).toContain("only 10 frames a second");
  });

  it("says when the server hangs, before and after the join, and then measures afresh", async () => {
    const page = await open("replay");
    await page.locator(".card").waitFor();
    await server.hang(async () => {
      await go(page, "Compare");
      await banner(page).waitFor();
    });
    const marks = page.locator(".marks i");
    await marks.first().waitFor();
    await banner(page).waitFor({ state: "hidden" });

    await server.hang(async () => {
      await banner(page).waitFor();
      await marks.first().waitFor({ state: "detached" });
      // Long enough for the page to give the connection up.
      await sleep(4500);
    });
    // Trying to take a seat that the room never kept would take far longer.
    await banner(page).waitFor({ state: "hidden", timeout: 4000 });
    await marks.first().waitFor();
  });
});

describe("Scenes", () => {
  /** By lane, the time in ms of the last mark with each text. */
  type Lanes = Record<string, Record<string, number>>;

  beforeAll(async () => {
    shared = await open("scenes");
    await press(shared, "0.5×");
  });
  afterAll(() => shared?.context().close());

  async function start(...buttons: string[]): Promise<Page> {
    for (const name of buttons) await press(shared!, name);
    return shared!;
  }

  const run = async (...buttons: string[]) => finish(await start(...buttons));

  /** A run that a busy machine holds up starts again by itself, so what this returns is an undisturbed one. */
  async function finish(page: Page): Promise<Lanes> {
    await page.locator("[aria-busy=false]").waitFor({ timeout: 90_000 });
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

  it("kills the target at the raise on the plain client, and at the blow through the view, even if its tab is hidden", async () => {
    const page = await start("Dead before the blow");
    await page.locator(".lane li").first().waitFor();
    await whileHidden(page, async () => {
      expect(await page.getByRole("status").textContent()).toContain("runs again");
      expect(await page.locator(".lane li").count()).toBe(0);
    });
    const lanes = await finish(page);
    expect(gap(lanes["Plain client"], "Frost dies")).toBeLessThan(-500);
    expect(gap(lanes.CombatView, "Frost dies")).toBe(0);
  });

  it("lands a flushed blow in the frame of its attacker's death, even if the server hangs in mid-scene", async () => {
    const page = await start("Killed in the windup");
    await page.locator(".lane li").first().waitFor();
    await server.hang(async () => {
      await banner(page).waitFor();
      expect(await page.locator(".warning").isVisible()).toBe(false);
      expect(await page.locator("[aria-busy=true]").count()).toBe(1);
    });
    const { CombatView } = await finish(page);
    expect(gap(CombatView, "Frost −40 HP, flushed", "Cleaver dies")).toBe(0);
    expect(await banner(page).count()).toBe(0);
  });

  it("shows no blow under the cancel policy, and keeps that scene and its speed through Back", async () => {
    const page = await start("Killed in the windup", "cancel");
    await go(page, "Replay");
    await page.goBack();
    const { CombatView } = await finish(page);
    expect(await page.locator("[aria-pressed=true]").allTextContents()).toEqual([
      "Killed in the windup",
      "cancel",
      "0.5×",
    ]);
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

  it("starts one's own swing at the key press with prediction, and a round trip later without", async () => {
    const { "With prediction": predicted, "Without prediction": waiting } = await run("Own swing");
    expect(gap(predicted, "Anvil winds up", "key press")).toBe(0);
    expect(waiting!["Anvil winds up"]! - predicted!["key press"]!).toBeGreaterThanOrEqual(150);
    expect([gap(predicted, "Cleaver −40 HP"), gap(waiting, "Cleaver −40 HP")]).toEqual([0, 0]);
  });

  /** For the shooter and the victim, in world units: the ring's centre, and the line's `y` as it passes the ring. */
  async function shotMarks(page: Page) {
    const [gold, green] = [await pixelsOf(page, 0xffc857, 6), await pixelsOf(page, 0x6ee7a0, 25)];
    const slots = await Promise.all((await page.locator(".slot").all()).map((slot) => slot.boundingBox()));
    return slots.map(({ x, y, width, height }) => {
      const scale = Math.min(width / 12.7, height / 5.7);
      const inWorld = (pixels) =>
        pixels.map((pixel) => ({
          x: 6 + (pixel.x - x - width / 2) / scale,
          y: 2.5 + (pixel.y - y - height / 2) / scale,
        }));
      const mean = (points, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
      const ring = inWorld(green).filter((point) => point.x > 0 && point.x < 12);
      // Clear of the gold on the shooter's and the victim's own gear.
      const line = inWorld(gold).filter((point) => point.x > 7 && point.x < 8.5);
      const [centre, slope] = [
        { x: mean(ring, "x"), y: mean(ring, "y") },
        (mean(line, "y") - 2.9) / (mean(line, "x") - 1.5),
      ];
      const stray = Math.max(...line.map((point) => Math.abs(2.9 + slope * (point.x - 1.5) - point.y)));
      return { ring: centre, isOneLine: stray < 0.1, lineAtRing: 2.9 + slope * (centre.x - 1.5) };
    });
  }

  it("hits a running target with backdating and misses it without, with one line and a ring where she aimed", async () => {
    const page = await start("Running target");
    const without = await finish(page);
    expect(Object.keys(without.Server!)).toEqual(["launch", "hits nobody"]);
    expect(Object.keys(without.Shooter!)).toEqual(["key press", "launch", "hits nobody"]);
    for (const { ring, isOneLine, lineAtRing } of await shotMarks(page)) {
      // Cleaver runs up from 4.5 at x = 10.5. She presses when he has run 0.8, or a long frame later.
      expect([ring.x, lineAtRing, isOneLine]).toEqual([
        expect.closeTo(10.5, 0.7),
        expect.closeTo(ring.y, 0.5),
        true,
      ]);
      expect(ring.y).toBeGreaterThan(2.7);
    }

    await press(page, "with backdating");
    const { Shooter, Victim } = await finish(page);
    expect(gap(Shooter, "impact", "key press")).toBe(0);
    expect(gap(Victim, "Cleaver −30 HP, backdated")).toBe(0);
    const [shooter, victim] = await shotMarks(page);
    expect([shooter.isOneLine, victim.isOneLine]).toEqual([true, true]);
    expect([shooter.lineAtRing, victim.ring.y]).toEqual(Array(2).fill(expect.closeTo(shooter.ring.y, 0.5)));
    // As the caption says, he is struck after he has run on from the ring.
    expect(victim.ring.y - victim.lineAtRing).toBeGreaterThan(0.6);
  });

  it("lets a last-moment parry count only with compensation, and shows the attacker the hit that waits", async () => {
    const page = await start("Last-moment parry");
    const without = await finish(page);
    expect(gap(without.Defender, "Anvil −40 HP", "key press")).toBeGreaterThanOrEqual(0);
    expect(gap(without.Server, "Anvil parries", "Anvil −40 HP")).toBeGreaterThan(0);

    await press(page, "with compensation");
    const { Defender, Attacker } = await finish(page);
    expect(Object.keys(Defender!)).toEqual(["Cleaver winds up", "key press", "Anvil parries", "parried"]);
    expect(gap(Attacker, "40 HP pending")).toBe(0);
    expect(gap(Attacker, "parried")).toBeGreaterThan(0);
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

  it("has a slider that behaves as a video player's", async () => {
    const page = await open("replay");
    await press(page, "Play the sample");
    const slider = page.getByLabel("Position");
    const position = async () => Number(await slider.inputValue());
    const playsOn = async () => {
      const from = await position();
      await waitFor("it to play on", async () => (await position()) > from + 100);
    };
    const standsStill = async () => {
      const [before] = await Promise.all([page.locator(".clock").textContent(), sleep(300)]);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      expect(await page.locator(".clock").textContent()).toBe(before);
    };

    for (const button of ["right", "left"] as const) {
      await slider.hover();
      await page.mouse.down({ button });
      await page.mouse.move(600, 300);
      await page.mouse.up({ button });
      await playsOn();
    }

    await slider.press("End");
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    await slider.fill("5000");
    await slider.press("ArrowRight");
    await showsTime(page, "0:06.0 /");
    await standsStill();
    await slider.press("Space");
    await playsOn();
  });

  let files = 0;

  async function openLines(page: Page, lines: object[]): Promise<void> {
    const name = `file-${++files}.jsonl`;
    const buffer = Buffer.from(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    await page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
    await page.getByText(name).waitFor();
  }

  /** Opens a file that shows two players standing in a world measured in pixels. */
  async function openDuel(page: Page, { hp = 100, fields = [] as unknown[], apart = 800 }): Promise<void> {
    const player = { kind: "", team: "blue", y: 900, radius: 16, hp, maxHp: 100, alive: true };
    const units = [
      { ...player, id: "aX3", owner: "aX3", x: 2000 },
      { ...player, id: "bY7", owner: "bY7", x: 2000 + apart },
    ];
    const lines = [
      { format: "colyseus-combat-replay", version: 1 },
      { at: 0, keyframe: { now: 0, seq: 0, units, projectiles: [] }, fields },
      { at: 100, end: true },
    ];
    await openLines(page, lines);
    await showsTime(page, "0:00.1 / 0:00.1");
  }

  it("tells players apart, by name if the file has names, and draws HP to the scale of a world in pixels", async () => {
    const page = await open("replay");
    const cameras = () => page.getByLabel("Camera").locator("option").allTextContents();
    const pixels = () =>
      page.locator("canvas").evaluateHandle((canvas: HTMLCanvasElement) => {
        const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer);
      });
    const differing = async (before: Awaited<ReturnType<typeof pixels>>) =>
      (await pixels()).evaluate(
        (after, other) => after.filter((pixel, i) => pixel !== other[i]).length,
        before,
      );

    await openDuel(page, {});
    expect(await cameras()).toEqual(["Whole field", "Follow Player 1", "Follow Player 2"]);
    const unhurt = await pixels();

    // Half of two bars that are each about 60 by 7 pixels.
    await openDuel(page, { hp: 50 });
    expect(await differing(unhurt)).toBeGreaterThan(200);

    await openDuel(page, {
      fields: [
        ["aX3", { name: "<b>Ada" }],
        ["bY7", { name: "Bo" }],
      ],
    });
    expect(await cameras()).toEqual(["Whole field", "Follow <b>Ada", "Follow Bo"]);
    expect(await differing(unhurt)).toBeGreaterThan(200);

    // Of two names in one place, only the first is printed.
    const crowd = (name) =>
      openDuel(page, {
        apart: 4,
        fields: [
          ["aX3", { name: "Ada" }],
          ["bY7", { name }],
        ],
      });
    await crowd("Bo");
    const crowded = await pixels();
    await crowd("Winifred");
    expect(await differing(crowded)).toBe(0);
  });

  it("lists a player who was there for a moment, and has a score and a feed that follow the position", async () => {
    const page = await open("replay");
    const unit = { kind: "", y: 5, radius: 0.5, hp: 100, maxHp: 100 };
    await openLines(page, [
      { format: "colyseus-combat-replay", version: 1 },
      {
        at: 0,
        keyframe: {
          now: 0,
          seq: 0,
          projectiles: [],
          units: [
            { ...unit, id: "Thorn", owner: "", team: "red", x: 5, alive: true },
            { ...unit, id: "Heron", owner: "", team: "blue", x: 30, alive: true },
          ],
        },
      },
      { type: "spawn", seq: 1, at: 103_000, unit: "s1", owner: "s1", team: "red", x: 28, ...unit },
      {
        type: "damage",
        seq: 2,
        at: 104_000,
        impactAt: 104_000,
        source: "s1",
        target: "Heron",
        amount: 100,
        hp: 0,
        absorbed: 0,
        overkill: 0,
        crit: false,
        flushed: false,
      },
      { type: "death", seq: 3, at: 104_000, unit: "Heron", killer: "s1", assists: [], causedBy: 2 },
      { type: "custom", seq: 4, at: 104_000, name: "kill" },
      { type: "remove", seq: 5, at: 114_000, unit: "s1" },
      { at: 240_000, end: true },
    ]);
    const board = async () => [
      await page.locator(".totals").textContent(),
      ...(await page.locator(".kill-feed li").allTextContents()),
    ];
    expect(await board()).toEqual(["0 : 0"]);
    await page.getByLabel("Camera").selectOption("Follow Player 1");
    await showsTime(page, /^1:4[3-9]/);
    await page.getByLabel("Camera").selectOption("Follow Thorn");
    await press(page, "0.25×");
    await page.getByLabel("Position").fill("103900");
    await showsTime(page, /^1:44\.[1-9]|^1:4[5-9]/);
    await press(page, "Pause");
    expect(await board()).toEqual(["0 : 1", "Player 1 defeated Heron"]);

    // The kill's announcement is not printed on the unit that is followed, so Thorn has no more gold than later on.
    const gold = async () => (await pixelsOf(page, 0xffc857, 20)).length;
    const played = await gold();
    await page.getByLabel("Position").fill("113000");
    await showsTime(page, "1:53.0");
    expect([await board(), await gold()]).toEqual([["0 : 1"], played]);
    await page.getByLabel("Position").fill("1000");
    await showsTime(page, "0:01.0");
    expect(await board()).toEqual(["0 : 0"]);
  });

  it("plays a file of the first release to its end", async () => {
    const page = await open("replay");
    await page.locator("input[type=file]").setInputFiles("test/fixtures/replay-v1.jsonl");
    await press(page, "4×");
    await showsTime(page, "0:10.3 / 0:10.3");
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
  it("fits each screen into a phone's width, with pictures of its full width", async () => {
    const page = await openPhone(browser, url, problems);
    const tap = (name: string) => page.getByRole("button", { name, exact: true }).tap();
    const expectToFit = async () => {
      expect(await overflowing(page)).toEqual([]);
      expect((await page.locator(".slot").last().boundingBox())!.width).toBeGreaterThan(350);
    };
    await tap("Train");
    await expectToFit();

    await go(page, "Scenes");
    for (const name of ["0.5×", "Arrow and damage"]) await tap(name);
    await page.locator("[aria-busy=false]").waitFor({ timeout: 90_000 });
    await expectToFit();
    for (const width of [800, 390]) {
      await page.setViewportSize({ width, height: 844 });
      const texts = ".timeline li, .timeline h3, .tick, .stall, .side-heading, .caption";
      await waitFor("no label to cover another", async () => (await overprinted(page, texts)).length === 0);
      expect(await page.locator(".side-heading small:visible").count()).toBe(2);
    }

    await go(page, "Replay");
    await expectToFit();
    await tap("Play the sample");
    await tap("Pause");
    // The whole field stands on its side, and so is over 500 px long.
    const wall = boxAround(await pixelsOf(page, 0x4a546e));
    expect([wall.bottom - wall.top > 500, wall.width < 390]).toEqual([true, true]);
    await page.getByLabel("Camera").selectOption("Follow Anvil");
    await page.getByLabel("Position").tap();
    await page.locator(".clock", { hasText: /^0:1[3-6]/ }).waitFor();
    await expectToFit();
  });

  it("draws every screen with WebGL too", async () => {
    const withWebGl = await launchChromium("webgl");
    try {
      const page = await openTab(withWebGl, url, problems, { width: 640, height: 520 });
      await page.locator(".marks i").first().waitFor();
      expect(
        await page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => !!canvas.getContext("webgl2")),
      ).toBe(true);
      await go(page, "Play");
      await joinDuel(page, "Ada");
      await go(page, "Scenes");
      await press(page, "0.1×");
      await page.locator(".lane li").first().waitFor();
      await go(page, "Replay");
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
    await joinDuel(page, "Ada");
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
