import { ReplayView, type UnitView } from "colyseus-combat/client";
import { attacks } from "../../../rooms/arena-rules.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { ARENA } from "../play/arena-ground.ts";
import { el } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import { groundOf } from "./ground-of.ts";
import "./replay.css";
import { Transport } from "./transport.ts";

/** In a crowd, names only hide the fight. */
const MAX_NAMES = 40;

/** Plays a replay file. It is read in the browser, and is not sent anywhere. */
export function openReplay(canvas: Canvas): Screen {
  let draw: ((now: number) => void) | undefined;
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
  const element = el("section", "replay", sources, canvas.element, controls, card);
  element.ondragover = (event) => event.preventDefault();
  element.ondrop = (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files);
  };
  canvas.show(new Battlefield({ ground: ARENA, attacks }));

  function openFile(files: FileList | null | undefined): void {
    const file = files?.[0];
    if (file) void open(file.name, () => file.arrayBuffer());
    // Or choosing the same file again would raise no event.
    picker.value = "";
  }

  async function open(name: string, read: () => Promise<ArrayBuffer>): Promise<void> {
    const request = (latest = Symbol());
    try {
      const replay = await ReplayView.load(await read());
      if (request !== latest) return;
      show(replay);
      report(replay.truncated ? `${name} was cut off, and plays up to its last whole line.` : name);
    } catch (error) {
      if (request === latest) report(`${name}: ${(error as Error).message}`, "problem");
    }
  }

  function report(text: string, className = ""): void {
    Object.assign(status, { textContent: text, className });
  }

  function show(replay: ReplayView): void {
    // A replay has ids but no names, and a player's id is a session id.
    const nameOf = ({ id, owner }: UnitView) =>
      replay.units.size > MAX_NAMES ? "" : id === owner ? "Player" : id;
    const field = new Battlefield({ ground: groundOf(replay), attacks, nameOf });
    const transport = new Transport(replay);
    replay.on("*", field.hear);
    canvas.show(field);
    controls.replaceChildren(transport.element);
    card.remove();
    draw = (now) => {
      transport.update(now);
      field.draw(replay);
    };
  }

  return { element, frame: (now) => draw?.(now), close: () => (latest = undefined) };
}

async function fetchSample(): Promise<ArrayBuffer> {
  const response = await fetch("/sample.jsonl.gz").catch(() => undefined);
  if (!response?.ok) throw new Error("the server is unreachable, or does not have it.");
  return response.arrayBuffer();
}
