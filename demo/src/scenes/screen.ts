import type { Room } from "@colyseus/sdk";
import { scripts, type Script } from "../../../rooms/demo/scene-rules.ts";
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
const WARNINGS = {
  hidden: "The tab was hidden, so the scene runs again.",
  "page-fell-behind":
    "The page fell behind, so the scene runs again. If that keeps happening, choose a lower speed.",
  "server-fell-behind": "The server fell behind, so the scene runs again.",
};

/** Runs the chosen scene once, and leaves its last picture and its timeline up. A run that is interrupted starts again. */
export function openScenes(canvas: Canvas): Screen {
  // The address holds the scene and the speed, so that Back, a reload and a shared link all keep them.
  const asked = new URLSearchParams(location.hash.split("?")[1]);
  let scene: Scene;
  let speed = SPEEDS.find((value) => `${value}` === asked.get("speed")) ?? 0.25;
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
    el("div", "story", variants, again, speeds.element, el("p", "caption", caption, warning)),
    canvas.element,
    timeline,
  );

  function chooseGroup({ scenes }: SceneGroup, first = scenes[0]): void {
    const row = choices("Variant", scenes, ({ name }) => name, play);
    row.mark(first);
    variants.replaceChildren(row.element);
    variants.hidden = scenes.length === 1;
    play(first);
  }

  function chooseSpeed(value: number): void {
    speed = value;
    play(scene);
  }

  function play(chosen: Scene): void {
    leave();
    scene = chosen;
    history.replaceState(
      null,
      "",
      `#scenes?${new URLSearchParams({ scene: scene.name, speed: `${speed}` })}`,
    );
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
    // On a phone, the pictures are below the buttons and the caption.
    canvas.element.scrollIntoView({ block: "nearest" });
    const { script } = scene;
    const { hasTwoPlayers }: Script = scripts[script];
    let redRoom: Room<unknown, DemoState> | undefined;
    leave = stayJoined(
      async (client) => {
        const room = await client.create<DemoState>("scene", { script, speed });
        // The room closes when either connection leaves, so this one needs no care.
        if (hasTwoPlayers) redRoom = await client.joinById<DemoState>(room.roomId);
        // Half a scene is no use, so after a drop it starts again in a new room.
        for (const { reconnection } of [room, redRoom ?? room]) reconnection.enabled = false;
        return room;
      },
      (room) => {
        run = new SceneRun([room, redRoom], scene, speed, canvas);
        timeline.replaceChildren(run.timeline.element);
        return () => {
          run?.dispose();
          run = undefined;
        };
      },
    );
  }

  function runAgain(cause: keyof typeof WARNINGS): void {
    play(scene);
    warning.textContent = WARNINGS[cause];
  }

  function onVisibilityChange(): void {
    if (document.hidden && timeline.ariaBusy === "true") runAgain("hidden");
  }

  function frame(now: number): void {
    if (isDue) join();
    const progress = run?.frame(now);
    if (!progress || progress === "running") return;
    if (progress !== "finished") return runAgain(progress);
    leave();
    warning.textContent = "";
    timeline.ariaBusy = "false";
  }

  function close(): void {
    document.removeEventListener("visibilitychange", onVisibilityChange);
    leave();
  }

  document.addEventListener("visibilitychange", onVisibilityChange);
  const isAsked = ({ name }: Scene) => name === asked.get("scene");
  const group = GROUPS.find(({ scenes }) => scenes.some(isAsked)) ?? GROUPS[0];
  groups.mark(group);
  speeds.mark(speed);
  chooseGroup(group, group.scenes.find(isAsked));
  return { element, frame, close };
}
