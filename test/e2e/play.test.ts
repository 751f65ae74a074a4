import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import { matchMaker, type Server } from "colyseus";
import type { CombatEvent } from "colyseus-combat";
import type { Browser, Page } from "playwright-core";
import { startServer } from "../../rooms/server.ts";
import { BOTS } from "../../rooms/skirmish/bot.ts";
import type { Skirmish } from "../../rooms/skirmish/room.ts";
import { SEAT_SECONDS } from "../../rooms/skirmish/seats.ts";
import { Fighter } from "../../rooms/skirmish/state.ts";
import {
  boxAround,
  fitsWindow,
  pixelsOf,
  launchChromium,
  openPhone,
  openTab,
  overflowing,
  press,
  whileHidden,
} from "./browser.ts";
import { waitFor } from "./support-process.ts";

// The server runs in this process, so that a test can set the scene and hear what really happened.
let browser: Browser;
let server: Server;
let url: string;
let room: Skirmish;
let combat: Skirmish["plugins"]["combat"];
let log: CombatEvent[];
const problems: string[] = [];

beforeAll(async () => {
  // Importing Colyseus has loaded any `.env` that the developer has.
  delete process.env.REPLAY_DIR;
  const started = await startServer({ host: "127.0.0.1", port: 0 });
  server = started.server;
  url = `http://127.0.0.1:${started.port}/#play`;
  browser = await launchChromium("2d");
});

afterEach(async () => {
  const seen = problems.splice(0);
  for (const context of browser?.contexts() ?? []) await context.close();
  await room?.disconnect();
  expect(seen).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server.gracefullyShutdown(false);
});

const [MY_BAR, BLUE, RED, PENDING] = [0x6ee7a0, 0x5cb3ff, 0xff7a70, 0xff4fd8];

/** A small one, because the browser draws in software. It shows the whole ground. */
const openWindow = () => openTab(browser, url, problems, { width: 800, height: 620 });

/** The room that the pages will join. */
async function openRoom(name = "skirmish"): Promise<void> {
  const { roomId } = await matchMaker.createRoom(name, {});
  room = matchMaker.getLocalRoomById(roomId) as Skirmish;
  room.autoDispose = false;
  combat = room.plugins.combat;
  log = [];
  combat.on("*", (event) => log.push(event));
}

async function openEmptyRoom(): Promise<void> {
  await openRoom();
  for (const { name } of BOTS) combat.remove(name);
}

/** How a page that shows the whole of the skirmish's ground, walls included, maps it to the window. */
async function groundIn(page: Page) {
  const { x, y, width, height } = (await page.locator(".canvas").boundingBox())!;
  const scale = height / 20.7;
  expect(width / scale).toBeGreaterThan(36.7);
  const toWindow = (point) => ({
    x: x + width / 2 + (point.x - 18) * scale,
    y: y + height / 2 + (point.y - 10) * scale,
  });
  return { scale, toWindow };
}

/** Waits until the page draws the player's full HP bar above where the server has the unit. */
async function drawsAt(page: Page, unit: Fighter): Promise<void> {
  const { scale, toWindow } = await groundIn(page);
  await waitFor("the player to be drawn where the server has them", async () => {
    const [bar, wanted] = [boxAround(await pixelsOf(page, MY_BAR)), toWindow(unit)];
    return Math.hypot(bar.x - wanted.x, bar.y + 1.17 * scale - wanted.y) < 0.2 * scale;
  });
}

async function enter(page: Page, name: string, ...choices: string[]): Promise<Fighter> {
  for (const choice of choices) await press(page, choice);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join the fight");
  await page.locator(".unit-frame.mine").waitFor();
  return combat.unit(room.clients.at(-1)!.sessionId)!;
}

/** The team whose colour the player's own body has, under their HP bar. */
async function drawnTeam(page: Page): Promise<string> {
  const bar = boxAround(await pixelsOf(page, MY_BAR));
  const isUnderBar = ({ x, y }) =>
    Math.abs(x - bar.x) < bar.width / 2 && y > bar.bottom && y < bar.bottom + 1.3 * bar.width;
  const count = async (colour) => (await pixelsOf(page, colour, 10)).filter(isUnderBar).length;
  return ["red", "neither", "blue"][1 + Math.sign((await count(BLUE)) - (await count(RED)))];
}

/** Joins as a player who stands at (4, 10). */
async function join(page: Page, name: string, fighter = "Ranger"): Promise<Fighter> {
  const unit = await enter(page, name, "Skirmish", fighter);
  combat.teleport(unit.id, { x: 4, y: 10 });
  return unit;
}

function addDummy(id: string, team: string, x: number): Fighter {
  return combat.spawn({ id, team, x, y: 10, hp: 1000 }, new Fighter({ name: id }));
}

const swingsOf = ({ id }: Fighter) =>
  log.flatMap((event) => (event.type === "swing" && event.unit === id ? [event.attack] : []));
const logged = (type: CombatEvent["type"]) =>
  waitFor(`a ${type}`, () => log.find((event) => event.type === type));
const shows = (page: Page, selector: string, hasText: string | RegExp) =>
  page.locator(selector, { hasText }).first().waitFor();

describe("Play", () => {
  it("walks, uses each attack, and measures what the prediction switch changes", async () => {
    await openEmptyRoom();
    const page = await openWindow();
    const ada = await join(page, "Ada");
    const dummy = addDummy("Dummy", "red", 12);
    expect(await fitsWindow(page)).toBe(true);
    const place = await page.locator(".canvas").boundingBox();
    await page.keyboard.down("d");
    await waitFor("Ada to walk", () => ada.x > 5);
    await page.keyboard.up("d");

    await drawsAt(page, ada);
    const { x, y } = (await groundIn(page)).toWindow(dummy);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await shows(page, ".hit-share", "100%");
    await page.mouse.up();
    await shows(page, ".unit-frame.target", "Dummy");
    await shows(page, ".same-frame", /% of \d/);
    expect(await page.locator(".canvas").boundingBox()).toEqual(place);
    await page.keyboard.press("r");
    await logged("reload");

    // The grenade is pressed while the bow is still busy, and follows it.
    await page.mouse.down({ button: "right" });
    await waitFor("the bow", () => swingsOf(ada).includes("bow"));
    await page.mouse.up({ button: "right" });
    await page.keyboard.press("e");
    await logged("push");
    expect(log).toContainEqual(expect.objectContaining({ type: "damage", attack: "bow", target: dummy.id }));
    await page.keyboard.press("e");
    await shows(page, ".notice", "Your grenade is not ready");

    const delayOfRoll = async () => {
      await waitFor(
        "the roll to be ready",
        () => combat.cooldown(ada.id, "roll")!.readyAt < combat.now - 600,
      );
      await page.keyboard.press("Space");
      await shows(page, ".swing-delay", "ms");
      return parseInt((await page.locator(".swing-delay").textContent())!);
    };
    await press(page, "Train");
    const predicted = await delayOfRoll();
    await waitFor("the roll", () => swingsOf(ada).includes("roll"));
    await page.getByRole("switch", { name: "Prediction" }).click();
    const unpredicted = await delayOfRoll();
    // The link alone takes 300 ms there and back.
    expect(unpredicted).toBeGreaterThan(300);
    expect(predicted).toBeLessThan(unpredicted);
  });

  it("keeps the score of the server's deaths, in the frame of the feed, also after a player leaves", async () => {
    await openEmptyRoom();
    const name = "<img src=x>";
    const [first, second] = [await openWindow(), await openWindow()];
    const ada = await join(first, "Ada");
    const leaver = await join(second, name);
    expect([ada.team, leaver.team]).toEqual(["blue", "red"]);
    // Notes the score at each new line of the feed, before the browser can draw another frame.
    const scoresAtLines = await first.evaluateHandle(() => {
      const scores: string[] = [];
      const note = () => scores.push(document.querySelector(".totals")!.textContent);
      new MutationObserver(
        (changes) => changes.some(({ addedNodes }) => addedNodes.length) && note(),
      ).observe(document.querySelector(".kill-feed")!, { childList: true });
      return scores;
    });

    // These die in the fog.
    for (const [i, killer] of [leaver, ada, leaver].entries()) {
      const victim = addDummy(`Dummy ${i}`, killer === ada ? "red" : "blue", 34);
      combat.damage({ source: killer.id, target: victim.id, amount: 1000 });
      await shows(first, ".kill-feed li", victim.id);
      combat.remove(victim.id);
    }

    // A burn outlasts the player who left.
    const last = addDummy("Last", "blue", 6);
    combat.applyStatus({ source: leaver.id, target: last.id, status: "burning", durationMs: 60_000 });
    const leftAt = combat.now;
    await second.goto("about:blank");
    await waitFor("the player to be removed", () => !combat.unit(leaver.id));
    expect(combat.now - leftAt).toBeLessThan((SEAT_SECONDS * 1000) / 2);
    last.hp = 1;
    await shows(first, ".kill-feed li", `${name} defeated Last`);

    const killers = log.flatMap((event) => (event.type === "death" ? [event.killerTeam] : []));
    expect(killers).toEqual(["red", "blue", "red", "red"]);
    expect(await scoresAtLines.jsonValue()).toEqual(["0 : 1", "1 : 1", "1 : 2", "1 : 3"]);
    expect(await first.locator(".kill-feed img").count()).toBe(0);
  });

  it("has the true countdown and score after a death in a hidden tab, and a fighter that walks on after a drop", async () => {
    await openEmptyRoom();
    const page = await openWindow();
    const ada = await join(page, "Ada");
    const enemy = addDummy("Dummy", "red", 8);
    await whileHidden(page, async () => {
      combat.damage({ source: enemy.id, target: ada.id, amount: 1000 });
      // Far enough off that only the room's own figure can be right.
      ada.backAt += 60_000;
      const diedAt = combat.now;
      await waitFor("the view to fall behind", () => combat.now > diedAt + 1500);
    });
    await shows(page, ".notice", /^You fell\. Back in [56]\d…$/);
    await shows(page, ".totals", "0 : 1");

    ada.backAt = 0;
    // "May try to reconnect", which is how the SDK treats a lost link.
    const { ref: socket } = room.clients[0]!;
    room.clients[0]!.leave(4010);
    await waitFor("her to be back", () => room.clients[0] && room.clients[0].ref !== socket);
    await page.getByRole("alert").waitFor({ state: "hidden" });
    combat.remove(enemy.id);
    await drawsAt(page, ada);
    const from = ada.x;
    await page.keyboard.down("d");
    await waitFor("her to walk", () => ada.x > from + 1.5);
    await page.keyboard.up("d");
    await drawsAt(page, ada);
    await page.keyboard.down("e");
    await waitFor("her grenade", () => swingsOf(ada).includes("grenade"));
  });

  it("sets two tabs against each other among the shipped bots", async () => {
    await openRoom();
    const [first, second] = [await openWindow(), await openWindow()];
    const teams = [];
    for (const [page, x] of [
      [first, 1],
      [second, 35],
    ] as const) {
      const unit = await enter(page, "Ada", "Skirmish");
      // In a corner, where no bot stands in front of them.
      combat.teleport(unit.id, { x, y: 19 });
      await drawsAt(page, unit);
      teams.push(await drawnTeam(page));
    }
    expect([teams, room.state.combat.units.size]).toEqual([["blue", "red"], 9]);
  });

  it("has a switch that takes Space and keeps a charge and the feed, and a way to change fighter", async () => {
    await openEmptyRoom();
    const page = await openWindow();
    const ada = await join(page, "Ada");
    await press(page, "Perfect");
    const prediction = page.getByRole("switch", { name: "Prediction" });
    await page.mouse.move(500, 350);
    await page.keyboard.down("2");
    await waitFor("the bow", () => swingsOf(ada).includes("bow"));
    combat.damage({ source: ada.id, target: addDummy("Dummy", "red", 34).id, amount: 1000 });
    await shows(page, ".kill-feed li", "Dummy");
    const notices = await page.locator(".notice").evaluateHandle((notice) => {
      const texts: string[] = [];
      new MutationObserver(() => texts.push(notice.textContent)).observe(notice, { childList: true });
      return texts;
    });

    await prediction.press("Space");
    expect(await prediction.isChecked()).toBe(false);
    await page.keyboard.up("2");
    // Left alone, the bow would shoot after four seconds.
    const [swing, release] = [await logged("swing"), await logged("release")];
    expect(release.at - swing.at).toBeLessThan(4000);
    expect([swingsOf(ada), await notices.jsonValue(), await page.locator(".kill-feed li").count()]).toEqual([
      ["bow"],
      [],
      1,
    ]);

    await press(page, "Change fighter");
    await waitFor("Ada to leave", () => !combat.unit(ada.id));
    expect((await enter(page, "Ada", "Wizard")).kind).toBe("wizard");
    await page.locator(".hud [title=lightning]").waitFor();
  });

  it("counts a last-moment parry in the duel at 150 ms, but not with the switch off, and marks a pending hit", async () => {
    await openRoom("duel");
    const page = await openWindow();
    const ada = await enter(page, "Ada");
    combat.on("damage", () => (ada.hp = 100));
    await page.mouse.move(780, 350);
    expect(await page.locator(".tip").textContent()).toContain("Mobile with Prediction off");

    const marked = await page.waitForFunction((colour) => {
      const { width } = document.querySelector<HTMLElement>(".mine .pending")!.style;
      if (!(parseInt(width) > 0)) return false;
      const canvas = document.querySelector("canvas")!;
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      const isMark = (_, i) => i % 4 === 0 && ((data[i] << 16) | (data[i + 1] << 8) | data[i + 2]) === colour;
      return { width, isOnCanvas: data.some(isMark) };
    }, PENDING);
    expect(await marked.jsonValue()).toEqual({ width: "20%", isOnCanvas: true });

    /** Parries as the server deals each blow, which the page draws later, until one press was in time on its screen. */
    async function parryAtLastMoment() {
      for (;;) {
        log.length = 0;
        await logged("pending");
        await page.keyboard.press("2");
        const outcome = await waitFor("the outcome", () => log.find((event) => event.settles));
        await waitFor("the page to hear of it", () => combat.now > outcome.at + 600);
        const share = await page.locator(".defence-share").textContent();
        if (share !== "–") return [outcome.type, share];
      }
    }
    expect(await parryAtLastMoment()).toEqual(["miss", "100% of 1"]);
    await page.getByRole("switch", { name: "Prediction" }).click();
    expect(await parryAtLastMoment()).toEqual(["damage", "0% of 1"]);
  });

  it("fits a phone, where one thumb walks while the other attacks", async () => {
    await openEmptyRoom();
    const page = await openPhone(browser, url, problems);
    await page.locator(".card").waitFor();
    expect(await overflowing(page)).toEqual([]);
    const ada = await join(page, "A rather long na", "Wizard");
    combat.teleport(ada.id, { x: 18, y: 10 });
    // The longest range is 11. The ground is on its side, so this enemy is above the player.
    const dummy = addDummy("Dummy", "red", 29.5);
    const ground = (await page.locator(".slot").boundingBox())!;
    await waitFor("the distant enemy to be on the screen", async () => {
      const { bottom } = boxAround(await pixelsOf(page, RED));
      return bottom > ground.y + 10 && bottom < ground.y + ground.height / 4;
    });
    combat.teleport(dummy.id, { x: 24, y: 10 });

    const touch = await page.context().newCDPSession(page);
    const fingers = (type: "touchStart" | "touchMove" | "touchEnd", ...points: { x: number; y: number }[]) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((at, id) => ({ ...at, id })) });
    const button = (await page.locator("[title=beam] .icon").boundingBox())!;
    await fingers("touchStart", { x: 80, y: 700 });
    await fingers("touchMove", { x: 80, y: 725 });
    await fingers("touchStart", { x: 80, y: 725 }, { x: button.x + 30, y: button.y + 30 });
    await waitFor("Ada to walk", () => ada.x < 17.5);
    await shows(page, ".unit-frame.target", "Dummy");
    await fingers("touchEnd");

    expect(swingsOf(ada)).toEqual(["beam"]);
    combat.damage({ source: dummy.id, target: ada.id, amount: 1000 });
    await shows(page, ".notice", "You fell");
    for (const selector of [".notice", ".kill-feed", ".score", ".unit-frame.mine"]) {
      const { y, height } = (await page.locator(selector).boundingBox())!;
      expect(y + height).toBeLessThanOrEqual(ground.y + 1);
    }
    expect(await overflowing(page)).toEqual([]);
    expect(await fitsWindow(page)).toBe(true);
  });
});
