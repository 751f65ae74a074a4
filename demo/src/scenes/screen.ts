import { GROUND, attacks } from "../../../rooms/demo/scene-rules.ts";
import type { DemoState } from "../../../rooms/demo/state.ts";
import { heading } from "../compare/headings.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { stayJoined } from "../net/session.ts";
import { choices } from "../ui/choices.ts";
import { el } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import { SceneRun } from "./scene-run.ts";
import "./scenes.css";
import { GROUPS, type Scene, type SceneGroup } from "./scenes.ts";

const SPEEDS = [0.1, 0.25, 0.5];

/** Runs the chosen scene once, and leaves its last picture and its timeline up. */
export function openScenes(canvas: Canvas): Screen {
  let scene: Scene;
  let speed = 0.25;
  let run: SceneRun | undefined;
  let leave = () => {};

  const caption = el("p", "caption");
  const variants = el("div");
  const headings = el("div", "columns");
  const timeline = el("div", "timeline-holder");
  const groups = choices("Scene", GROUPS, ({ name }) => name, chooseGroup);
  const speeds = choices("Speed", SPEEDS, (value) => `${value}×`, chooseSpeed);
  const again = el("button", { className: "again", onclick: () => play(scene) }, "Run again");
  const element = el(
    "section",
    "scenes",
    el("div", "toolbar", groups.element, again, speeds.element),
    el("div", "story", variants, caption),
    headings,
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
    headings.replaceChildren(...scene.sides.map(heading));
    timeline.replaceChildren();
    timeline.ariaBusy = "true";
    canvas.show(...scene.sides.map(() => new Battlefield({ ground: GROUND, attacks })));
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

  function frame(now: number): void {
    if (!run || run.frame(now)) return;
    leave();
    timeline.ariaBusy = "false";
  }

  groups.mark(GROUPS[0]);
  speeds.mark(speed);
  chooseGroup(GROUPS[0]);
  return { element, frame, close: () => leave() };
}
