import { ReplayView } from "colyseus-combat/client";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { SKIRMISH } from "../play/modes.ts";
import { el } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import { Playback } from "./playback.ts";
import "./replay.css";
import { survey } from "./survey.ts";

/** A server that hangs would never answer. */
const SAMPLE_TIMEOUT_MS = 10_000;

/** Plays a replay file. It is read in the browser, and is not sent anywhere. */
export function openReplay(canvas: Canvas): Screen {
  let playback: Playback | undefined;
  /** A file that finishes loading is shown only if it is still the latest asked for. */
  let latest: symbol | undefined;

  const picker = el("input", { type: "file", hidden: true, onchange: () => openFile(picker.files) });
  const buttons = (primary: string) => [
    el("button", { className: primary, onclick: () => void open("Sample", fetchSample) }, "Play the sample"),
    el("button", { onclick: () => picker.click() }, "Open a file…"),
  ];
  const status = el("span", { role: "status" });
  const sources = el("div", "toolbar", ...buttons(""), status, picker);
  const controls = el("div");
  const card = el(
    "div",
    "card panel",
    el("h2", {}, "Watch a replay"),
    el(
      "p",
      {},
      "Play a recorded fight, or drop a file here. Start the server with REPLAY_DIR set to record your own.",
    ),
    ...buttons("primary"),
  );
  const stage = el("div", "stage", canvas.element);
  const element = el("section", "replay", sources, stage, controls, card);
  element.ondragover = (event) => event.preventDefault();
  element.ondrop = (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files);
  };
  canvas.show(new Battlefield({ ground: SKIRMISH.ground, attacks: {} }));

  function openFile(files: FileList | null | undefined): void {
    const file = files?.[0];
    if (file) void open(file.name, () => file.arrayBuffer());
    // Or choosing the same file again would raise no event.
    picker.value = "";
  }

  async function open(name: string, read: () => Promise<ArrayBuffer>): Promise<void> {
    const request = (latest = Symbol());
    report("Opening…");
    try {
      const replay = await ReplayView.load(await read());
      const found = await survey(replay);
      if (request !== latest) return;
      playback?.overlay.remove();
      playback = new Playback(replay, found, canvas);
      stage.append(playback.overlay);
      controls.replaceChildren(playback.element);
      card.remove();
      report(replay.truncated ? `${name} was cut off, and plays up to its last whole line.` : name);
    } catch (error) {
      if (request === latest) report(`${name}: ${(error as Error).message}`, "problem");
    }
  }

  function report(text: string, className = ""): void {
    Object.assign(status, { textContent: text, className });
  }

  return { element, frame: (now) => playback?.frame(now), close: () => (latest = undefined) };
}

async function fetchSample(): Promise<ArrayBuffer> {
  const response = await fetch("/sample.jsonl.gz", { signal: AbortSignal.timeout(SAMPLE_TIMEOUT_MS) }).catch(
    () => undefined,
  );
  if (!response?.ok) throw new Error("the server is unreachable, or does not have it.");
  return response.arrayBuffer();
}
