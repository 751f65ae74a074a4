import type { SkirmishState } from "../../../rooms/skirmish/state.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { delayTraffic } from "../net/delay-traffic.ts";
import { networkPanel } from "../net/network-panel.ts";
import { stayJoined } from "../net/session.ts";
import { el } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import { joinCard, type Entry } from "./join-card.ts";
import { Match } from "./match.ts";
import { Meters } from "./meters/meters.ts";
import type { Mode } from "./modes.ts";
import "./play.css";

/** Asks for a game and a fighter, and then keeps the player in a match, over the link that they choose. */
export function openPlay(canvas: Canvas): Screen {
  let match: Match | undefined;
  let leave = () => {};

  const meters = new Meters();
  const network = networkPanel(() => meters.clear());
  const prediction = el("input", { type: "checkbox", role: "switch", checked: true });
  prediction.onchange = () => match?.setPrediction(prediction.checked);
  const about = { title: "Client-side prediction and lag compensation, together" };
  const change = el("button", { disabled: true, onclick: chooseAgain }, "Change fighter");
  const tip = el("p", "tip");
  const toolbar = el("div", "toolbar", network.presets, el("label", about, prediction, "Prediction"), change);
  // Space rolls, unless a control has the focus. So a click gives it to none; the Tab key still does.
  toolbar.onclick = ({ detail }) => {
    if (detail > 0) setTimeout(() => (document.activeElement as HTMLElement).blur());
  };

  const card = joinCard(preview, join);
  const stage = el("div", "stage", canvas.element, card);

  function preview(mode: Mode): void {
    tip.textContent = mode.tip;
    meters.prepare(mode);
    canvas.show(new Battlefield({ ground: mode.ground, attacks: mode.attacks }));
  }

  function join({ name, mode, fighter }: Entry): void {
    card.remove();
    change.disabled = false;
    const stop = stayJoined(
      (client) => client.joinOrCreate<SkirmishState>(mode.room, { name, fighter }),
      (room) => {
        delayTraffic(room, network.delay);
        match = new Match(
          { room, mode, buttons: mode.buttonsOf(fighter), canvas, meters },
          prediction.checked,
        );
        stage.append(match.hud.element);
        return () => {
          match?.dispose();
          match = undefined;
        };
      },
    );
    leave = () => {
      stop();
      preview(mode);
    };
  }

  function chooseAgain(): void {
    leave();
    change.disabled = true;
    stage.append(card);
  }

  const element = el("section", "play", el("div", "top", toolbar, tip, meters.element), stage);
  return { element, frame: (now) => match?.frame(now), close: () => leave() };
}
