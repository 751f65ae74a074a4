import { attacks } from "../../../rooms/skirmish/attacks.ts";
import type { FighterKind } from "../../../rooms/skirmish/fighters.ts";
import type { SkirmishState } from "../../../rooms/skirmish/state.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { delayTraffic } from "../net/delay-traffic.ts";
import { networkPanel } from "../net/network-panel.ts";
import { stayJoined } from "../net/session.ts";
import { el } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import { joinCard } from "./join-card.ts";
import { Match } from "./match.ts";
import { Meters } from "./meters.ts";
import "./play.css";
import { MIN_SCALE, SKIRMISH } from "./terrain.ts";

/** Asks for a fighter, and then keeps the player in a skirmish, over the link that they choose. */
export function openPlay(canvas: Canvas): Screen {
  let match: Match | undefined;
  let leave = () => {};
  canvas.show(new Battlefield({ ground: SKIRMISH, attacks, minScale: MIN_SCALE }));

  const meters = new Meters();
  const network = networkPanel(() => meters.clear(), "Wi-Fi");
  const prediction = el("input", { type: "checkbox", role: "switch", checked: true });
  const toolbar = el(
    "div",
    "toolbar",
    network.presets,
    el("label", {}, prediction, "Prediction"),
    meters.element,
  );
  // Space rolls, so no control may keep the focus after a click.
  toolbar.onmousedown = (event) => event.preventDefault();
  const card = joinCard(join);
  const stage = el("div", "stage", canvas.element, card);

  function join(name: string, fighter: FighterKind): void {
    card.remove();
    leave = stayJoined(
      (client) => client.joinOrCreate<SkirmishState>("skirmish", { name, fighter }),
      (room) => {
        delayTraffic(room, network.delay);
        const start = () => {
          match?.dispose();
          match = new Match({ room, fighter, predict: prediction.checked, canvas, meters });
          stage.append(match.hud.element);
        };
        start();
        // A view's options are fixed, so the switch makes a new one. The room and the fighter stay.
        prediction.onchange = start;
        return () => {
          prediction.onchange = null;
          match?.dispose();
          match = undefined;
        };
      },
    );
  }

  const element = el("section", "play", toolbar, stage);
  return { element, frame: (now) => match?.frame(now), close: () => leave() };
}
