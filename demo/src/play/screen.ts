import { attacks } from "../../../rooms/arena-rules.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { stayJoined } from "../net/session.ts";
import { el } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import { ARENA } from "./arena-ground.ts";
import { BINDINGS } from "./bindings.ts";
import { Match, type ArenaRoomState } from "./match.ts";
import "./play.css";
import { weaponIcon } from "./weapon-icon.ts";

/** Asks for a name, and then keeps the player in the arena. */
export function openPlay(canvas: Canvas): Screen {
  let match: Match | undefined;
  let leave = () => {};
  canvas.show(new Battlefield({ ground: ARENA, attacks }));

  const card = joinCard((name) => {
    card.remove();
    leave = stayJoined(
      (client) => client.joinOrCreate<ArenaRoomState>("arena", { name }),
      (room) => {
        match = new Match(room, canvas);
        element.append(match.hud.element);
        return () => {
          match?.dispose();
          match = undefined;
        };
      },
    );
  });
  const element = el("section", "play", canvas.element, card);
  return { element, frame: (now) => match?.frame(now), close: () => leave() };
}

function joinCard(onJoin: (name: string) => void): HTMLElement {
  const name = el("input", {
    placeholder: "Your name",
    ariaLabel: "Your name",
    maxLength: 16,
  });
  const legend = BINDINGS.map(({ attack, hint }) =>
    el("div", "attack", el("div", "icon panel", weaponIcon(attack)), el("b", {}, attack), hint),
  );
  const card = el(
    "form",
    "card panel",
    el("h2", {}, "Red against blue"),
    el("p", {}, "Walk with W A S D and aim with the mouse. Open a second tab for a second player."),
    el("div", "attacks", ...legend),
    el("div", "join", name, el("button", "primary", "Join the fight")),
  );
  card.onsubmit = (event) => {
    event.preventDefault();
    onJoin(name.value);
  };
  return card;
}
