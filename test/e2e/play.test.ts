import { Client } from "@colyseus/sdk";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "@jest/globals";
import type { Browser, Page } from "playwright-core";
import { SEAT_SECONDS, type Fighter } from "../../rooms/arena-rules.ts";
import type { DemoState } from "../../rooms/demo/state.ts";
import { fitsWindow, launchChromium, openTab, press } from "./browser.ts";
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

async function seatOf(socket: Promise<{ url(): string }>): Promise<string> {
  return new URL((await socket).url()).searchParams.get("sessionId")!;
}

describe("Play", () => {
  it("joins, walks, uses every attack and shows the target's HP drop, as another client sees too", async () => {
    const page = await open("play");
    await joinArena(page, "Ada");
    expect(await fitsWindow(page)).toBe(true);
    const witness = await new Client(url).join<DemoState>("arena");
    try {
      const ada = await waitFor("Ada to be in state", () =>
        ([...(witness.state.combat?.units.values() ?? [])] as Fighter[]).find(({ name }) => name === "Ada"),
      );
      await page.mouse.move(900, 350);
      await page.keyboard.down("d");
      await waitFor("Ada to walk to the middle", () => ada.x > 12);
      await page.keyboard.up("d");

      const holds = {
        bomb: (down: boolean) => page.keyboard[down ? "down" : "up"]("e"),
        slash: (down: boolean) => page.mouse[down ? "down" : "up"](),
        arrow: (down: boolean) => page.mouse[down ? "down" : "up"]({ button: "right" }),
      };
      for (const [attack, hold] of Object.entries(holds)) {
        await hold(true);
        await waitFor(`Ada to use ${attack}`, () => ada.readyAt?.has(attack));
        await hold(false);
      }

      // She may have fallen by now, so she keeps walking at the enemy and casting.
      await page.keyboard.down("d");
      await page.keyboard.down("q");
      await waitFor("Ada to use bolt", () => ada.readyAt?.has("bolt"));
      const hp = page.locator(".unit-frame.target .hp");
      await waitFor("her target to show lost HP", async () =>
        /^\d\d? \/ 100$/.test((await hp.textContent())!),
      );
      await page.locator(".kill-feed li").first().waitFor();
    } finally {
      await witness.leave();
    }
  });

  it("makes a second tab a second player, and shows names as text", async () => {
    const name = "<img src=x>";
    const [first, second] = [await open("play"), await open("play")];
    await joinArena(first, name);
    await joinArena(second, "Bo");
    expect(await first.locator(".unit-frame.mine .name").textContent()).toBe(name);

    // Walking into the other team unarmed gets a name into everybody's kill feed.
    const walk = (await first.locator(".unit-frame.mine .name").evaluate(isBlue)) ? "d" : "a";
    await first.keyboard.down(walk);
    await second.locator(".kill-feed b", { hasText: name }).first().waitFor({ timeout: 60_000 });
    expect(await second.locator(".kill-feed img").count()).toBe(0);
  });

  it("keeps no seat for a page that was left", async () => {
    const page = await open("play");
    const socket = page.waitForEvent("websocket");
    await joinArena(page, "Ada");
    const id = await seatOf(socket);
    const witness = await new Client(url).join<DemoState>("arena");
    try {
      await waitFor("Ada to be in state", () => witness.state.combat?.units.has(id));
      await page.reload();
      const { combat } = witness.state;
      const leftAt = combat.now;
      await waitFor("Ada to be removed", () => !combat.units.has(id));
      expect(combat.now - leftAt).toBeLessThan((SEAT_SECONDS * 1000) / 2);
    } finally {
      await witness.leave();
    }
  });

  it("takes the same seat again after a drop", async () => {
    const page = await open("play");
    await page.addInitScript(() => {
      window.WebSocket = class extends WebSocket {
        constructor(...args: ConstructorParameters<typeof WebSocket>) {
          super(...args);
          // "May try to reconnect", which is how the SDK treats a lost link.
          addEventListener("drop", () => this.close(4010), { once: true });
        }
      };
    });
    await page.reload();
    const first = page.waitForEvent("websocket");
    await joinArena(page, "Ada");
    const second = page.waitForEvent("websocket");
    await page.evaluate(() => dispatchEvent(new Event("drop")));

    expect(await seatOf(second)).toBe(await seatOf(first));
    await page.getByRole("alert").waitFor({ state: "hidden" });
    await page.keyboard.down("e");
    const cooling = (icon: HTMLElement) => parseFloat(icon.style.getPropertyValue("--cooling"));
    await waitFor("her bomb to cool down", () => page.locator("[title=bomb] .icon").evaluate(cooling));
  });
});

function isBlue(element: HTMLElement): boolean {
  const [red, , blue] = element.style.color.match(/\d+/g)!.map(Number);
  return blue! > red!;
}
