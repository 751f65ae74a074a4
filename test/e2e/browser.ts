import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The page needs nothing beyond its own server, so neither may the browser. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    "The demo's tests need Chromium, and found none. Install it (on Debian: apt-get install chromium) so " +
      `that one of ${NAMES.join(", ")} is on PATH, or set CHROMIUM to its executable.`,
  );
}

/** With no GPU, WebGL draws about 15 frames a second. Without WebGL the page draws in 2D, at about 60. */
export function launchChromium(renderer: "webgl" | "2d"): Promise<Browser> {
  const args = renderer === "2d" ? [...FLAGS, "--disable-3d-apis"] : FLAGS;
  return chromium.launch({ executablePath: findChromium(), args });
}

/** Opens a tab. Its console errors, exceptions and requests to other origins go to `problems`. */
export async function openTab(
  browser: Browser,
  url: string,
  problems: string[],
  viewport = { width: 1280, height: 720 },
  hasTouch = false,
): Promise<Page> {
  const page = await browser.newPage({ viewport, hasTouch });
  page.setDefaultTimeout(25_000);
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) problems.push(`Fetched ${request.url()}`);
  });
  await page.goto(url);
  return page;
}

/** As `openTab`, on a touch screen that is 390 px wide. */
export function openPhone(browser: Browser, url: string, problems: string[]): Promise<Page> {
  return openTab(browser, url, problems, { width: 390, height: 844 }, true);
}

/**
 * Hides the tab for the length of `during`. Headless Chromium keeps every tab visible, so this does to the page what
 * a browser would: it sets `document.hidden`, says so, and holds back every frame.
 */
export async function whileHidden(page: Page, during: () => Promise<unknown>): Promise<void> {
  const show = await page.evaluateHandle(async () => {
    const request = window.requestAnimationFrame.bind(window);
    const held: FrameRequestCallback[] = [];
    const setHidden = (value: boolean) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      Object.defineProperty(document, "visibilityState", {
        value: value ? "hidden" : "visible",
        configurable: true,
      });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    window.requestAnimationFrame = (callback) => held.push(callback);
    // Lets the frame that was already asked for pass.
    await new Promise(request);
    setHidden(true);
    return () => {
      window.requestAnimationFrame = request;
      setHidden(false);
      for (const callback of held) request(callback);
    };
  });
  await during();
  await show.evaluate((run) => run());
}

export function press(page: Page, name: string): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

/** What is on the canvas, as a PNG. */
export function picture(page: Page): Promise<Buffer> {
  return page.locator(".canvas").screenshot();
}

export function fitsWindow(page: Page): Promise<boolean> {
  return page.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
  });
}

/** The text of whatever is shown but sticks out of the window, or out of its panel, sideways. */
export function overflowing(page: Page): Promise<string[]> {
  return page.locator("body *:visible").evaluateAll((elements) =>
    elements.flatMap((element) => {
      const { left, right } = element.getBoundingClientRect();
      const frame = (element.parentElement!.closest(".panel") ?? document.body).getBoundingClientRect();
      return left < frame.left - 1 || right > frame.right + 1 ? [element.textContent || element.tagName] : [];
    }),
  );
}

/** Where the 2D canvas has pixels within `tolerance` of a colour on each channel, in the window's coordinates. */
export function pixelsOf(page: Page, colour: number, tolerance = 0): Promise<{ x: number; y: number }[]> {
  return page.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, [colour, tolerance]) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, width, height);
      const { x, y } = canvas.getBoundingClientRect();
      const [red, green, blue] = [colour >> 16, (colour >> 8) & 255, colour & 255];
      const found = [];
      for (let i = 0; i < data.length; i += 4)
        if (
          Math.max(Math.abs(data[i] - red), Math.abs(data[i + 1] - green), Math.abs(data[i + 2] - blue)) <=
          tolerance
        )
          found.push({ x: x + ((i / 4) % width), y: y + Math.floor(i / 4 / width) });
      return found;
    },
    [colour, tolerance],
  );
}

/** The rectangle around some pixels. */
export function boxAround(pixels: { x: number; y: number }[]) {
  const [xs, ys] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
  const [left, right, top, bottom] = [
    Math.min(...xs),
    Math.max(...xs) + 1,
    Math.min(...ys),
    Math.max(...ys) + 1,
  ];
  return { left, right, top, bottom, x: (left + right) / 2, y: (top + bottom) / 2, width: right - left };
}

/** Each pair of these elements whose texts are printed over each other. */
export function overprinted(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).evaluateAll((elements) => {
    const texts = elements.map((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return { text: element.textContent, box: range.getBoundingClientRect() };
    });
    const overlap = (a, b) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    return texts.flatMap((a, i) =>
      texts.slice(0, i).flatMap((b) => (overlap(a.box, b.box) ? `${a.text} on ${b.text}` : [])),
    );
  });
}
