import type { DemoState } from "../../../rooms/demo/state.ts";
import type { Canvas } from "../draw/canvas.ts";
import { stayJoined } from "../net/session.ts";
import { choices } from "../ui/choices.ts";
import { el } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import { SceneRun } from "./scene-run.ts";
import { fieldFor } from "./scene-side.ts";
import "./scenes.css";
import { GROUPS, type Scene, type SceneGroup } from "./scenes.ts";

const SPEEDS = [0.1, 0.25, 0.5];
const INTERRUPTED =
  "The scene was interrupted, so it runs again. If that keeps happening, choose a lower speed.";

/** Runs the chosen scene once, and leaves its last picture and its timeline up. A run that is interrupted starts again. */
export function openScenes(canvas: Canvas): Screen {
  let scene: Scene;
  let speed = 0.25;
  let run: SceneRun | undefined;
  let leave = () => {};
  /** The next frame starts a run. A hidden tab has no frames, so it opens no rooms. */
  let isDue = false;

  const caption = el("span");
  const variants = el("div");
  const warning = el("small", { className: "warning", role: "status" });
  const timeline = el("div", "timeline-holder");
  const groups = choices("Scene", GROUPS, ({ name }) => name, chooseGroup);
  const speeds = choices("Speed", SPEEDS, (value) => `${value}×`, chooseSpeed);
  const again = el("button", { onclick: () => play(scene) }, "Run again");
  const element = el(
    "section",
    "scenes scrolls",
    groups.element,
    el("div", "story", variants, el("p", "caption", caption, warning), again, speeds.element),
    canvas.element,
    timeline,
  );

  function chooseGroup({ scenes }: SceneGroup): void {
    const row = choices("Variant", scenes, ({ name }) => name, play);
    row.mark(scenes[0]);
    variants.replaceChildren(row.element);
    variants.hidden = scenes.length === 1;
    play(scenes[0]);
  }

  function chooseSpeed(value: number): void {
    speed = value;
    play(scene);
  }

  function play(chosen: Scene): void {
    leave();
    scene = chosen;
    caption.textContent = scene.caption;
    warning.textContent = "";
    element.style.setProperty("--sides", `${scene.sides.length}`);
    timeline.replaceChildren();
    timeline.ariaBusy = "true";
    canvas.show(...scene.sides.map((side) => fieldFor(side)));
    isDue = true;
  }

  function join(): void {
    isDue = false;
    leave = stayJoined(
      (client) => client.create<DemoState>("scene", { script: scene.script, speed }),
      (room) => {
        // Half a scene is no use, so after a drop it starts again in a new room.
        room.reconnection.enabled = false;
        run = new SceneRun(room, scene, speed, canvas);
        timeline.replaceChildren(run.timeline.element);
        return () => {
          run?.dispose();
          run = undefined;
        };
      },
    );
  }

  function runAgain(): void {
    play(scene);
    warning.textContent = INTERRUPTED;
  }

  function onVisibilityChange(): void {
    if (document.hidden && timeline.ariaBusy === "true") runAgain();
  }

  function frame(now: number): void {
    if (isDue) join();
    const progress = run?.frame(now);
    if (progress === "interrupted") runAgain();
    if (progress !== "finished") return;
    leave();
    warning.textContent = "";
    timeline.ariaBusy = "false";
  }

  function close(): void {
    document.removeEventListener("visibilitychange", onVisibilityChange);
    leave();
  }

  document.addEventListener("visibilitychange", onVisibilityChange);
  groups.mark(GROUPS[0]);
  speeds.mark(speed);
  chooseGroup(GROUPS[0]);
  return { element, frame, close };
}
