import { openCompare } from "./compare/screen.ts";
import { Canvas } from "./draw/canvas.ts";
import { openPlay } from "./play/screen.ts";
import { openReplay } from "./replay/screen.ts";
import { openScenes } from "./scenes/screen.ts";
import { showBanner } from "./ui/banner.ts";
import type { Screen } from "./ui/screen.ts";

const SCREENS = new Map([
  ["#compare", openCompare],
  ["#play", openPlay],
  ["#scenes", openScenes],
  ["#replay", openReplay],
]);

/** A screen may keep its settings after a question mark. */
function screenOf(hash: string): string {
  const [name = ""] = hash.split("?");
  return SCREENS.has(name) ? name : "#compare";
}

function run(canvas: Canvas): void {
  let screen: Screen | undefined;

  function route(event?: HashChangeEvent): void {
    const hash = screenOf(location.hash);
    const left = new URL(event?.oldURL ?? location.href).hash;
    screen?.close();
    screen = SCREENS.get(hash)!(canvas);
    document.querySelector("main")!.replaceChildren(screen.element);
    for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      link.ariaCurrent = screenOf(link.hash) === hash ? "page" : null;
      // A screen's link leads back to the settings that it was left with.
      if (screenOf(link.hash) === screenOf(left) && left.includes("?")) link.hash = left;
    }
  }

  function frame(): void {
    requestAnimationFrame(frame);
    canvas.layOut();
    // Not the frame's own timestamp: on a busy page it is older than patches that have already arrived,
    // which would hold back the plain client's animations and so be unfair to it.
    screen?.frame(performance.now());
    canvas.render();
  }

  addEventListener("hashchange", route);
  route();
  requestAnimationFrame(frame);
}

Canvas.create().then(run, (error) => showBanner(`This browser cannot draw the demo. ${String(error)}`));
