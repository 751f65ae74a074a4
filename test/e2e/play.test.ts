import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import { matchMaker, type Server } from "colyseus";
import type { CombatEvent } from "colyseus-combat";
import type { Browser, Page } from "playwright-core";
import { startServer } from "../../rooms/server.ts";
import { BOTS } from "../../rooms/skirmish/bot.ts";
import { SEAT_SECONDS, type Skirmish } from "../../rooms/skirmish/room.ts";
import { Fighter } from "../../rooms/skirmish/state.ts";
import {
  fitsWindow,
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

/** A small one, because the browser draws in software. */
const openWindow = () => openTab(browser, url, problems, { width: 720, height: 540 });

/** The room that the pages will join, with no bots. */
async function openEmptyRoom(): Promise<void> {
  const { roomId } = await matchMaker.createRoom("skirmish", {});
  room = matchMaker.getLocalRoomById(roomId) as Skirmish;
  room.autoDispose = false;
  combat = room.plugins.combat;
  for (const { name } of BOTS) combat.remove(name);
  log = [];
  combat.on("*", (event) => log.push(event));
}

/** Joins as a player who stands at (4, 10). */
async function join(page: Page, name: string, fighter = "Ranger"): Promise<Fighter> {
  await press(page, fighter);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join the fight");
  await page.locator(".unit-frame.mine").waitFor();
  const unit = combat.unit(room.clients.at(-1)!.sessionId)!;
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
    await page.keyboard.down("d");
    await waitFor("Ada to walk", () => ada.x > 5);
    await page.keyboard.up("d");

    // The ground is centred, so this is due east of her.
    const { x, y, width, height } = (await page.locator(".canvas").boundingBox())!;
    await page.mouse.move(x + width * 0.37, y + height / 2);
    await page.mouse.down();
    await shows(page, ".hit-share", "100%");
    await page.mouse.up();
    await shows(page, ".unit-frame.target", "Dummy");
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

  it("has the true countdown and score after a death in a hidden tab, and the same fighter after a drop", async () => {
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
    await page.keyboard.down("e");
    await waitFor("her grenade", () => swingsOf(ada).includes("grenade"));
  });

  it("fits a phone, where one thumb walks while the other attacks", async () => {
    await openEmptyRoom();
    const page = await openPhone(browser, url, problems);
    await page.locator(".card").waitFor();
    expect(await overflowing(page)).toEqual([]);
    const ada = await join(page, "A rather long na", "Wizard");
    addDummy("Dummy", "red", 10);

    const touch = await page.context().newCDPSession(page);
    const fingers = (type: "touchStart" | "touchMove" | "touchEnd", ...points: { x: number; y: number }[]) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((at, id) => ({ ...at, id })) });
    const button = (await page.locator("[title=beam] .icon").boundingBox())!;
    await fingers("touchStart", { x: 80, y: 750 });
    await fingers("touchMove", { x: 80, y: 775 });
    await fingers("touchStart", { x: 80, y: 775 }, { x: button.x + 30, y: button.y + 30 });
    await waitFor("Ada to walk", () => ada.y > 10.5);
    await shows(page, ".unit-frame.target", "Dummy");
    await fingers("touchEnd");

    expect(swingsOf(ada)).toEqual(["beam"]);
    expect(await overflowing(page)).toEqual([]);
    expect(await fitsWindow(page)).toBe(true);
  });
});
